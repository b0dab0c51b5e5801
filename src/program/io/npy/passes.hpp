#pragma once

#include <cstdint>
#include <vector>

#include <gridcheck/report.hpp>

#include "checks/grid/plan/plan.hpp"
#include "program/io/npy/npy_array.hpp"

namespace gridcheck::io {

/// Checks the boards of a .npy file, each in passes that fit a memory limit. A pass reads whole
/// groups and needs no other pass, so any rank can take any, and no cell travels between ranks.
class Passes {
 public:
  /// Throws Error if a group does not fit. `array` must outlive this.
  Passes(const NpyArray& array, std::int64_t memory_limit, std::int64_t most_cells = INT64_MAX);

  /// Whether a board is worth it, or too large to be read whole.
  static bool suit(const Shape& shape, std::int64_t memory_limit);

  /// For each board. It depends on the file, the rules and the limit alone.
  std::int64_t count() const { return count_; }

  /// What one pass finds, numbered as in the whole board. merge() of all is the board's Report.
  Report check(std::int64_t board, std::int64_t pass, NpyArray::Poll poll);

  static Report merge(const Report& a, const Report& b);

 private:
  /// Tiles of one shape that cover the grid, for the families whose boxes they hold whole.
  struct Sweep {
    detail::Point tile;
    std::vector<int> families;
    bool has_halo = false;  ///< It is then for one stencil.
    detail::Region tiles = {};
  };
  /// Some groups of a list or, for family -1, some of the cells that are in any group.
  struct ListPart {
    int family;
    std::int64_t begin;
    std::int64_t end;
  };

  void plan_boxes(int family);
  void plan_stencil(int family);
  void plan_lists(int family);
  void enlarge(Sweep& sweep) const;
  [[noreturn]] void refuse(const detail::GroupSet& family, std::int64_t cost) const;
  Report check_tile(const Sweep& sweep, const detail::Region& tile, std::int64_t board,
                    NpyArray::Poll poll);
  std::vector<detail::Region> parts_for(const Sweep& sweep, const detail::Region& tile) const;
  std::vector<std::int64_t> read_members(const std::int64_t* members, std::int64_t count,
                                         std::int64_t board, NpyArray::Poll poll);
  Report check_list_part(const ListPart& part, std::int64_t board, NpyArray::Poll poll);
  Report validate(const Rules& rules, const std::vector<detail::Tile>& tiles,
                  const detail::GroupSelection& selection) const;

  const NpyArray& array_;
  Rules rules_;
  const detail::CompiledRules& grid_;
  std::int64_t memory_limit_;
  std::int64_t most_cells_;  ///< In a pass.
  std::vector<Sweep> sweeps_;
  std::vector<ListPart> list_parts_;
  std::int64_t count_ = 0;
  std::vector<CellArray> cells_;
};

}  // namespace gridcheck::io
