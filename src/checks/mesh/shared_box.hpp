#pragma once

#include "checks/mesh/kernels.hpp"

namespace gridcheck::detail::mesh {

using counting::ordered;
using counting::real_of;

/// Around points that several threads add.
struct SharedBox {
  Minimum low[3];
  Maximum high[3];

  KOKKOS_FUNCTION static SharedBox of(const Vector& p) {
    return {{Minimum::of(ordered(p.x)), Minimum::of(ordered(p.y)), Minimum::of(ordered(p.z))},
            {Maximum::of(ordered(p.x)), Maximum::of(ordered(p.y)), Maximum::of(ordered(p.z))}};
  }
  KOKKOS_FUNCTION void add(const SharedBox& other, bool alone) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis].add(other.low[axis], alone);
      high[axis].add(other.high[axis], alone);
    }
  }
  KOKKOS_FUNCTION Box get() const {
    if (low[0].is_empty()) return {};
    return {{real_of(low[0].get()), real_of(low[1].get()), real_of(low[2].get())},
            {real_of(high[0].get()), real_of(high[1].get()), real_of(high[2].get())}};
  }
};

struct Bounding {
  Part part;
  SharedBox* box;
  bool alone;

  KOKKOS_FUNCTION void operator()(Index row, Sums& /*sums*/) const {
    if (row < part.nodes) box->add(SharedBox::of(part.coordinates[row]), alone);
  }
};

inline Box box_around(Work& work, const Flagged& rows) {
  static const std::string label = "gridcheck::mesh::box";
  Arena& small = work.context.small();
  const Arena::Frame frame(small);
  auto* const box = small.take_zeros<SharedBox>(1);
  for_flagged(small, label, rows, Bounding{work.part, box, works_alone(work.space())});
  return small.download(box, 1)->get();
}

}  // namespace gridcheck::detail::mesh
