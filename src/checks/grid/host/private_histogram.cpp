// Few boxes with few values, such as the parts of a partition: each thread reads its cells in the
// order of memory, and counts them in a table of its own.
#include <algorithm>
#include <atomic>
#include <cassert>

#include "checks/grid/host/blocks.hpp"
#include "checks/grid/host/kernels.hpp"
#include "checks/grid/plan/sizes.hpp"

namespace gridcheck::detail::host {

namespace {

template <class Code>
class Adder {
 public:
  Adder(const Groups& family, const PrivateHistogramSizes& sizes, bool column_major,
        std::byte* memory)
      : family_(family),
        column_major_(column_major),
        rows_(reinterpret_cast<std::uint32_t*>(memory)),
        codes_(reinterpret_cast<Code*>(rows_ + sizes.chunk)),
        counts_(reinterpret_cast<Index*>(rows_ + 2 * sizes.chunk)) {}

  void add(const Tile& tile, const Region& chunk) {
    const Index count = chunk.size();
    const Code* const codes = codes_;
    decode(tile, chunk, codes_, dense_strides(chunk.extent, column_major_));
    const Region boxes = boxes_touching(chunk, family_.shape);
    Index* const counts = counts_ + family_.number(boxes.offset) * (family_.values + 2);
    if (boxes.size() > 1) {
      find_rows(chunk, boxes);
      const std::uint32_t* const rows = rows_;
#pragma GCC unroll 4
      for (Index i = 0; i < count; ++i) ++counts[rows[i] + codes[i]];
    } else if (family_.values <= 8) {
      // Increments of so few counters would wait for each other.
      vectorized([=, stray = static_cast<Code>(family_.values + 1)](auto) {
        for (Code code = 0; code <= stray; ++code)
          counts[code] += count_where<Code>(count, [=](Index i) { return codes[i] == code; });
      });
    } else {
#pragma GCC unroll 4
      for (Index i = 0; i < count; ++i) ++counts[codes[i]];
    }
  }

 private:
  /// Where the counters of each cell's box are, from those of the first box.
  void find_rows(const Region& chunk, const Region& boxes) {
    Region form = chunk - cells_of(boxes, family_.shape).offset;
    for (int axis = 0; axis < axes; ++axis) form.offset[axis] *= boxes.extent[axis] > 1 ? 1 : 0;
    if (form == form_) return;
    form_ = form;
    const Point stride = dense_strides(family_.lattice);
    rows_[0] = 0;
    for (Index n = 0, done = 1; n < axes; ++n) {
      const int axis = nth_axis(static_cast<int>(n), column_major_);
      Index row = 0;
      for (Index i = 1, within = form.offset[axis]; i < form.extent[axis]; ++i) {
        if (++within == family_.shape[axis]) {
          within = 0;
          row += stride[axis] * (family_.values + 2);
        }
        for (Index k = 0; k < done; ++k)
          rows_[i * done + k] = static_cast<std::uint32_t>(rows_[k] + row);
      }
      done *= form.extent[axis];
    }
  }

  const Groups& family_;
  bool column_major_;
  std::uint32_t* rows_;
  Code* codes_;
  Index* counts_;
  Region form_;
};

}  // namespace

bool add_to_histogram(Workspace& workspace, int family, const CountTable& table) {
  static const std::string label = "gridcheck::boxes::private_histogram";
  const Groups& boxes = workspace.grid.family(family);
  const PrivateHistogramSizes sizes{boxes.per_board(), boxes.values};
  const bool column_major = workspace.request.column_major;
  const Index fitting = (workspace.plan.memory.kernels - sizes.shared()) / sizes.per_worker();
  const auto workers =
      static_cast<int>(lesser(fitting, workers_for(workspace.space(), workspace.plan.cells)));
  assert(workers > 0 && table.rows == sizes.groups && table.width == sizes.values);
  const Arena::Frame frame(workspace.arena);
  auto* const memory = workspace.arena.take_zeros<std::byte>(workers * sizes.per_worker());

  const std::vector<MaskedTile>& tiles = workspace.cells.own().tiles;
  const auto region_of = [&](Index i) { return tiles[i].region; };
  const auto shape_of = [&](const Region& region) {
    return contiguous_shape(region.extent, sizes.chunk, column_major);
  };
  BlockQueue queue(static_cast<Index>(tiles.size()), region_of, shape_of, column_major, workers);
  queue.share(workspace.space(), label, [&](int worker) {
    const auto add_as = [&](auto code) {
      Adder<decltype(code)> adder(boxes, sizes, column_major, memory + worker * sizes.per_worker());
      queue.drain([&](Index i, const Region& chunk) { adder.add(tiles[i], chunk); });
    };
    code_bytes(boxes.values) == 1 ? add_as(std::uint8_t{}) : add_as(std::uint32_t{});
  });

  Index others = 0;
  for (Index worker = 0; worker < workers; ++worker) {
    const auto* counts =
        reinterpret_cast<const Index*>(memory + worker * sizes.per_worker() + 8 * sizes.chunk);
    for (Index row = 0; row < table.rows; ++row, counts += table.width + 2) {
      Index filled = counts[table.width + 1];
      others += counts[0] + filled;
      for (Index column = 0; column < table.width; ++column) {
        table.counts[row * table.width + column] += counts[column + 1];
        filled += counts[column + 1];
      }
      table.filled[row] += filled;
    }
  }
  return others == 0;
}

}  // namespace gridcheck::detail::host
