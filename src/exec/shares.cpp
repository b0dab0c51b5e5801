// The library holds one share in each View's allocation, and so can tell when the caller has none.
#include <map>
#include <mutex>

#include <gridcheck/borrow.hpp>

#include "exec/versions.hpp"

namespace gridcheck::detail {

namespace {

struct Shares {
  std::recursive_mutex mutex;  ///< A share that ends takes it too.
  std::map<const void*, std::weak_ptr<Share>> by_allocation;
};

/// Never destroyed, since static subjects and Kokkos may end after it would.
Shares& shares() {
  static Shares* const all = [] {
    // Subjects may outlive Kokkos, but Views may not.
    Kokkos::push_finalize_hook([] {
      const std::lock_guard<std::recursive_mutex> lock(shares().mutex);
      for (const auto& entry : std::exchange(shares().by_allocation, {})) {
        if (const auto share = entry.second.lock()) share->release();
      }
    });
    return new Shares;
  }();
  return *all;
}

}  // namespace

std::shared_ptr<const Share> only_share(const void* allocation, std::unique_ptr<Share> share) {
  Shares& all = shares();
  const std::lock_guard<std::recursive_mutex> lock(all.mutex);
  if (auto held = all.by_allocation[allocation].lock()) return held;
  const std::shared_ptr<Share> held(share.release(), [&all, allocation](const Share* ended) {
    const std::lock_guard<std::recursive_mutex> ending(all.mutex);
    const auto entry = all.by_allocation.find(allocation);
    if (entry != all.by_allocation.end() && entry->second.expired()) all.by_allocation.erase(entry);
    delete ended;
  });
  all.by_allocation[allocation] = held;
  return held;
}

}  // namespace gridcheck::detail
