#pragma once

#include <chrono>

#include "comm/mail.hpp"
#include "tasks/dispatcher.hpp"
#include "tasks/message.hpp"

namespace gridcheck::detail::tasks {

/// Rank 0 during a job. Between its own tasks it hears results, takes them, and deals.
class Leader {
 public:
  Leader(Job job, Labour labour, Mail& mail, int ranks);

  void run() {
    bench_.run([this] { return tend(); });
  }

 private:
  bool tend();
  void hear(int rank, std::vector<Outcome> outcomes, double now);
  void take(const Outcome& outcome);
  void tell(int rank, Message message);

  Job job_;
  Mail& mail_;
  Dispatcher dispatcher_;
  Bench bench_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool is_decided_ = false;
};

}  // namespace gridcheck::detail::tasks
