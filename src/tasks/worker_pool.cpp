#include "tasks/worker_pool.hpp"

#include <new>
#include <utility>

namespace gridcheck::detail::tasks {

void WorkerPool::add(Order order) {
  const std::lock_guard<std::mutex> lock(mutex_);
  orders_.push_back({std::move(order)});
  has_orders_.notify_one();
}

void WorkerPool::recall(Index task) {
  const std::lock_guard<std::mutex> lock(mutex_);
  for (WorkerState& worker : workers_)
    worker.is_recalled = worker.is_recalled || worker.task == task;
  const auto is_it = [&](const Queued& queued) { return queued.order.task == task; };
  if (const auto queued = std::find_if(orders_.begin(), orders_.end(), is_it);
      queued != orders_.end()) {
    orders_.erase(queued);
    outcomes_.push_back({task, Outcome::Kind::dropped, {}});
  }
}

std::vector<Outcome> WorkerPool::collect() {
  const std::lock_guard<std::mutex> lock(mutex_);
  return std::exchange(outcomes_, {});
}

Outcome WorkerPool::attempt(const Task& task) const {
  try {
    return {task.number, Outcome::Kind::done, runner_.run(task)};
  } catch (const PermanentError& error) {
    return {task.number, Outcome::Kind::permanent, error.what()};
  } catch (const std::bad_alloc&) {
    return {task.number, Outcome::Kind::failed, "out of memory"};
  } catch (const std::exception& error) {
    return {task.number, Outcome::Kind::failed, error.what()};
  } catch (const Cancelled&) {
    return {task.number, Outcome::Kind::dropped, {}};
  } catch (...) {
    return {task.number, Outcome::Kind::failed, "a task has failed"};
  }
}

bool WorkerPool::work(std::unique_lock<std::mutex>& lock, int thread, FunctionRef<void()> poll) {
  const auto next = std::find_if(orders_.begin(), orders_.end(), [&](const Queued& queued) {
    return queued.failed_on != thread || helpers_ == 0;
  });
  if (next == orders_.end()) return false;
  Queued queued = std::move(*next);
  orders_.erase(next);
  WorkerState& worker = workers_[thread];
  worker.task = queued.order.task;
  worker.is_recalled = false;
  lock.unlock();
  const auto own_poll = [&] {
    poll();
    if (worker.is_recalled) throw Cancelled();
  };
  Outcome outcome = attempt({queued.order.task, queued.order.input, thread, own_poll});
  lock.lock();
  if (outcome.kind == Outcome::Kind::failed && queued.failed_on < 0) {
    orders_.push_front({std::move(queued.order), thread});
    has_orders_.notify_all();
  } else {
    outcomes_.push_back(std::move(outcome));
  }
  has_outcomes_.notify_one();
  return true;
}

void WorkerPool::help(int thread) {
  const auto poll = [&] {
    if (stopped_) throw Cancelled();
  };
  std::unique_lock<std::mutex> lock(mutex_);
  ++helpers_;
  while (!stopped_) {
    if (!work(lock, thread, poll)) has_orders_.wait(lock);
  }
}

void WorkerPool::manage(FunctionRef<bool()> communicate) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point communicated;
  const auto goes_on = [&] {
    if (!stopped_)
      stop_on_failure([&] {
        if (!communicate()) stopped_ = true;
      });
    communicated = Clock::now();
    return !stopped_;
  };
  const auto poll = [&] {
    if (stopped_ || (Clock::now() - communicated > std::chrono::microseconds(500) && !goes_on()))
      throw Cancelled();
  };
  for (Backoff backoff; goes_on();) {
    std::unique_lock<std::mutex> lock(mutex_);
    if (work(lock, 0, poll)) {
      backoff = {};
    } else if (outcomes_.empty()) {
      has_outcomes_.wait_for(lock, backoff.next());
    }
  }
}

void WorkerPool::stop_on_failure(FunctionRef<void()> step) {
  try {
    step();
  } catch (...) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    stopped_ = true;
  }
}

void WorkerPool::run(FunctionRef<bool()> communicate) {
  run_together(runner_.threads, [&](int thread) {
    stop_on_failure([&] { thread == 0 ? manage(communicate) : help(thread); });
    const std::lock_guard<std::mutex> lock(mutex_);
    has_orders_.notify_all();
  });
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace gridcheck::detail::tasks
