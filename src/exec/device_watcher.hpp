// In a build without a device, tests run the device code on host memory. A watcher owns that
// memory, and so can tell whether anything but a kernel or a copy touches it.
#pragma once

#include "core/index.hpp"

namespace gridcheck::detail {

class DeviceWatcher {
 public:
  virtual ~DeviceWatcher() = default;

  virtual void* allocate(const char* label, Index bytes) = 0;
  virtual void deallocate(const char* label, void* data, Index bytes) = 0;
  virtual void begin_work() = 0;
  virtual void end_work() = 0;
  virtual void fence() = 0;
};

/// Null outside of tests.
inline DeviceWatcher* device_watcher = nullptr;

/// Surrounds a kernel or a copy.
class DeviceWork {
 public:
  explicit DeviceWork(bool on_device = true) : watcher_(on_device ? device_watcher : nullptr) {
    if (watcher_ != nullptr) watcher_->begin_work();
  }
  DeviceWork(const DeviceWork&) = delete;
  DeviceWork& operator=(const DeviceWork&) = delete;
  ~DeviceWork() {
    if (watcher_ != nullptr) watcher_->end_work();
  }

 private:
  DeviceWatcher* watcher_;
};

}  // namespace gridcheck::detail
