// Cells as such, whatever their groups: blanks, the range of values, and givens.
#include <cstring>
#include "checks/grid/host/blocks.hpp"
#include "checks/grid/host/findings.hpp"
#include "checks/grid/host/kernels.hpp"

#include "checks/grid/givens.hpp"

namespace gridcheck::detail::host {

namespace {

constexpr Index chunk = 2048;

template <class Code>
class CellChecker {
 public:
  CellChecker(const Workspace& workspace, const Tiles& tiles, Findings& found)
      : workspace_(workspace),
        tiles_(tiles),
        found_(found),
        values_(static_cast<Code>(workspace.grid.alphabet().size)) {}

  void check(const LocalBlock& block, const Region& cells) {
    const bool column_major = workspace_.request.column_major;
    const Point stride = dense_strides(cells.extent, column_major);
    found_.turn_to(cells.offset[0]);
    decode(block.cells, cells, codes_, stride);
    const Index count = cells.size();
    if (block.has_givens) {
      decode(block.givens, cells, givens_, stride);
      if (const Index i = find_stray(givens_, count, values_); i < count)
        check_given(block, cells.point(i, column_major));
    }
    const Index strays = count_code(count, values_ + 1);
    const Index changed = !block.has_givens ? 0 : vectorized([&](auto) {
      return count_where<Code>(count, [&](Index i) { return is_changed(i); });
    });
    found_.add_blanks(count_code(count, 0));
    found_.add_violations(Kind::out_of_range, strays);
    found_.add_violations(Kind::changed_given, changed);
    const Index lowest = number_of(cells.offset);
    if (!(strays > 0 && is_sought(Kind::out_of_range, lowest)) &&
        !(changed > 0 && is_sought(Kind::changed_given, lowest)))
      return;
    for (Index i = 0; i < count; ++i) {
      if (codes_[i] > values_ || (changed > 0 && is_changed(i)))
        explain(block, cells.point(i, column_major));
    }
  }

  void check_listed(Index board, const Index* members, Index count) {
    found_.turn_to(board);
    const Point& extent = workspace_.grid.extent;
    read_members(tiles_, extent, board, members, count, codes_);
    if (workspace_.cells.givens() == nullptr &&
        are_values(codes_, count, workspace_.grid.alphabet().size))
      return;
    const MaskedTile* tile = nullptr;
    for (Index i = 0; i < count; ++i) {
      if (workspace_.cells.givens() == nullptr && is_value(codes_[i], values_)) continue;
      const Point cell = Region{{}, extent}.along(0, board, board + 1).point(members[i]);
      tile = tiles_.find(cell, tile);
      if (tile == nullptr) continue;
      found_.add_blanks(codes_[i] == 0 ? 1 : 0);
      const LocalBlock& block = workspace_.cells.blocks[tile - tiles_.own.tiles];
      if (block.has_givens) check_given(block, cell);
      const auto [is_stray, is_off] = explain(block, cell);
      found_.add_violations(Kind::out_of_range, is_stray ? 1 : 0);
      found_.add_violations(Kind::changed_given, is_off ? 1 : 0);
    }
  }

 private:
  void check_given(const LocalBlock& block, const Point& cell) const {
    if (is_stray_given(block.givens.alphabet, block.givens.code(cell)))
      refuse_given(workspace_.space(), block.givens, workspace_.grid.extent, cell);
  }

  bool is_changed(Index i) const {
    return (is_value(givens_[i], values_) ? givens_[i] : codes_[i]) != codes_[i];
  }
  bool is_sought(Kind kind, Index cell) { return found_.marks() || found_.wants(kind, cell); }

  Index count_code(Index count, Code code) const {
    return vectorized(
        [&](auto) { return count_where<Code>(count, [&](Index i) { return codes_[i] == code; }); });
  }

  Index number_of(Point cell) const {
    cell[0] = 0;
    return workspace_.grid.region().number(cell);
  }

  /// Lists and marks a cell's violations, and returns whether it has each of the two kinds.
  std::pair<bool, bool> explain(const LocalBlock& block, const Point& cell) {
    const Index number = number_of(cell);
    const bool is_stray = block.cells.code(cell) == block.cells.alphabet.stray_code();
    const bool is_off = block.changed_given(cell);
    if (is_stray && found_.wants(Kind::out_of_range, number))
      found_.offer(Kind::out_of_range, number, block.cells.number(cell), 1);
    if (is_off && found_.wants(Kind::changed_given, number))
      found_.offer(Kind::changed_given, number, block.givens.number(cell), 1);
    if (is_stray || is_off) block.cells.mark(cell);
    return {is_stray, is_off};
  }

  const Workspace& workspace_;
  const Tiles& tiles_;
  Findings& found_;
  Code values_;
  alignas(64) Code codes_[chunk];
  alignas(64) Code givens_[chunk];
};

/// Mixes eight bytes of codes at a time. Strays all have one code, so their numbers are added.
template <class Code>
std::uint64_t checksum_of(const Tile& tile, const Region& cells, bool column_major) {
  constexpr Index per_word = 8 / sizeof(Code);
  alignas(64) Code codes[chunk + per_word];
  const Index count = cells.size();
  decode(tile, cells, codes, dense_strides(cells.extent, column_major));
  std::fill_n(codes + count, per_word, 0);
  const std::uint64_t key = mix(0, tile.region.number(cells.offset));
  std::uint64_t sum = 0;
  for (Index i = 0; i < count; i += per_word) {
    std::uint64_t word = 0;
    std::memcpy(&word, codes + i, sizeof word);
    sum += mix(key + i * 0x9e3779b97f4a7c15U, word);
  }
  for (Index i = find_stray(codes, count, tile.alphabet.size); i < count; ++i) {
    if (codes[i] != static_cast<Code>(tile.alphabet.stray_code())) continue;
    const Number number = tile.number(cells.point(i, column_major));
    sum += mix(mix(key, 2 * i + (number.huge ? 1 : 0)), number.bits);
  }
  return sum;
}

}  // namespace

std::uint64_t checksum(const Space& space, const Tile& tile, bool column_major) {
  static const std::string label = "gridcheck::checksum";
  const auto region_of = [&](Index) { return tile.region; };
  const auto shape_of = [&](const Region& region) {
    return contiguous_shape(region.extent, chunk, column_major);
  };
  BlockQueue queue(1, region_of, shape_of, column_major, workers_for(space, tile.region.size()));
  std::atomic<std::uint64_t> total{0};
  queue.share(space, label, [&](int /*worker*/) {
    std::uint64_t sum = 0;
    with_unsigned(code_bytes(tile.alphabet.size), [&](auto code) {
      queue.drain([&](Index, const Region& cells) {
        sum += checksum_of<decltype(code)>(tile, cells, column_major);
      });
    });
    total += sum;
  });
  return total;
}

void check_cells(Workspace& workspace, const Region& boards, bool with_listed,
                 Collector& collector) {
  static const std::string label = "gridcheck::cells";
  const Pieces& pieces = workspace.pieces;
  const std::vector<Index>& listed = workspace.grid.cover().listed;
  const Index listed_count = with_listed ? static_cast<Index>(listed.size()) : 0;
  const Region all_listed = Region{{}, unit_extent}
                                .along(0, boards.offset[0], boards.end(0))
                                .along(axes - 1, 0, listed_count);
  const bool column_major = workspace.request.column_major;
  const auto region_of = [&](Index i) { return i < pieces.size() ? pieces[i].region : all_listed; };
  const auto shape_of = [&](const Region& region) {
    return contiguous_shape(region.extent, chunk, column_major);
  };
  BlockQueue queue(pieces.size() + 1, region_of, shape_of, column_major,
                   workers_for(workspace.space(), pieces.points() + all_listed.size()));

  const Tiles tiles{workspace.cells.own().on_host()};
  std::mutex mutex;
  queue.share(workspace.space(), label, [&](int /*worker*/) {
    Findings found(collector, mutex, -1, tiles, workspace.request.marks);
    with_unsigned(code_bytes(workspace.grid.alphabet().size), [&](auto code) {
      CellChecker<decltype(code)> checker(workspace, tiles, found);
      queue.drain([&](Index i, const Region& block) {
        if (i < pieces.size()) return checker.check(workspace.cells.blocks[pieces[i].tile], block);
        checker.check_listed(block.offset[0], listed.data() + block.offset[axes - 1],
                             block.extent[axes - 1]);
      });
    });
  });
}

}  // namespace gridcheck::detail::host
