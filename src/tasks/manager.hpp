#pragma once

#include <chrono>

#include "comm/messenger.hpp"
#include "tasks/dispatcher.hpp"
#include "tasks/message.hpp"

namespace gridcheck::detail::tasks {

/// Rank 0 during a job. Between its own tasks it hears results, takes them, and deals.
class Manager {
 public:
  Manager(Job job, TaskRunner runner, Messenger& messenger, int ranks);

  void run() {
    pool_.run([this] { return communicate(); });
  }

 private:
  bool communicate();
  void receive(int rank, std::vector<Outcome> outcomes, double now);
  void take(const Outcome& outcome);
  void send(int rank, Message message);

  Job job_;
  Messenger& messenger_;
  Dispatcher dispatcher_;
  WorkerPool pool_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool is_decided_ = false;
};

}  // namespace gridcheck::detail::tasks
