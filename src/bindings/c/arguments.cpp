#include "bindings/c/arguments.hpp"

#include <algorithm>

namespace gridcheck::detail::c {
namespace {

std::vector<std::int64_t> vector_of(const gridcheck_list& list, const char* name) {
  if (list.size < 0 || list.size > std::int64_t{1} << 40)
    fail("{} has a size of {}", name, list.size);
  if (list.size == 0) return {};
  return {&required(list.data, name), list.data + list.size};
}

template <class T>
Cells typed(const void* data, const Indices& extents, const Indices& strides, const char* name) {
  if (reinterpret_cast<std::uintptr_t>(data) % alignof(T) != 0)
    fail("{} is not aligned for its type", name);
  return {static_cast<const T*>(data), extents, strides};
}

bool is_given(const gridcheck_array& array) { return array.type != 0 || array.data != nullptr; }

Literal number_for(const gridcheck_array& array, std::int64_t number) {
  return array.type == GRIDCHECK_UINT64 ? Literal(static_cast<std::uint64_t>(number))
                                        : Literal(number);
}

Family groups_of(const gridcheck_family& family) {
  switch (family.type) {
    case GRIDCHECK_ROWS:
      return rows();
    case GRIDCHECK_COLUMNS:
      return columns();
    case GRIDCHECK_LINES:
      return lines(family.axis);
    case GRIDCHECK_BOXES:
      return boxes(indices_of(family.shape.data, family.shape.size, "shape"));
    case GRIDCHECK_DIAGONALS:
      return diagonals();
    case GRIDCHECK_REGIONS:
      return regions(vector_of(family.labels, "labels"));
    case GRIDCHECK_GROUPS:
      return groups(vector_of(family.offsets, "offsets"), vector_of(family.members, "members"));
    default:
      fail("the family has the unknown type {}", family.type);
  }
}

}  // namespace

Cells cells_of(const gridcheck_array& array, const char* name) {
  using Maker = Cells (*)(const void*, const Indices&, const Indices&, const char*);
  constexpr Maker makers[] = {typed<std::int8_t>,   typed<std::int16_t>, typed<std::int32_t>,
                              typed<std::int64_t>,  typed<std::uint8_t>, typed<std::uint16_t>,
                              typed<std::uint32_t>, typed<std::uint64_t>};
  if (array.type < GRIDCHECK_INT8 || array.type > GRIDCHECK_UINT64)
    fail("{} has the unknown type {}", name, array.type);
  const Indices extents = indices_of(array.extents, array.axes, name);
  std::int64_t strides[Indices::capacity];
  std::copy_n(array.strides, array.axes, strides);
  if (std::count(strides, strides + array.axes, 0) == array.axes) {
    std::uint64_t step = 1;  // It wraps only for extents that the call refuses.
    for (int axis = array.axes; axis-- > 0; step *= static_cast<std::uint64_t>(extents[axis]))
      strides[axis] = static_cast<std::int64_t>(step);
  }
  return makers[array.type - GRIDCHECK_INT8](array.data, extents,
                                             indices_of(strides, array.axes, name), name);
}

Indices indices_of(const std::int64_t* numbers, std::int64_t count, const char* name) {
  if (count < 1 || count > static_cast<std::int64_t>(Indices::capacity))
    fail("{} has {} axes", name, count);
  Indices indices;
  for (std::int64_t i = 0; i < count; ++i) indices.push_back((&required(numbers, name))[i]);
  return indices;
}

Family family_of(const gridcheck_family& family) {
  Family made = groups_of(family);
  if (family.has_bounds != 0) {
    made = made.between(family.at_least, family.at_most);
  } else if (family.at_least != 0 || family.at_most != 0) {
    fail("at_least and at_most need has_bounds");
  }
  if (family.sums.size != 0) made = made.sums(vector_of(family.sums, "sums"));
  return family.name != nullptr ? made.named(family.name) : made;
}

Board board_of(const gridcheck_board& board) {
  const Rules& rules = required(board.rules, "rules").rules;
  const auto axes = static_cast<std::int64_t>(rules.extents().size());
  Board made(rules, cells_of(board.cells, "cells"));
  if (board.block_offset != nullptr || board.block_extents != nullptr) {
    made = Board(rules, cells_of(board.cells, "cells"),
                 {indices_of(board.block_offset, axes, "block_offset"),
                  indices_of(board.block_extents, axes, "block_extents")});
  }
  return is_given(board.givens) ? made.with_givens(cells_of(board.givens, "givens")) : made;
}

Batch batch_of(const gridcheck_board& boards) {
  const Rules& rules = required(boards.rules, "rules").rules;
  if (boards.block_offset != nullptr || boards.block_extents != nullptr)
    fail("a batch has no block");
  const Batch made(rules, cells_of(boards.cells, "cells"));
  return is_given(boards.givens) ? made.with_givens(cells_of(boards.givens, "givens")) : made;
}

Results results_of(const gridcheck_results& results) {
  Results made;
  if (results.statuses != nullptr)
    made = Output<Status>(reinterpret_cast<Status*>(results.statuses), results.size);
  if (results.violation_counts != nullptr)
    made = made.with_violation_counts({results.violation_counts, results.size});
  if (results.blank_counts != nullptr)
    made = made.with_blank_counts({results.blank_counts, results.size});
  return made;
}

Ids ids_of(const gridcheck_ids& ids) {
  Ids made(cells_of(ids.ids, "ids"));
  if (ids.ignored != nullptr) made = made.ignoring(*ids.ignored);
  if (ids.exactly == nullptr) return made;
  // The empty range 0..-1 stays empty.
  const bool is_empty = ids.exactly[0] == 0 && ids.exactly[1] == -1;
  return made.exactly(number_for(ids.ids, ids.exactly[0]),
                      is_empty ? -1 : number_for(ids.ids, ids.exactly[1]));
}

Coloring coloring_of(const gridcheck_coloring& c) {
  const Graph graph(cells_of(c.offsets, "offsets"), cells_of(c.neighbors, "neighbors"));
  Coloring made(is_given(c.ids) ? graph.with_ids(cells_of(c.ids, "ids")) : graph,
                cells_of(c.colors, "colors"));
  if (c.mask != nullptr || c.mask_size != 0) made = made.marking({c.mask, c.mask_size});
  if (c.uncolored != nullptr) made = made.uncolored(*c.uncolored);
  if (c.distance == GRIDCHECK_PARTIAL_DISTANCE_2) {
    return is_given(c.column_ids) ? made.partial_distance_2(cells_of(c.column_ids, "column_ids"))
                                  : made.partial_distance_2();
  }
  if (is_given(c.column_ids)) fail("column_ids are only for the partial distance 2");
  if (c.distance != 0 && c.distance != GRIDCHECK_DISTANCE_1 && c.distance != GRIDCHECK_DISTANCE_2)
    fail("the distance {} is unknown", c.distance);
  return made.at_distance(c.distance == GRIDCHECK_DISTANCE_2 ? 2 : 1);
}

Options options_of(const gridcheck_options& options) {
  Options made;
  if (options.memory_limit < 0) fail("memory_limit is negative");
  if (options.histogram_only != 0) made.engine = Engine::histogram;
  if (options.max_violations != 0)
    made.max_violations = std::max<std::int64_t>(0, options.max_violations);
  if (options.max_cells != 0) made.max_cells = std::max<std::int64_t>(0, options.max_cells);
  made.memory_limit = options.memory_limit;
  return made;
}

SolveOptions options_of(const gridcheck_solve_options& options) {
  if (options.schedule < GRIDCHECK_DYNAMIC || options.schedule > GRIDCHECK_SHUFFLE)
    fail("the schedule {} is unknown", options.schedule);
  return {options.time_limit, static_cast<Schedule>(options.schedule), options.seed,
          options.frontier};
}

}  // namespace gridcheck::detail::c
