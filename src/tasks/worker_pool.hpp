#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <mutex>
#include <vector>

#include "exec/space.hpp"
#include "tasks/job.hpp"

namespace gridcheck::detail::tasks {

struct Order {
  Index task = 0;
  Bytes input;
};

struct Outcome {
  enum class Kind : std::uint8_t { done, failed, permanent, dropped };
  Index task = 0;
  Kind kind = Kind::done;
  Bytes bytes;  ///< The result, or the cause.
};

template <class Wire>
void fields(Wire& wire, Order& order) {
  wire(order.task, order.input);
}
template <class Wire>
void fields(Wire& wire, Outcome& outcome) {
  wire(outcome.task, outcome.kind, outcome.bytes);
}

/// The threads of one rank, and the tasks that it has been given. A task
/// that fails runs once more, on another thread if there is one, before its failure is an outcome.
class WorkerPool {
 public:
  explicit WorkerPool(TaskRunner runner) : runner_(std::move(runner)), workers_(runner_.threads) {}

  int threads() const { return runner_.threads; }

  void add(Order order);
  /// Cancels a task that is queued or running. It still has an outcome.
  void recall(Index task);
  std::vector<Outcome> collect();

  /// Runs tasks until `communicate` returns false or throws. Only the calling thread calls
  /// `communicate`: between its own tasks, from their poll, and while it has none.
  void run(FunctionRef<bool()> communicate);

 private:
  void manage(FunctionRef<bool()> communicate);
  void help(int thread);
  void stop_on_failure(FunctionRef<void()> step);
  /// Runs the first order that is for this thread, if there is one. Holds the lock before and
  /// after.
  bool work(std::unique_lock<std::mutex>& lock, int thread, FunctionRef<void()> poll);
  Outcome attempt(const Task& task) const;

  struct Queued {
    Order order;
    int failed_on = -1;
  };

  struct WorkerState {
    Index task = -1;
    std::atomic<bool> is_recalled{false};
  };

  TaskRunner runner_;
  std::vector<WorkerState> workers_;  ///< One a thread.
  int helpers_ = 0;                   ///< That have started.
  std::mutex mutex_;
  std::condition_variable has_orders_;
  std::condition_variable has_outcomes_;
  std::deque<Queued> orders_;
  std::vector<Outcome> outcomes_;
  std::atomic<bool> stopped_{false};
  std::exception_ptr failure_;  ///< The first outside a task.
};

/// Sleeps of growing length: short waits end promptly, and long ones cost no core.
class Backoff {
 public:
  std::chrono::microseconds next() {
    return std::chrono::microseconds(length_ = std::min(length_ + length_ / 2, 2000));
  }

 private:
  int length_ = 20;
};

}  // namespace gridcheck::detail::tasks
