#include "tasks/bench.hpp"

#include <new>
#include <utility>

namespace gridcheck::detail::tasks {

void Bench::add(Order order) {
  const std::lock_guard<std::mutex> lock(mutex_);
  orders_.push_back(std::move(order));
  has_orders_.notify_one();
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
    return {task.number, Outcome::Kind::failed, "cancelled"};
  }
}

void Bench::work(std::unique_lock<std::mutex>& lock, int thread, FunctionRef<void()> pulse) {
  const Order order = std::move(orders_.front());
  orders_.pop_front();
  lock.unlock();
  Outcome outcome = attempt({order.task, order.input, thread, pulse});
  lock.lock();
  outcomes_.push_back(std::move(outcome));
  has_outcomes_.notify_one();
}

void Bench::help(int thread) {
  const auto pulse = [&] {
    if (stopped_) throw Cancelled();
  };
  for (std::unique_lock<std::mutex> lock(mutex_);; work(lock, thread, pulse)) {
    has_orders_.wait(lock, [&] { return stopped_ || !orders_.empty(); });
    if (stopped_) return;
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
    if (Clock::now() - tended > std::chrono::microseconds(500) && !goes_on()) throw Cancelled();
  };
  for (Naps naps; goes_on();) {
    std::unique_lock<std::mutex> lock(mutex_);
    if (!orders_.empty()) {
      work(lock, 0, pulse);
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
