// Passes over cells as such, whatever their groups: counts, and copies as codes.
#include "core/pieces.hpp"
#include "grid/plan/sizes.hpp"
#include "grid/screens/host/code_reader.hpp"
#include "grid/screens/variants.hpp"

namespace gridcheck::detail::host {

namespace {

template <class Code>
Seen count_cells(const Kernels& kernels, const LocalBlock& block, const Region& region) {
  constexpr Index most = 1024;
  const CodeReader<Code> cells(kernels, block.cells);
  const CodeReader<Code> givens(kernels, block.has_givens ? block.givens : block.cells);
  const auto stray = static_cast<Code>(block.cells.alphabet.stray_code());
  const int axis = block.cells.fastest_axis(region.extent);
  Code codes[2 * most];
  Code given_codes[2 * most];
  Seen total;
  Index waiting = 0;
  const auto flush = [&] {
    total += kernels.of<Code>().count_cells(codes, block.has_givens ? given_codes : nullptr,
                                            waiting, stray);
    waiting = 0;
  };
  for_each_run(region, axis, most, [&](const Point& cell, Index count) {
    cells.read(cell, axis, count, codes + waiting);
    if (block.has_givens) givens.read(cell, axis, count, given_codes + waiting);
    waiting += count;
    if (waiting >= most) flush();
  });
  flush();
  return total;
}

template <class Code>
void copy(const Kernels& kernels, const Tile& from, const Region& region, const Tile& to) {
  const CodeReader<Code> reader(kernels, from);
  // Along the axis on which `to` is dense, even if the region is one cell wide there.
  const int axis = to.fastest_axis(to.region.extent);
  for_each_run(region, axis, region.extent[axis], [&](const Point& cell, Index count) {
    reader.read(cell, axis, count, reinterpret_cast<Code*>(const_cast<char*>(to.address(cell))));
  });
}

}  // namespace

void screen_cells(const Space& space, const LocalBlock& block, const Region& region, int axis,
                  Index count, Seen* slabs) {
  static const std::string label = "gridcheck::screen::cells";
  const Kernels& kernels = host::kernels();
  const auto look = code_bytes(block.cells.alphabet.size) == 2 ? count_cells<std::uint16_t>
                                                               : count_cells<std::uint32_t>;
  space.share(label, count, space.threads(), [&](int /*worker*/, Index begin, Index end) {
    for (Index k = begin; k < end; ++k)
      slabs[k] = look(kernels, block, slab(region, axis, count, k));
  });
}

void copy_codes(const Space& space, const Tile& from, const Region& region, const Tile& to) {
  static const std::string label = "gridcheck::copy_codes";
  const Kernels& kernels = host::kernels();
  const auto copy_part = size_of(to.type) == 2 ? copy<std::uint16_t> : copy<std::uint32_t>;
  const int axis = to.slowest_axis(region.extent);
  const int workers = region.size() < 65536 ? 1 : space.threads();
  space.share(label, region.extent[axis], workers, [&](int /*worker*/, Index begin, Index end) {
    const Index first = region.offset[axis];
    copy_part(kernels, from, region.along(axis, first + begin, first + end), to);
  });
}

}  // namespace gridcheck::detail::host
