#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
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
  int rank_of(int patch) const {
    if (patch < ranks() && first(patch) == patch && first(patch + 1) > patch) return patch;
    return static_cast<int>(std::upper_bound(firsts_.begin(), firsts_.end(), patch) -
                            firsts_.begin()) -
           1;
  }
  Region bounds_of(int rank) const;

  /// Makes a tree of the patches that share a group with a rank's, and of those between them.
  void focus_on(int rank);
  /// For a search of this region. One that leaves the focus costs a tree of all patches.
  BoxTree::View tree(const Region& region) const;
  template <class Visit>
  void for_each(const Region& region, const Visit& visit) const {
    tree(region).for_each(region, visit);
  }

  Index cells() const { return cells_; }
  bool has_gaps() const { return cells_ < grid_.cell_count(); }

  /// Throws Error if one of this rank's patches overlaps another, or if there is a gap that is not
  /// allowed. If it throws on no rank, all is well.
  void check(int rank, bool allows_gaps) const;

 private:
  bool is_in_focus(const Region& region, bool wholly) const;
  [[noreturn]] void refuse_gap() const;
  std::string name_of(int patch) const;
  std::string name_of(const Point& cell) const;

  const CompiledRules& grid_;
  int number_bytes_;
  std::vector<int> firsts_;
  std::vector<std::byte> blocks_;
  std::optional<Region> focus_;  ///< What it has beyond the grid wraps around.
  BoxTree near_;
  mutable std::optional<BoxTree> all_;
  Index cells_ = 0;
};

}  // namespace gridcheck::detail
