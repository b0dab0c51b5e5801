#pragma once

#include <cstdint>

#include "core/hash.hpp"
#include "counting/blocks.hpp"
#include "counting/job.hpp"
#include "counting/rows.hpp"

namespace gridcheck::detail::counting {

/// Finds keys in a list of rows.
struct KeyIndex {
  static constexpr Index most_rows = Index{1} << 27;

  static Index least_bytes(Index rows) { return 8 * rows + 3 * Arena::alignment; }

  /// Hands over a copy for each item whose key is in the list, and with `with_keys` the key after
  /// it. It borrows least_bytes() of the arena, and is quicker with more.
  void for_each_copy(KeyWorkspace& workspace, const KeySource& source, bool with_keys,
                     Sink copies) const;

  Rows rows;
  int width = 1;
  Index first_row = 0;  ///< The number that copies give the first.
};

/// For a way to count that takes no Locator: lists the keys that it selects, and looks them up.
Index count_and_look_up(const Job& job, FunctionRef<Index(const Job&)> count);

/// Feeds rows in the arena to a sink, as kernels would.
void hand_over(KeyWorkspace& workspace, const Rows& rows, Sink sink);

}  // namespace gridcheck::detail::counting
