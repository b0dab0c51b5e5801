#pragma once

#include <cstddef>
#include <vector>

#include "checks/grid/box_tree.hpp"
#include "checks/grid/rules/compiled_rules.hpp"

namespace gridcheck::detail {

/// The blocks of all ranks' patches, numbered through the ranks in order. Every rank has it.
class Decomposition {
 public:
  /// A block travels as its offset and extent on each of the grid's own axes, in as few bytes as
  /// the longest of those needs.
  static int block_bytes(const CompiledRules& grid);
  static void write(const CompiledRules& grid, const Region& block, std::byte* bytes);

  /// `firsts` has the number of each rank's first patch, and then that of all patches.
  Decomposition(const CompiledRules& grid, std::vector<int> firsts, std::vector<std::byte> blocks);

  Region operator[](Index patch) const;
  int ranks() const { return static_cast<int>(firsts_.size()) - 1; }
  int first(int rank) const { return firsts_[rank]; }
  int rank_of(int patch) const { return ranks_[patch]; }
  BoxTree::View tree() const { return tree_.view(); }

  Index cells() const { return cells_; }
  bool has_gaps() const { return cells_ < grid_.cell_count(); }

  /// Throws Error if one of this rank's patches overlaps another, or if there is a gap that is not
  /// allowed. If it throws on no rank, all is well.
  void check(int rank, bool allows_gaps) const;

 private:
  [[noreturn]] void refuse_gap() const;
  std::string name_of(int patch) const;
  std::string name_of(const Point& cell) const;

  const CompiledRules& grid_;
  int number_bytes_;
  std::vector<int> firsts_;
  std::vector<std::byte> blocks_;
  std::vector<int> ranks_;
  BoxTree tree_;
  Index cells_ = 0;
};

}  // namespace gridcheck::detail
