/// \file
/// Is this a proper colouring of a distributed graph or matrix?
#pragma once

#include <mpi.h>

#include <cstdint>
#include <optional>

#include <gridcheck/graph.hpp>

namespace gridcheck {

/// A graph, and the borrowed colours of this rank's vertices. An edge counts whichever way it is
/// stored; loops and repeated edges are ignored. All violations are `too_many` in family 0, with a
/// colour as `value` and global IDs as `group` and `cells`. All ranks give the same modifiers, but
/// for marking().
class Coloring {
 public:
  /// At distance 1 each edge with equal colours is one violation: its cells are its two ends, and
  /// its group is the lower.
  Coloring(const Graph& graph, const Cells& colors)
      : graph_(graph), colors_(colors), column_ids_(colors) {}

  /// Vertices with this colour are blanks, and conflict with nothing. For unsigned colours, a
  /// negative number stands for what it converts to.
  [[nodiscard]] Coloring uncolored(Literal color) const {
    Coloring coloring = *this;
    coloring.uncolored_ = color;
    coloring.has_uncolored_ = true;
    return coloring;
  }

  /// 1 or 2. At distance 2 each vertex and its neighbours are a group, named after that vertex, and
  /// each colour that two or more of them have is one violation.
  ///
  /// So a pair with equal colours counts twice if they are neighbours, and once more for each
  /// neighbour that they share. A mask shows the vertices that share a colour, and not the one
  /// between them.
  [[nodiscard]] Coloring at_distance(int distance) const {
    Coloring coloring = *this;
    coloring.distance_ = distance;
    return coloring;
  }

  /// The graph is the pattern of a matrix, and the colours are those of this rank's columns, which
  /// need not be as many as its rows. Each row is a group of its columns, the diagonal included.
  /// The columns have the graph's IDs if it has any, and are else numbered consecutively by rank.
  [[nodiscard]] Coloring partial_distance_2() const {
    Coloring coloring = *this;
    coloring.distance_ = 2;
    coloring.partial_ = true;
    coloring.has_column_ids_ = false;
    return coloring;
  }

  /// The same with global IDs of the columns' own, one per colour.
  [[nodiscard]] Coloring partial_distance_2(const Cells& column_ids) const {
    Coloring coloring = partial_distance_2();
    coloring.column_ids_ = column_ids;
    coloring.has_column_ids_ = true;
    return coloring;
  }

  /// Each call sets `mask[i]` to 1 if this rank's vertex (or column) i takes part in any violation,
  /// listed or not, and else to 0. It is in the memory of the colours. Each rank may give one or
  /// not.
  [[nodiscard]] Coloring marking(const Output<std::uint8_t>& mask) const {
    Coloring coloring = *this;
    coloring.mask_ = mask;
    coloring.has_mask_ = true;
    return coloring;
  }

 private:
  friend struct detail::Access;
  Graph graph_;
  Cells colors_;
  Cells column_ids_;
  Literal uncolored_ = 0;
  Output<std::uint8_t> mask_{nullptr, 0};
  bool has_mask_ = false;
  bool has_column_ids_ = false;
  bool has_uncolored_ = false;
  int distance_ = 1;
  bool partial_ = false;
};

namespace detail {
GRIDCHECK_EXPORT Report validate(SpaceRef space, const Coloring& coloring, Ranks ranks,
                                 const Options& options);
GRIDCHECK_EXPORT KeptCheck* keep(SpaceRef space, const Coloring& coloring, Ranks ranks,
                                 const Options& options);
}  // namespace detail

/// Checks a colouring. Collective. A neighbour that no rank owns, or an ID that two vertices have,
/// is an Error.
///
/// Either all ranks or none have uint64_t colours, and likewise IDs. Only the colours of ghosts,
/// the neighbours that other ranks own, travel. The scratch memory is about, in bytes:
/// - up to 2 per row;
/// - 4 to 32 per ID of with_ids(), and 40 more during the setup if they need a directory;
/// - 100 per ghost;
/// - on the host, if the memory limit leaves room, up to 12 per entry and vertex, and 40 more per
///   entry that names a ghost;
/// - 100 per entry that names a ghost, during the setup at distance 2;
/// - 12 per entry that is a conflict at distance 1, or 4 per edge that is stored only one way at
///   distance 2, and then 8 per row.
///
/// If the memory limit is too low for the last two, the histogram works in passes instead, which is
/// much slower and allocates at each call of a Validator. If it is too low for the others, that is
/// an Error.
inline Report validate(const Coloring& coloring, MPI_Comm comm, const Options& options = {}) {
  return detail::validate({}, coloring, comm, options);
}

/// The same in this process. Needs no MPI.
inline Report validate_local(const Coloring& coloring, const Options& options = {}) {
  return detail::validate({}, coloring, std::nullopt, options);
}

}  // namespace gridcheck
