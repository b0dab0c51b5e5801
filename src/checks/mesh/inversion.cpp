// Which elements are inverted, and which way is the right one.
#include "checks/mesh/shared_box.hpp"

namespace gridcheck::detail::mesh {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::mesh::inversion";
  return text;
}

/// How elements are looked at.
struct View {
  int normal_axis;
  double sign;     ///< Of a sound one.
  bool are_clean;  ///< No element is flagged as unknown, degenerate or inverted.
  bool is_trial;   ///< It comes before there are states, and only counts.
};

/// `IsPlain` for doubles, those of each node side by side.
template <Shape Is, bool IsPlain>
struct Judging {
  Part part;
  Block block;
  View view;

  KOKKOS_FUNCTION Vector at(int row) const {
    if (!IsPlain) return part.coordinates[row];
    const double* const numbers = static_cast<const double*>(part.coordinates.first.data) +
                                  row * part.coordinates.first.stride;
    return {numbers[0], numbers[1],
            Is >= Shape::tetrahedron || part.coordinates.components == 3 ? numbers[2] : 0};
  }

  KOKKOS_FUNCTION bool is_sound(Index element) const {
    if constexpr (Is == Shape::polygon) {
      const Index begin = block.begin(element);
      const Vector first = at(block.nodes[begin]);
      double area = 0;
      for (Index k = begin + 2, end = block.begin(element + 1); k < end; ++k)
        area += cross(at(block.nodes[k - 1]) - first, at(block.nodes[k]) - first)[view.normal_axis];
      return view.sign * area > 0;
    } else {
      const int* const nodes = block.nodes + element * block.width;
      int wrong = 0;
      for_determinants<double>([&](int k) { return at(nodes[k]); },
                               [&](double value) { wrong += value > 0 ? 0 : 1; });
      return wrong == 0;
    }
  }

  /// Visits one for each turn of the table. It is positive if that is right.
  template <class Real, class Corner, class Visit>
  KOKKOS_FUNCTION void for_determinants(const Corner& corner, const Visit& visit) const {
    constexpr ShapeTable table = table_of(Is);
    VectorOf<Real> corners[table.corners];
    GRIDCHECK_UNROLL
    for (int k = 0; k < table.corners; ++k) corners[k] = corner(k);
    GRIDCHECK_UNROLL
    for (int turn = 0; turn < table.turns; ++turn) {
      const auto from = corners[table.neighbor(turn, 0)];
      const auto normal =
          cross(corners[table.neighbor(turn, 1)] - from, corners[table.neighbor(turn, 2)] - from);
      if constexpr (Is < Shape::tetrahedron) {
        visit(view.sign * normal[view.normal_axis]);
      } else {
        visit(view.sign * dot(normal, corners[table.neighbor(turn, 3)] - from));
      }
    }
  }

  /// Goes on for as long as two elements in a row are sound, which share the host's registers.
  KOKKOS_FUNCTION Index skip_sound(Index element, [[maybe_unused]] Index end) const {
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__) && !defined(__SYCL_DEVICE_ONLY__)
    if constexpr (IsPlain) {
      using Pair = double __attribute__((vector_size(16)));
      for (const int* nodes = block.nodes + element * block.width; element + 1 < end;
           element += 2, nodes += 2 * block.width) {
        prefetch(nodes, entries_ahead);
        int wrong = 0;
        for_determinants<Pair>(
            [&](int k) {
              const Vector a = at(nodes[k]);
              const Vector b = at(nodes[block.width + k]);
              return VectorOf<Pair>{Pair{a.x, b.x}, Pair{a.y, b.y}, Pair{a.z, b.z}};
            },
            [&](Pair values) { wrong += values[0] > 0 && values[1] > 0 ? 0 : 1; });
        if (wrong != 0) break;
      }
    }
#endif
    return element;
  }

  KOKKOS_FUNCTION void operator()(Index element, Index end, Sums& sums) const {
    while ((element = view.are_clean ? skip_sound(element, end) : element) < end)
      judge(element++, sums);
  }

  KOKKOS_FUNCTION void judge(Index element, Sums& sums) const {
    if (view.are_clean && is_sound(element)) return;
    if (view.is_trial) {
      const Index begin = block.begin(element);
      if (!are_known(part, block.nodes + begin, block.begin(element + 1) - begin)) return;
    } else if ((part.state_of(block.first + element) & (state::unknown | state::degenerate)) != 0) {
      return;
    }
    const bool is_inverted = !is_sound(element);
    if (!view.is_trial) set_bit(part.state_of(block.first + element), state::inverted, is_inverted);
    sums[0] += is_inverted ? 1 : 0;
  }
};

Index count_inverted(Work& work, const Block& block, const View& view) {
  const Part& part = work.part;
  if (block.is_boundary || block.has_polyhedra() || (part.dimension == 2 && view.normal_axis < 0))
    return 0;
  const auto count = [&](const auto& judging) {
    return sum_spans<1>(work.context.small(), label(), block.count, judging)[0];
  };
  if (block.shape == Shape::polygon)
    return count(Judging<Shape::polygon, false>{part, block, view});
  return with_shape(block.shape, [&](auto shape) {
    constexpr Shape is = decltype(shape)::value;
    const bool is_plain = part.coordinates.is_real &&
                          part.coordinates.first.type == CellType::i64 &&
                          part.coordinates.stride == 1;
    return is_plain ? count(Judging<is, true>{part, block, view})
                    : count(Judging<is, false>{part, block, view});
  });
}

/// In the copy of the entries.
struct TurningWedges {
  int* nodes;
  int width;

  KOKKOS_FUNCTION void operator()(Index element) const {
    for (int* corner = nodes + element * width + 1; corner < nodes + element * width + 6;
         corner += 3) {
      const int next = corner[1];
      corner[1] = corner[0];
      corner[0] = next;
    }
  }
};

/// The axis along which no node of any rank differs from another, or -1. Collective.
int constant_axis(Work& work) {
  const Box box = work.comm.attempt([&] {
    return box_around(work, {nullptr, 0, divide_up(work.part.nodes, 8)});
  });
  Index ends[6];
  for (int axis = 0; axis < 3; ++axis) {
    ends[axis] = ordered(box.high[axis]);
    ends[3 + axis] = ordered(-box.low[axis]);
  }
  work.comm.vote(ends);
  int axis = 2;
  while (axis >= 0 && real_of(ends[axis]) != -real_of(ends[3 + axis])) --axis;
  return axis;
}

}  // namespace

void choose_windings(Work& work) {
  Question& question = work.question;
  const bool is_surface = question.dimension == 2;
  if (question.components == 2) question.normal_axis = 2;
  if (question.components == 0 ||
      !(is_surface ? question.majority.in_plane : question.majority.of_wedges))
    return;
  if (is_surface && question.components == 3) question.normal_axis = constant_axis(work);
  const auto votes = [&](const Block& block) { return is_surface || block.shape == Shape::wedge; };
  const Index against = work.comm.attempt([&] {
    Index lead = 0;
    for (const Block& block : work.given.blocks) {
      if (!votes(block)) continue;
      lead += count_inverted(work, block, {question.normal_axis, 1, false, true}) -
              count_inverted(work, block, {question.normal_axis, -1, false, true});
    }
    return lead;
  });
  if (work.comm.totals(against)[0] <= 0) return;
  question.is_turned = true;
  work.comm.attempt([&] {
    for (const Block& block : work.given.blocks) {
      if (block.shape == Shape::wedge)
        for_each_index(work.space(), label(), block.count,
                       TurningWedges{const_cast<int*>(block.nodes), block.width});
    }
  });
}

Index flag_inverted(Work& work) {
  const bool are_clean = work.totals[Kind::unknown_node] + work.totals[Kind::degenerate] +
                             work.totals[Kind::inverted] ==
                         0;
  const View view{work.question.normal_axis,
                  work.question.is_turned && work.part.dimension == 2 ? -1.0 : 1.0, are_clean,
                  false};
  Index inverted = 0;
  work.totals[Kind::inverted] = 1;  // In case of an Error.
  for (const Block& block : work.given.blocks) inverted += count_inverted(work, block, view);
  return inverted;
}

}  // namespace gridcheck::detail::mesh
