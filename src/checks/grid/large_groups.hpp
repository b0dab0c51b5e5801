#pragma once

#include <mutex>
#include <vector>

#include "checks/grid/cell_keys.hpp"
#include "checks/grid/workspace.hpp"
#include "counting/exchange.hpp"
#include "driver/collector.hpp"

namespace gridcheck::detail {

/// Route::keys: checks groups that are too large for a table or for one owner, by the engine that
/// counts IDs. Counts in the entries of too_many may be too low, and locating them sets that right.
class LargeGroups {
 public:
  /// Local; throws Error.
  explicit LargeGroups(const Context& context);

  /// What it will allocate for about so many cells, where `taken` bytes of the limit are in use.
  Index bytes_for(Index cells, Index taken) const;

  /// Collective.
  void check(Workspace& workspace, int family, Collector& collector);

 private:
  class Check;

  const Comm& comm_;
  counting::KeyWorkspace keys_;
  counting::KeyExchange exchange_;
  std::vector<Totals> totals_;
  std::vector<std::uint8_t> states_;
  DeviceCopy<std::uint8_t> state_copy_;
  Pieces range_;
};

}  // namespace gridcheck::detail
