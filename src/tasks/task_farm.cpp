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

/// For the end of a job, which the other ranks wait for. Its messages are small, and its memory has
/// been freed by then.
template <class Condition>
void persist_until(const Condition& holds) {
  sleep_until([&] {
    try {
      return holds();
    } catch (const std::bad_alloc&) {
      return false;
    }
  });
}

}  // namespace

void TaskFarm::send_surely(int rank, Topic topic, std::string_view text) {
  persist_until([&] {
    messenger_.send(rank, pack(Message{topic, Bytes(text)}));
    return true;
  });
}

void TaskFarm::manage(Job job, TaskRunner runner) {
  for (int rank = 1; rank < comm_.size(); ++rank)
    messenger_.send(rank, pack(Message{Topic::setup_data, job.setup_data}));
  Manager(std::move(job), std::move(runner), messenger_, comm_.size()).run();
}

void TaskFarm::stop_workers(std::string_view final_message) {
  for (int rank = 1; rank < comm_.size(); ++rank) send_surely(rank, Topic::stop, final_message);
  int serving = comm_.size() - 1;
  persist_until([&] {
    while (const auto packet = messenger_.receive())
      serving -= unpack<Topic>(packet->bytes) == Topic::goodbye ? 1 : 0;
    return serving == 0 && messenger_.has_sent_all();
  });
}

Bytes TaskFarm::serve(FunctionRef<TaskRunner(std::string_view)> prepare) {
  std::optional<Bytes> stop;  // As it came: unpacking it could fail, and lose it.
  const auto next = [&]() -> std::optional<Message> {
    auto packet = stop ? std::nullopt : messenger_.receive();
    if (packet && unpack<Topic>(packet->bytes) != Topic::stop)
      return unpack<Message>(packet->bytes);
    if (packet) stop = std::move(packet->bytes);
    return std::nullopt;
  };
  try {
    std::optional<Message> setup;
    sleep_until([&] { return (setup = next()) || stop; });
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
        return !stop;
      });
    }
  } catch (const std::bad_alloc&) {
    send_surely(0, Topic::out_of_memory);
  }
  Bytes text;
  persist_until([&] {
    if (!next() && stop) text = unpack<Message>(*stop).text;
    return stop.has_value();
  });
  send_surely(0, Topic::goodbye);
  sleep_until([&] { return messenger_.has_sent_all(); });
  return text;
}

}  // namespace gridcheck::detail::tasks
