#include "tasks/crew.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "tasks/bench.hpp"
#include "tasks/checkpoint.hpp"
#include "tasks/dispatcher.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::detail::tasks {
namespace {

enum class Topic : std::uint8_t {
  briefing,   ///< From rank 0: a text,
  orders,     ///< orders,
  dismissal,  ///< and a text.
  hello,      ///< To rank 0: a number of threads,
  outcomes,   ///< outcomes,
  signal,     ///< its number,
  goodbye,    ///< and nothing.
};

struct Message {
  Topic topic = Topic::goodbye;
  Bytes text = {};
  int number = 0;
  std::vector<Order> orders = {};
  std::vector<Outcome> outcomes = {};
};

template <class Wire>
void fields(Wire& wire, Message& message) {
  wire(message.topic, message.text, message.number, message.orders, message.outcomes);
}

/// A rank that cannot prepare fails its tasks, which then go to others.
Labour prepare_or_fail(FunctionRef<Labour(std::string_view)> prepare, std::string_view briefing) {
  try {
    return prepare(briefing);
  } catch (const std::exception& error) {
    return {[cause = std::string(error.what())](const Task&) -> Bytes { throw Error(cause); }};
  }
}

template <class Condition>
void sleep_until(const Condition& holds) {
  for (Naps naps; !holds();) std::this_thread::sleep_for(naps.next());
}

}  // namespace

void Crew::lead(const Job& job, Labour labour) {
  for (int rank = 1; rank < comm_.size(); ++rank)
    mail_.send(rank, pack(Message{Topic::briefing, job.briefing}));
  Dispatcher dispatcher(job, comm_.size());
  dispatcher.enlist(0, labour.threads);
  Bench bench(std::move(labour));
  const auto start = std::chrono::steady_clock::now();

  bench.run([&] {
    const double now =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const auto hear = [&](int rank, std::vector<Outcome> outcomes) {
      for (Outcome& outcome : outcomes) {
        const Index task = outcome.task;
        const Bytes* const result = dispatcher.report(rank, std::move(outcome), now);
        if (result != nullptr && !result->empty() && job.checkpoint != nullptr)
          job.checkpoint->save(task, *result);
      }
    };
    hear(0, bench.collect());
    while (const auto letter = mail_.receive()) {
      auto message = unpack<Message>(letter->bytes);
      if (message.topic == Topic::hello) dispatcher.enlist(letter->rank, message.number);
      if (message.topic == Topic::signal) interruption = message.number;
      hear(letter->rank, std::move(message.outcomes));
    }
    throw_if_interrupted();
    while (const auto outcome = dispatcher.next_in_order()) {
      if (outcome->kind != Outcome::Kind::done) throw Error(outcome->bytes);
      Sequel sequel = job.take(outcome->task, outcome->bytes);
      if (sequel.stop) return false;
      for (Bytes& input : sequel.more) dispatcher.add(std::move(input));
    }
    for (auto& [rank, orders] : dispatcher.hand_out(now)) {
      if (rank > 0) mail_.send(rank, pack(Message{Topic::orders, {}, 0, std::move(orders)}));
      for (std::size_t i = 0; rank == 0 && i < orders.size(); ++i) bench.add(std::move(orders[i]));
    }
    return !dispatcher.is_finished();
  });
}

void Crew::dismiss(const Bytes& last_word) {
  for (int rank = 1; rank < comm_.size(); ++rank)
    mail_.send(rank, pack(Message{Topic::dismissal, last_word}));
  int serving = comm_.size() - 1;
  sleep_until([&] {
    while (const auto letter = mail_.receive())
      serving -= unpack<Topic>(letter->bytes) == Topic::goodbye ? 1 : 0;
    return serving == 0 && mail_.has_sent_all();
  });
}

Bytes Crew::serve(FunctionRef<Labour(std::string_view)> prepare) {
  Message message;
  const auto has_news = [&] {
    const auto letter = mail_.receive();
    if (letter) message = unpack<Message>(letter->bytes);
    return letter.has_value();
  };
  sleep_until(has_news);

  if (message.topic == Topic::briefing) {
    Labour labour = prepare_or_fail(prepare, message.text);
    mail_.send(0, pack(Message{Topic::hello, {}, labour.threads}));
    Bench bench(std::move(labour));
    bench.run([&] {
      if (auto outcomes = bench.collect(); !outcomes.empty())
        mail_.send(0, pack(Message{Topic::outcomes, {}, 0, {}, std::move(outcomes)}));
      if (const int signal = interruption.exchange(0))
        mail_.send(0, pack(Message{Topic::signal, {}, signal}));
      while (has_news()) {
        for (Order& order : message.orders) bench.add(std::move(order));
      }
      return message.topic != Topic::dismissal;
    });
  }
  mail_.send(0, pack(Message{Topic::goodbye}));
  sleep_until([&] { return mail_.has_sent_all(); });
  return message.text;
}

}  // namespace gridcheck::detail::tasks
