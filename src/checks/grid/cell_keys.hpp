// Cells as keys for the counting engine: (group, code), or the code alone if there is one group.
#pragma once

#include "checks/grid/pieces.hpp"
#include "checks/grid/rules/groups.hpp"
#include "checks/grid/tiles.hpp"
#include "core/column.hpp"
#include "counting/source.hpp"

namespace gridcheck::detail {

/// Its items are the points of the pieces or, for lists, all members. Only this rank's have keys.
struct CellKeys {
  /// What is known of a group, as bits.
  enum State : std::uint8_t { has_too_few = 1, has_wrong_sum = 2 };

  Groups family;
  Tiles tiles;
  PieceList pieces;
  Index items = 0;
  bool with_strays = false;
  const std::uint8_t* states = nullptr;  ///< If set, only the groups that have too few have keys.
  /// The points of the pieces are then no cells, but the keys themselves on the last two axes.
  bool is_range = false;

  GRIDCHECK_INLINE int width() const { return family.per_board() > 1 ? 2 : 1; }
  Index size() const { return items; }
  const counting::Word* contiguous() const { return nullptr; }

  /// Calls `visit(item, tile, cell, step, length, group)` for runs of cells in one group. The tile
  /// is null for a member that this rank lacks.
  template <class Visit>
  GRIDCHECK_INLINE void for_each_run(Index begin, Index end, const Visit& visit) const {
    if (!family.is_list()) {
      return pieces.for_each_line(begin, end, [&](const Piece& piece, const Line& line) {
        Point cell = line.first;
        for (Index done = 0, length = 0; done < line.length; done += length) {
          const Region box = boxes_touching({cell, {{1, 1, 1, 1, 1}}}, family.shape);
          const Region whole = cells_of(box, family.shape);
          length = lesser(line.length - done,
                          greater(1, dot(whole.offset + whole.extent - cell, line.step)));
          visit(line.number + done, tiles.own.tiles + piece.tile, cell, line.step, length,
                family.number(box.offset));
          for (int axis = 0; axis < axes; ++axis) cell[axis] += length * line.step[axis];
        }
      });
    }
    Index group = 0;
    for (Index above = family.per_board(); above - group > 1;) {
      const Index middle = group + (above - group) / 2;
      (family.offsets[middle] <= begin ? group : above) = middle;
    }
    const MaskedTile* tile = nullptr;
    for (Index item = begin; item < end; ++item) {
      while (family.offsets[group + 1] <= item) ++group;
      const Point cell = Region{{}, family.board}.point(family.members[item]);
      tile = tiles.find(cell, tile);
      visit(item, tile, cell, Point{}, Index{1}, group);
    }
  }

  GRIDCHECK_INLINE bool read(const counting::Items& wanted, const counting::KeyBuffer& out) const {
    bool are_all_live = true;
    const Index each = wanted.step == 1 ? wanted.count : 1;
    for (Index i = 0; i < wanted.count; i += each)
      are_all_live = read_range(wanted[i], each, out.from(i)) && are_all_live;
    return are_all_live;
  }

  GRIDCHECK_INLINE bool read_range(Index first, Index count, const counting::KeyBuffer& out) const {
    counting::Word* const codes = out.column(width() - 1);
    if (is_range) {
      pieces.for_each_line(first, first + count, [&](const Piece&, const Line& line) {
        for (Index i = 0; i < line.length; ++i) {
          out.words[line.number - first + i] = line.first[axes - 2];
          codes[line.number - first + i] = line.first[axes - 1] + i;
        }
      });
      for (Index i = 0; i < count; ++i) out.live[i] = 1;
      return true;
    }
    for_each_run(
        first, first + count,
        [&](Index item, const Tile* tile, const Point& cell, const Point& step, Index length,
            Index group) {
          counting::Word* const to = codes + (item - first);
          for (Index i = 0; i < length && width() == 2; ++i) out.words[item - first + i] = group;
          if (tile == nullptr || (states != nullptr && (states[group] & has_too_few) == 0)) {
            for (Index i = 0; i < length; ++i) to[i] = Alphabet::blank_code;
            return;
          }
          const Alphabet alphabet = tile->alphabet;
          const Column cells{tile->address(cell), tile->type, dot(step, tile->stride)};
          for (Index i = 0; i < length; ++i)
            to[i] = alphabet.code({cells[i], cells.type == CellType::u64 && cells[i] < 0});
        });
    const auto live_codes = static_cast<std::uint64_t>(family.values + (with_strays ? 1 : 0));
    std::uint8_t all = 1;
    for (Index i = 0; i < count; ++i)
      all &= out.live[i] = static_cast<std::uint64_t>(codes[i] - 1) < live_codes ? 1 : 0;
    return all != 0;
  }
};

/// Marks the cells of some copies.
void mark_copied_cells(const Space& space, const CellKeys& keys, const counting::Word* copies,
                       Index count);

/// Marks all cells of the groups that have the wrong sum.
void mark_wrong_sums(const Space& space, const CellKeys& keys, const std::uint8_t* states);

}  // namespace gridcheck::detail
