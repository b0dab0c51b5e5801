#include "counting/hash_route.hpp"

#include <algorithm>

#include "core/prefetch.hpp"
#include "counting/load_ahead.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

/// With so few ranks, each key would wait for the cursor that the one before it has advanced.
constexpr int few_ranks = 6;

/// Calls `visit(i, cursor)` with the cursor of each key's rank, and keeps the order of a rank's
/// keys.
template <class Cursor, class Visit>
void for_each_key(Index count, const std::uint32_t* owners, int ranks, Cursor* cursors,
                  const Visit& visit) {
  if (ranks > few_ranks) {
    return load_ahead(
        count, [&](Index i) { return cursors + owners[i]; },
        [&](Index i, Cursor* cursor) { visit(i, *cursor); });
  }
  for (std::uint32_t rank = 0; rank < static_cast<std::uint32_t>(ranks); ++rank) {
    Cursor cursor = cursors[rank];
    for_each_where<std::uint32_t>(
        count, [&](Index i) { return owners[i] == rank; }, [&](Index i) { visit(i, cursor); });
    cursors[rank] = cursor;
  }
}

}  // namespace

/// Calls `visit(worker, block, owners)` with the rank of each key.
template <class Visit>
void HashRoute::for_each_block(const Visit& visit) const {
  static const std::string label = "gridcheck::exchange::route";
  for_blocks(*workspace_, label, input_, 0, lanes_, [&](int worker, const KeyBlock& given) {
    vectorized([=, block = given, width = input_.width, ranks = ranks_](auto) {
      for (Index i = 0; i < block.count; i += 8) prefetch(block.upcoming, i);
      std::uint32_t owners[KeyWorkspace::most_per_block];
      width == 1 ? block.spread(1, for_ranks, ranks, owners)
                 : block.spread(width, for_ranks, ranks, owners);
      visit(worker, block, owners);
    });
  });
}

HashRoute::HashRoute(KeyWorkspace& workspace, const Input& input, Distributor& distributor)
    : workspace_(&workspace),
      input_(input),
      ranks_(workspace.comm().size()),
      pitch_(round_up(ranks_, 8)),
      lanes_(static_cast<int>(
          std::clamp<Index>(workspace.room() / 256 / pitch_, 1, workspace.workers()))),
      firsts_(workspace.arena().take_zeros<Index>(lanes_ * pitch_)),
      cursors_(workspace.arena().take<Index>(2 * lanes_ * pitch_)) {
  for_each_block([this](int worker, const KeyBlock& block, const std::uint32_t* owners) {
    Index* const counts = firsts_ + worker * pitch_;
    if (ranks_ > few_ranks)
      return for_each_key(block.count, owners, ranks_, counts, [](Index, Index& n) { ++n; });
    for (int rank = 0; rank < ranks_; ++rank)
      counts[rank] += std::count(owners, owners + block.count, rank);
  });
  size_ = distributor.route(firsts_, lanes_, pitch_);
}

void HashRoute::sort(const Rows& sorted) const {
  std::copy_n(firsts_, lanes_ * pitch_, cursors_);
  for_each_block([=](int worker, const KeyBlock& block, const std::uint32_t* owners) {
    const auto copy = [&](int width) {
      for_each_key(block.count, owners, ranks_, cursors_ + worker * pitch_,
                   [=, to = sorted.words](Index i, Index& place) {
                     block.key(i).copy_to(to + width * place++, width);
                   });
    };
    sorted.width == 1 ? copy(1) : copy(sorted.width);
  });
}

void HashRoute::for_each_flagged(const std::uint8_t* flags, Index first_row, bool with_keys,
                                 Sink copies) const {
  struct Cursor {
    const std::uint8_t* flag;
    Index row;
  };
  auto* const cursors = reinterpret_cast<Cursor*>(cursors_);
  Cursor last{flags, first_row};
  for (int rank = 0; rank < ranks_; ++rank) {
    for (Index k = rank; k < lanes_ * pitch_; k += pitch_) {
      const std::uint8_t* const flag = flags + firsts_[k];
      cursors[k] = last = {flag, last.row + std::count(last.flag, flag, 1)};
    }
  }
  const int key_words = with_keys ? input_.width : 0;
  for_each_block([=](int worker, const KeyBlock& block, const std::uint32_t* owners) {
    const Rows found{workspace_->block(worker).rows, 0, copy_words + key_words};
    Index count = 0;
    for_each_key(block.count, owners, ranks_, cursors + worker * pitch_,
                 [&, keys = block](Index i, Cursor& cursor) {
                   const Index flag = *cursor.flag++;
                   Word* const copy = found[std::exchange(count, count + flag)];
                   copy[0] = keys.item(i);
                   copy[1] = std::exchange(cursor.row, cursor.row + flag);
                   keys.key(i).copy_to(copy + copy_words, key_words);
                 });
    if (count > 0) copies(found.words, count);
  });
}

}  // namespace gridcheck::detail::counting
