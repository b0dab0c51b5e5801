#include "tasks/task_farm.hpp"

#include <thread>
#include <utility>

#include "tasks/interrupt.hpp"
#include "tasks/manager.hpp"

namespace gridcheck::detail::tasks {
namespace {

/// A rank that cannot prepare fails its tasks, which then go to others.
TaskRunner prepare_or_fail(FunctionRef<TaskRunner(std::string_view)> prepare,
                           std::string_view setup_data) {
  try {
    return prepare(setup_data);
  } catch (const std::exception& error) {
    return {[cause = std::string(error.what())](const Task&) -> Bytes { throw Error(cause); }};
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

void TaskFarm::stop_workers(const Bytes& final_message) {
  for (int rank = 1; rank < comm_.size(); ++rank)
    messenger_.send(rank, pack(Message{Topic::stop, final_message}));
  int serving = comm_.size() - 1;
  sleep_until([&] {
    while (const auto packet = messenger_.receive())
      serving -= unpack<Topic>(packet->bytes) == Topic::goodbye ? 1 : 0;
    return serving == 0 && messenger_.has_sent_all();
  });
}

Bytes TaskFarm::serve(FunctionRef<TaskRunner(std::string_view)> prepare) {
  Message message;
  const auto has_news = [&] {
    const auto packet = messenger_.receive();
    if (packet) message = unpack<Message>(packet->bytes);
    return packet.has_value();
  };
  sleep_until(has_news);

  if (message.topic == Topic::setup_data) {
    TaskRunner runner = prepare_or_fail(prepare, message.text);
    messenger_.send(0, pack(Message{Topic::hello, {}, runner.threads}));
    WorkerPool pool(std::move(runner));
    pool.run([&] {
      if (auto outcomes = pool.collect(); !outcomes.empty())
        messenger_.send(0, pack(Message{Topic::outcomes, {}, 0, {}, std::move(outcomes)}));
      if (const int signal = interruption.exchange(0))
        messenger_.send(0, pack(Message{Topic::signal, {}, signal}));
      while (has_news()) hand_over(message, pool);
      return message.topic != Topic::stop;
    });
  }
  messenger_.send(0, pack(Message{Topic::goodbye}));
  sleep_until([&] { return messenger_.has_sent_all(); });
  return message.text;
}

}  // namespace gridcheck::detail::tasks
