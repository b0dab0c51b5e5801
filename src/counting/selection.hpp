#pragma once

#include "counting/exchange.hpp"
#include "counting/key_index.hpp"

namespace gridcheck::detail::counting {

/// The keys of one round that meet a criterion, numbered on all ranks that have a copy of them.
/// The query has one side. Its memory is the round's.
struct Selection {
  /// Collective. Returns 1, or into how many parts the round must be cut. It leaves room for
  /// so many bytes for each selected key that it has counted, and for each that it has sent or
  /// received. Afterwards the round's distributor moves only the selected keys.
  Index find(KeyWorkspace& workspace, const Round& round, const Criterion& criterion,
             Index bytes_per_owned, Index bytes_per_moved);

  /// Hands over a copy for each of this rank's items with a selected key, as `index` would.
  void for_each_copy(KeyWorkspace& workspace, const KeySource& source, Sink copies) const;

  /// The keys that this rank has counted, as rows of counts, and then those that it has sent, in
  /// their order, unless it has a `route` for them.
  Rows keys;
  Index owned_count = 0;
  Index rows = 0;  ///< The owned and the sent keys.
  KeyIndex index;
  std::optional<HashRoute> route;
  std::uint8_t* sent_flags = nullptr;
  Distributor* distributor = nullptr;      ///< Null if no selected key can have travelled.
  std::uint32_t* received_rows = nullptr;  ///< Where each key that it moves is in `keys`.
  Index received_count = 0;
};

/// Collective. Hands over the keys that the query selects on the ranks that counted them, and
/// their copies on the ranks that have them. `wanted` has no list, and Sinks for the same of the
/// two sides on all ranks. Returns how many different keys this rank has counted.
Index select_with_copies(KeyExchange& exchange, const Query& query, Sink selected,
                         const Locator& wanted);

/// Hands over a copy and its key for each item that has one.
void list_items(KeyWorkspace& workspace, const KeySource& source, int width, Sink copies);

/// For a Sink of copies, in rows of `width` words: sets each item's mark to 1.
void mark_copies(const Space& space, const Word* copies, Index count, int width,
                 std::uint8_t* marks);

}  // namespace gridcheck::detail::counting
