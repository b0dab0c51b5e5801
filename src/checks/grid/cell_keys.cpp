#include "checks/grid/cell_keys.hpp"

#include "counting/key_index.hpp"
#include "counting/scan.hpp"

namespace gridcheck::detail {

template class counting::SourceOf<CellKeys>;

namespace {

struct MarkCopy {
  CellKeys keys;
  const counting::Word* copies;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Index item = copies[i * counting::copy_words];
    keys.for_each_run(item, item + 1,
                      [](Index, const MaskedTile* tile, const Point& cell, const Point&, Index,
                         Index) { tile->mark(cell); });
  }
};

struct MarkWrongSums {
  CellKeys keys;
  const std::uint8_t* states;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    keys.for_each_run(begin, end,
                      [&](Index, const MaskedTile* tile, Point cell, const Point& step,
                          Index length, Index group) {
                        if (tile == nullptr || (states[group] & CellKeys::has_wrong_sum) == 0)
                          return;
                        for (Index i = 0; i < length; ++i, cell = cell + step) tile->mark(cell);
                      });
  }
};

}  // namespace

void mark_copied_cells(const Space& space, const CellKeys& keys, const counting::Word* copies,
                       Index count) {
  static const std::string label = "gridcheck::marks::copies";
  counting::for_rows(space, label, count, MarkCopy{keys, copies});
}

void mark_wrong_sums(const Space& space, const CellKeys& keys, const std::uint8_t* states) {
  static const std::string label = "gridcheck::marks::sums";
  for_runs(space, label, 0, keys.items, MarkWrongSums{keys, states});
}

}  // namespace gridcheck::detail
