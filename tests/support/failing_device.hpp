// Makes the emulated device fail as a GPU does under Kokkos, at each launch, copy and fence in
// turn.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include <gridcheck/error.hpp>

#include "catch.hpp"
#include "exec/device_watcher.hpp"
#include "support/strict_device.hpp"

namespace support {

/// While it exists, the strict device refuses the request of this number.
class FailingDevice final : public gridcheck::detail::DeviceWatcher {
 public:
  explicit FailingDevice(std::int64_t number) : left_(number) {}
  FailingDevice(const FailingDevice&) = delete;
  FailingDevice& operator=(const FailingDevice&) = delete;
  ~FailingDevice() override { gridcheck::detail::device_watcher = real_; }

  void* allocate(const char* label, std::int64_t bytes) override {
    return real_->allocate(label, bytes);
  }
  void deallocate(const char* label, void* data, std::int64_t bytes) override {
    real_->deallocate(label, data, bytes);
  }
  void begin_work() override {
    count();
    real_->begin_work();
  }
  void end_work() override { real_->end_work(); }
  void fence() override {
    real_->fence();
    count();
  }

  bool has_failed() const { return left_ < 0; }

 private:
  void count() {
    if (left_-- == 0) throw std::runtime_error("out of order");
  }

  std::int64_t left_;
  DeviceWatcher* real_ = std::exchange(gridcheck::detail::device_watcher, this);
};

/// Whichever request fails on one rank, `call` throws an Error with that cause on all. A call that
/// `keeps_state` must then give its result again. Returns how many failures were tried. Collective.
inline int reports_each_device_failure(const std::function<std::int64_t()>& call,
                                       bool keeps_state = false) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const std::int64_t expected = call();
  int failures = 0;
  for (int victim = 0; has_strict_device() && victim < ranks; ++victim) {
    for (int k = 0, failed = 1; failed != 0; ++k) {
      CAPTURE(victim, k);
      std::string cause;
      {
        const FailingDevice device(rank == victim ? k : INT64_MAX);
        try {
          const std::int64_t result = call();
          CHECK(result == expected);
        } catch (const gridcheck::Error& error) {
          cause = error.what();
        }
        failed = device.has_failed() ? 1 : 0;
      }
      MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
      if (failed == 0) CHECK(cause.empty());
      if (failed != 0) CHECK_THAT(cause, ContainsSubstring("the device could not"));
      if (keeps_state) CHECK(call() == expected);
      failures += failed;
    }
  }
  return failures;
}

}  // namespace support
