#include "tasks/task_farm.hpp"

#include <chrono>
#include <cstdint>
#include <thread>
#include <utility>
#include <vector>

#include "core/fail.hpp"
#include "core/out_of_memory.hpp"
#include "tasks/checkpoint.hpp"
#include "tasks/dispatcher.hpp"
#include "tasks/interrupt.hpp"

namespace gridcheck::detail::tasks {
namespace {

enum class Topic : std::uint8_t {
  setup_data,  ///< From rank 0: a text,
  orders,      ///< orders,
  recall,      ///< and orders to cancel.
  hello,       ///< To rank 0: a number of threads,
  outcomes,    ///< outcomes,
  signal,      ///< and its number.
};

/// A job ends with notices, which work without memory. Rank 0 adds its status to `stop`.
enum Notice { goodbye = 1, out_of_memory, stop };

/// What rank 0 and the others tell each other.
struct Message {
  Topic topic = Topic::hello;
  Bytes text = {};
  int number = 0;
  std::vector<Order> orders = {};
  std::vector<Outcome> outcomes = {};
};

template <class Wire>
void fields(Wire& wire, Message& message) {
  wire(message.topic, message.text, message.number, message.orders, message.outcomes);
}

void hand_over(Message& message, WorkerPool& pool) {
  for (Order& order : message.orders)
    message.topic == Topic::recall ? pool.recall(order.task) : pool.add(std::move(order));
}

/// Rank 0 during a job. Between its own tasks it receives results, takes them, and sends orders.
class Manager {
 public:
  Manager(Job job, TaskRunner runner, Messenger& messenger, int ranks)
      : job_(std::move(job)),
        messenger_(messenger),
        dispatcher_(job_, ranks),
        pool_(std::move(runner)) {
    dispatcher_.register_rank(0, pool_.threads());
    dispatcher_.add(std::move(job_.inputs));
  }

  void run() {
    pool_.run([this] { return communicate(); });
  }

 private:
  bool communicate() {
    // Taken first: the ranks are not to blame for the time that this takes.
    const double now =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    receive(0, pool_.collect(), now);
    while (const auto packet = messenger_.receive()) {
      if (packet->code == out_of_memory) fail("rank {}: out of memory", packet->rank);
      auto message = unpack<Message>(packet->bytes);
      if (message.topic == Topic::hello) dispatcher_.register_rank(packet->rank, message.number);
      if (message.topic == Topic::signal) interruption = message.number;
      receive(packet->rank, std::move(message.outcomes), now);
    }
    throw_if_interrupted();
    while (const auto outcome = dispatcher_.next_in_order()) take(*outcome);
    if (is_decided_ || (job_.time_limit > 0 && now >= job_.time_limit)) {
      while (const auto outcome = dispatcher_.next_arrived()) take(*outcome);
      return false;
    }
    for (auto& [rank, orders] : dispatcher_.hand_out(now))
      send(rank, {Topic::orders, {}, 0, std::move(orders)});
    return !dispatcher_.is_finished();
  }

  void receive(int rank, std::vector<Outcome> outcomes, double now) {
    for (Outcome& outcome : outcomes) {
      const Index task = outcome.task;
      const std::vector<int> holders = dispatcher_.holders_of(task);
      const Bytes* const result = dispatcher_.report(rank, std::move(outcome), now);
      if (result == nullptr) continue;
      if (job_.checkpoint != nullptr && !result->empty())
        job_.checkpoint->save(dispatcher_.key_of(task), *result);
      if (job_.is_decided_by && job_.is_decided_by(task, *result)) is_decided_ = true;
      for (const int other : holders) {
        if (other != rank) send(other, {Topic::recall, {}, 0, {{task, {}}}});
      }
    }
  }

  void take(const Outcome& outcome) {
    if (outcome.kind == Outcome::Kind::dropped) return;
    if (outcome.kind != Outcome::Kind::done) throw Error(outcome.bytes);
    FollowUp follow_up = job_.take(outcome.task, outcome.bytes);
    dispatcher_.add(std::move(follow_up.more));
    for (const Index task : follow_up.dropped) {
      for (const int rank : dispatcher_.holders_of(task))
        send(rank, {Topic::recall, {}, 0, {{task, {}}}});
      dispatcher_.drop(task);
    }
  }

  void send(int rank, Message message) {
    rank == 0 ? hand_over(message, pool_) : messenger_.send(rank, pack(message));
  }

  Job job_;
  Messenger& messenger_;
  Dispatcher dispatcher_;
  WorkerPool pool_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool is_decided_ = false;
};

/// A rank that cannot prepare fails its tasks, which then go to others.
TaskRunner prepare_or_fail(FunctionRef<TaskRunner(std::string_view)> prepare,
                           std::string_view setup_data) {
  try {
    return prepare(setup_data);
  } catch (const std::exception& error) {
    return {[cause = std::string(cause_of(error))](const Task&) -> Bytes { throw Error(cause); }};
  }
}

template <class Condition>
void sleep_until(const Condition& holds) {
  for (Backoff backoff; !holds();) std::this_thread::sleep_for(backoff.next());
}

}  // namespace

void TaskFarm::manage(Job job, TaskRunner runner) {
  for (int rank = 1; rank < comm_.size(); ++rank)
    messenger_.send(rank, pack(Message{Topic::setup_data, job.setup_data}));
  Manager(std::move(job), std::move(runner), messenger_, comm_.size()).run();
}

void TaskFarm::stop_workers(int status) {
  for (int rank = 1; rank < comm_.size(); ++rank) messenger_.notify(rank, stop + status);
  int serving = comm_.size() - 1;
  sleep_until([&] {
    while (const auto notice = messenger_.next_notice()) serving -= notice->code == goodbye ? 1 : 0;
    return messenger_.is_idle() && serving == 0;
  });
}

int TaskFarm::serve(FunctionRef<TaskRunner(std::string_view)> prepare) {
  std::optional<int> status;
  const auto next = [&]() -> std::optional<Message> {
    const auto packet = status ? std::nullopt : messenger_.receive();
    if (packet && packet->code == 0) return unpack<Message>(packet->bytes);
    if (packet) status = packet->code - stop;
    return std::nullopt;
  };
  try {
    std::optional<Message> setup;
    sleep_until([&] { return (setup = next()) || status; });
    if (setup) {
      TaskRunner runner = prepare_or_fail(prepare, setup->text);
      messenger_.send(0, pack(Message{Topic::hello, {}, runner.threads}));
      WorkerPool pool(std::move(runner));
      pool.run([&] {
        if (auto outcomes = pool.collect(); !outcomes.empty())
          messenger_.send(0, pack(Message{Topic::outcomes, {}, 0, {}, std::move(outcomes)}));
        if (const int signal = interruption.exchange(0))
          messenger_.send(0, pack(Message{Topic::signal, {}, signal}));
        while (auto message = next()) hand_over(*message, pool);
        return !status;
      });
    }
  } catch (const std::bad_alloc&) {
    messenger_.notify(0, out_of_memory);
  }
  sleep_until([&] {
    if (const auto notice = messenger_.next_notice()) status = notice->code - stop;
    return status.has_value();
  });
  messenger_.notify(0, goodbye);
  sleep_until([&] { return messenger_.is_idle(); });
  return *status;
}

}  // namespace gridcheck::detail::tasks
