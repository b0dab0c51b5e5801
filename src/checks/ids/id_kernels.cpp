#include "checks/ids/id_kernels.hpp"

#include "core/prefetch.hpp"
#include "counting/load_ahead.hpp"
#include "counting/scan.hpp"

namespace gridcheck::detail {

using namespace counting;

template class counting::SourceOf<RangeReader>;

namespace {

KOKKOS_INLINE_FUNCTION Word value_of(const FieldRows& field, Index row, Index component) {
  const Column& first = field.first;
  const Index i = row * first.stride + component * field.component_stride;
  if (field.tolerance.is_real) {
    return ordered(first.type == CellType::i64 ? static_cast<const double*>(first.data)[i]
                                               : static_cast<const float*>(first.data)[i]);
  }
  return load(first.data, first.type, i).bits ^ (first.type == CellType::u64 ? INT64_MIN : 0);
}

struct WideningByField {
  FieldRows field;
  const Word* copies;
  Word* extremes;
  int ends;
  bool alone;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Word* const copy = copies + copy_words * i;
    const Tolerance& tolerance = field.tolerance;
    Word* pair = extremes + ends * copy[1] * tolerance.pairs();
    for (Index k = 0; k < tolerance.components; ++k) {
      const Word value = value_of(field, copy[0], k);
      for (int view = 0; view < tolerance.views; ++view, pair += ends)
        note_value(pair, ends, tolerance.view(value, k, view), alone);
    }
  }
};

struct MarkingDiffering {
  const Word* copies;
  const std::uint8_t* differs;
  std::uint8_t* mask;

  KOKKOS_FUNCTION void operator()(Index i) const {
    mask[copies[copy_words * i]] = differs[copies[copy_words * i + 1]];
  }
};

}  // namespace

void widen_by_field(const KeyWorkspace& workspace, const FieldRows& field, const Word* copies,
                    Index count, Word* extremes, int ends) {
  static const std::string label = "gridcheck::ids::field";
  const Space& space = workspace.space();
  for (Index i = 0; i < count && ends == 2 && !space.on_device(); ++i)
    prefetch(extremes, 2 * copies[copy_words * i + 1] * field.tolerance.pairs());
  const WideningByField kernel{field, copies, extremes, ends, workspace.works_alone()};
  if (space.on_device() || field.tolerance.pairs() > 1)
    return for_rows(space, label, count, kernel);
  load_ahead(
      count, [=](Index i) { return value_of(field, copies[copy_words * i], 0); },
      [=](Index i, Word value) {
        note_value(extremes + ends * copies[copy_words * i + 1], ends, value, kernel.alone);
      });
}

void mark_differing(const Space& space, const Word* copies, Index count,
                    const std::uint8_t* differs, std::uint8_t* mask) {
  static const std::string label = "gridcheck::ids::mark";
  for_rows(space, label, count, MarkingDiffering{copies, differs, mask});
}

}  // namespace gridcheck::detail
