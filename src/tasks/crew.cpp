#include "tasks/crew.hpp"

#include <thread>
#include <utility>

#include "tasks/interrupt.hpp"
#include "tasks/leader.hpp"

namespace gridcheck::detail::tasks {
namespace {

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

void Crew::lead(Job job, Labour labour) {
  for (int rank = 1; rank < comm_.size(); ++rank)
    mail_.send(rank, pack(Message{Topic::briefing, job.briefing}));
  Leader(std::move(job), std::move(labour), mail_, comm_.size()).run();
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
      while (has_news()) hand_over(message, bench);
      return message.topic != Topic::dismissal;
    });
  }
  mail_.send(0, pack(Message{Topic::goodbye}));
  sleep_until([&] { return mail_.has_sent_all(); });
  return message.text;
}

}  // namespace gridcheck::detail::tasks
