#include "tasks/bench.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace gridcheck::detail::tasks {

void Bench::add(Order order) {
  const std::lock_guard<std::mutex> lock(mutex_);
  orders_.push_back({std::move(order)});
  has_orders_.notify_one();
}

void Bench::recall(Index task) {
  const std::lock_guard<std::mutex> lock(mutex_);
  for (Seat& seat : seats_) seat.is_recalled = seat.is_recalled || seat.task == task;
  const auto is_it = [&](const Queued& queued) { return queued.order.task == task; };
  if (const auto queued = std::find_if(orders_.begin(), orders_.end(), is_it);
      queued != orders_.end()) {
    orders_.erase(queued);
    outcomes_.push_back({task, Outcome::Kind::dropped, {}});
  }
}

std::vector<Outcome> Bench::collect() {
  const std::lock_guard<std::mutex> lock(mutex_);
  return std::exchange(outcomes_, {});
}

Outcome Bench::attempt(const Task& task) const {
  try {
    return {task.number, Outcome::Kind::done, labour_.run(task)};
  } catch (const Hopeless& error) {
    return {task.number, Outcome::Kind::hopeless, error.what()};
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

bool Bench::work(std::unique_lock<std::mutex>& lock, int thread, FunctionRef<void()> pulse) {
  const auto next = std::find_if(orders_.begin(), orders_.end(), [&](const Queued& queued) {
    return queued.failed_on != thread || helpers_ == 0;
  });
  if (next == orders_.end()) return false;
  Queued queued = std::move(*next);
  orders_.erase(next);
  Seat& seat = seats_[thread];
  seat.task = queued.order.task;
  seat.is_recalled = false;
  lock.unlock();
  const auto own_pulse = [&] {
    pulse();
    if (seat.is_recalled) throw Cancelled();
  };
  Outcome outcome = attempt({queued.order.task, queued.order.input, thread, own_pulse});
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

void Bench::help(int thread) {
  const auto pulse = [&] {
    if (stopped_) throw Cancelled();
  };
  std::unique_lock<std::mutex> lock(mutex_);
  ++helpers_;
  while (!stopped_) {
    if (!work(lock, thread, pulse)) has_orders_.wait(lock);
  }
}

void Bench::lead(FunctionRef<bool()> tend) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point tended;
  const auto goes_on = [&] {
    try {
      stopped_ = stopped_ || !tend();
    } catch (...) {
      failure_ = std::current_exception();
      stopped_ = true;
    }
    tended = Clock::now();
    return !stopped_;
  };
  const auto pulse = [&] {
    if (stopped_ || (Clock::now() - tended > std::chrono::microseconds(500) && !goes_on()))
      throw Cancelled();
  };
  for (Naps naps; goes_on();) {
    std::unique_lock<std::mutex> lock(mutex_);
    if (work(lock, 0, pulse)) {
      naps = {};
    } else if (outcomes_.empty()) {
      has_outcomes_.wait_for(lock, naps.next());
    }
  }
  const std::lock_guard<std::mutex> lock(mutex_);
  has_orders_.notify_all();
}

void Bench::run(FunctionRef<bool()> tend) {
  run_together(labour_.threads, [&](int thread) { thread == 0 ? lead(tend) : help(thread); });
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace gridcheck::detail::tasks
