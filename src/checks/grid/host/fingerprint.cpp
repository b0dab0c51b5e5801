// The cells are taken in panels that no box cuts where it matters. Each key is looked up once, and
// added to the sum of its row and of its column in the panel; the groups' sums follow from those.
#include <algorithm>
#include <iterator>

#include "checks/grid/host/blocks.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/plan/sizes.hpp"

namespace gridcheck::detail::host {

namespace {

using Key = std::uint64_t;

constexpr Index most_rows = 256;
constexpr Index most_columns = 2048;
constexpr int rows_at_once = 4;
constexpr Index turn = 512;

/// With several rows at once, their sums stay in registers and a column's is written once.
template <int Rows, class Code>
void add_turn(const Code (*codes)[turn], Index count, const Key* keys, Key* rows, Key* columns) {
  Key sums[Rows] = {};
  for (Index i = 0; i < count; ++i) {
    Key column = columns[i];
    for (int r = 0; r < Rows; ++r) {
      Key key = keys[codes[r][i]];
      asm("" : "+r"(key));  // Vectorised, with gathers, this loop is slower.
      sums[r] += key;
      column += key;
    }
    columns[i] = column;
  }
  for (int r = 0; r < Rows; ++r) rows[r] += sums[r];
}

/// The axis down the panels for a family: the second fastest, unless its boxes are tiny that way,
/// as for one of the three kinds of line in a cube. Each such axis costs a pass.
int down_axis(const Tile& tile, const Point& shape) {
  const Region& region = tile.region;
  const int along = tile.fastest_axis(region.extent);
  int down = tile.fastest_axis(region.along(along, 0, 1).extent);
  if (down == along) down = (along + 1) % axes;  // The region is a single line.
  if (greater(shape[along], shape[down]) >= 4) return down;
  for (int axis = 0; axis < axes; ++axis) {
    if (axis != along && shape[axis] > shape[down]) down = axis;
  }
  return down;
}

template <class Code>
class Panels {
 public:
  Panels(const Tile& tile, int down, const Key* keys, const std::vector<KeySums>& families)
      : tile_(tile),
        region_(tile.region),
        keys_(keys),
        families_(families),
        along_(tile.fastest_axis(region_.extent)),
        down_(down) {
    task_shape_[down_] = most_rows;
    task_shape_[along_] = 4 * most_columns;
    for (const KeySums& family : families) {
      const Index height = family.shape[down_];
      if (!is_flat(family) && height <= most_rows) task_shape_[down_] = most_rows / height * height;
    }
    tasks_ = boxes_touching(region_, task_shape_);
  }

  void add_all(const Space& space) const {
    static const std::string label = "gridcheck::fingerprint";
    space.share(label, tasks_.size(), workers_for(space, region_.size()),
                [&](int /*worker*/, Index begin, Index end) {
                  for (Index task = begin; task < end; ++task) add(task);
                });
  }

 private:
  void add(Index task) const {
    const Region band = intersect(cells_of(tasks_.point(task), task_shape_), region_);
    for (Index top = band.offset[down_], bottom = 0; top < band.end(down_); top = bottom) {
      bottom = next_cut(down_, top, band.end(down_));
      for (Index left = band.offset[along_], right = 0; left < band.end(along_); left = right) {
        right = next_cut(along_, left, lesser(left + most_columns, band.end(along_)));
        add_panel(band.along(down_, top, bottom).along(along_, left, right));
      }
    }
  }

  /// Wide boxes are summed from rows, which must not cross them, and the others from columns.
  bool is_flat(const KeySums& family) const { return family.shape[along_] > family.shape[down_]; }

  Index next_cut(int axis, Index from, Index limit) const {
    for (const KeySums& family : families_) {
      if (is_flat(family) != (axis == along_)) continue;
      limit = lesser(limit, round_up(from + 1, family.shape[axis]));
    }
    return limit;
  }

  template <int Rows>
  void add_rows(const Region& panel, Index first, Key* rows, Key* columns) const {
    const Index ahead = rows_at_once * tile_.stride[down_] * size_of(tile_.type);
    Point stride;
    stride[along_] = 1;
    stride[down_] = turn;
    alignas(cache_line) Code codes[Rows][turn];
    for (Index column = 0; column < panel.extent[along_]; column += turn) {
      const Index count = lesser(turn, panel.extent[along_] - column);
      const Index left = panel.offset[along_] + column;
      const Index top = panel.offset[down_] + first;
      decode(tile_, panel.along(along_, left, left + count).along(down_, top, top + Rows), codes[0],
             stride, ahead);
      add_turn<Rows>(codes, count, keys_, rows + first, columns + column);
    }
  }

  void add_panel(const Region& panel) const {
    Key rows[most_rows];
    Key columns[most_columns];
    const Index height = panel.extent[down_];
    std::fill_n(rows, height, 0);
    std::fill_n(columns, panel.extent[along_], 0);
    Index row = 0;
    for (; row + rows_at_once <= height; row += rows_at_once) {
      add_rows<rows_at_once>(panel, row, rows, columns);
    }
    for (; row < height; ++row) add_rows<1>(panel, row, rows, columns);
    for (const KeySums& family : families_) {
      share_out(family, panel, is_flat(family) ? down_ : along_, is_flat(family) ? rows : columns);
    }
  }

  /// Adds the sums of a panel's rows or columns to the boxes that they lie in.
  static void share_out(const KeySums& family, const Region& panel, int axis, const Key* lines) {
    const Index step = dense_strides(family.lattice)[axis];
    Key* sum =
        family.sums + Region{{}, family.lattice}.number(boxes_touching(panel, family.shape).offset);
    const Index width = family.shape[axis];
    const Index count = panel.extent[axis];
    for (Index i = 0, end = width - panel.offset[axis] % width; i < count;
         end += width, sum += step) {
      Key total = 0;
      for (; i < lesser(end, count); ++i) total += lines[i];
      __atomic_fetch_add(sum, total, __ATOMIC_RELAXED);
    }
  }

  const Tile& tile_;
  Region region_;
  const Key* keys_;
  const std::vector<KeySums>& families_;
  int along_;
  int down_;
  Point task_shape_ = unit_extent;
  Region tasks_;
};

}  // namespace

void add_keys(const Space& space, const Tile& tile, const std::uint64_t* keys,
              const std::vector<KeySums>& families) {
  for (int down = 0; down < axes; ++down) {
    std::vector<KeySums> some;
    std::copy_if(families.begin(), families.end(), std::back_inserter(some),
                 [&](const KeySums& family) { return down_axis(tile, family.shape) == down; });
    if (some.empty()) continue;
    if (code_bytes(tile.alphabet.size) <= 2) {
      Panels<std::uint16_t>(tile, down, keys, some).add_all(space);
    } else {
      Panels<std::uint32_t>(tile, down, keys, some).add_all(space);
    }
  }
}

}  // namespace gridcheck::detail::host
