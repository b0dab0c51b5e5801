#pragma once

#include <cstdint>
#include <optional>

#include <gridcheck/cells.hpp>
#include <gridcheck/indices.hpp>
#include <gridcheck/rules.hpp>

namespace gridcheck {

/// The part of a grid that one rank holds. The ranks' blocks must tile the grid. A block with an
/// extent of 0, or `Block{}`, is empty.
struct Block {
  Indices offset;
  Indices extents;
};

/// Rules and borrowed cells. Making one checks nothing and never throws: a mistake on one rank
/// is found inside the collective call, and thrown on all.
class Board {
 public:
  /// The whole grid. In a collective call every rank holds the same cells, and they share the work.
  Board(const Rules& rules, const Cells& cells) : rules_(rules), cells_(cells) {}

  /// This rank's block of the grid; `cells` are those of the block alone.
  Board(const Rules& rules, const Cells& cells, const Block& block)
      : rules_(rules), cells_(cells), block_(block) {}

  /// The same board as an answer to `givens`, which have the shape of the cells: wherever they
  /// hold a value, the board must hold the same.
  [[nodiscard]] Board with_givens(const Cells& givens) const {
    Board board = *this;
    board.givens_ = givens;
    return board;
  }

  const Rules& rules() const { return rules_; }

 private:
  friend struct detail::Access;
  Rules rules_;
  Cells cells_;
  std::optional<Block> block_;
  std::optional<Cells> givens_;
};

/// Many whole boards with the same rules. The cells are flat, one board after another, or have
/// the extents (boards, cells) or (boards, rows, columns).
class Batch {
 public:
  Batch(const Rules& rules, const Cells& cells) : rules_(rules), cells_(cells) {}

  /// The same boards as answers to `givens`: one puzzle a board.
  [[nodiscard]] Batch with_givens(const Cells& givens) const {
    Batch batch = *this;
    batch.givens_ = givens;
    return batch;
  }

  /// How many whole boards the cells hold.
  GRIDCHECK_EXPORT std::size_t size() const;
  const Rules& rules() const { return rules_; }

 private:
  friend struct detail::Access;
  Rules rules_;
  Cells cells_;
  std::optional<Cells> givens_;
};

}  // namespace gridcheck
