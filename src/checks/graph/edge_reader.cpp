#include "checks/graph/edge_reader.hpp"

#include "counting/scan.hpp"

namespace gridcheck::detail {

using namespace counting;

namespace {

struct SettingBits {
  const Word* copies;
  int width;
  std::uint32_t* bits;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Index entry = copies[i * width];
    Kokkos::atomic_fetch_or(&bits[entry / 32], 1U << entry % 32);
  }
};

struct MarkingRows {
  EdgeReader edges;
  const Word* copies;
  int width;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Index item = copies[i * width];
    const Index row = edges.listed.words != nullptr ? edges.listed[item][1]
                                                    : GraphReader(edges.part).row_of(item);
    store_shared(edges.part.mask + row, std::uint8_t{1});
  }
};

}  // namespace

template class counting::SourceOf<EdgeReader>;

void set_entry_bits(const Space& space, const Word* copies, Index count, int width,
                    std::uint32_t* bits) {
  static const std::string label = "gridcheck::graph::unowned";
  for_rows(space, label, count, SettingBits{copies, width, bits});
}

void mark_rows(const Space& space, const EdgeReader& edges, const Word* copies, Index count,
               int width) {
  static const std::string label = "gridcheck::graph::mark";
  if (edges.part.mask == nullptr) return;
  for_rows(space, label, count, MarkingRows{edges, copies, width});
}

}  // namespace gridcheck::detail
