/// \file
/// Is this distributed graph undirected and simple, as partitioners demand?
#pragma once

#include <mpi.h>

#include <cstdint>
#include <optional>

#include <gridcheck/validate.hpp>

namespace gridcheck {

/// The CSR rows of the vertices that this rank owns, borrowed. Each array has one extent.
class Graph {
 public:
  /// Row r has the global IDs `neighbors[offsets[r]]` up to, not including,
  /// `neighbors[offsets[r + 1]]`. Vertices are numbered consecutively by rank, from 0.
  Graph(const Cells& offsets, const Cells& neighbors)
      : offsets_(offsets), neighbors_(neighbors), ids_(offsets) {}

  /// The same with any global IDs, one per row.
  [[nodiscard]] Graph with_ids(const Cells& ids) const {
    Graph graph = *this;
    graph.ids_ = ids;
    graph.has_ids_ = true;
    return graph;
  }

  /// For validate(graph): a vertex may be its own neighbour, as in the pattern of a matrix.
  [[nodiscard]] Graph allowing_loops() const {
    Graph graph = *this;
    graph.allows_loops_ = true;
    return graph;
  }

  /// For validate(graph): each call sets `mask[r]` to 1 if row r has an entry that takes part in
  /// any violation, and else to 0. It is in the memory of the graph. Each rank may give one or not.
  /// In a Coloring, which has its own marking(), it is an Error.
  [[nodiscard]] Graph marking(const Output<std::uint8_t>& mask) const {
    Graph graph = *this;
    graph.mask_ = mask;
    graph.has_mask_ = true;
    return graph;
  }

 private:
  friend struct detail::Access;
  Cells offsets_;
  Cells neighbors_;
  Cells ids_;
  Output<std::uint8_t> mask_{nullptr, 0};
  bool has_ids_ = false;
  bool has_mask_ = false;
  bool allows_loops_ = false;
  int origin_ = 0;  ///< 1 for Fortran.
};

namespace detail {
GRIDCHECK_EXPORT Report validate(SpaceRef space, const Graph& graph, Ranks ranks,
                                 const Options& options);
GRIDCHECK_EXPORT KeptCheck* keep(SpaceRef space, const Graph& graph, Ranks ranks,
                                 const Options& options);
}  // namespace detail

/// With the key (u, v), reports a pair that is stored twice or more as `too_many`, one whose
/// reverse is missing as `too_few`, and an entry that is a loop or names no vertex as
/// `out_of_range`. The `places` are entries of the neighbours. An ID that two vertices have is an
/// Error. Collective.
///
/// On the host, a rank's own edges take about 12 bytes per entry, or 4 if the graph is valid and
/// its rows are sorted. The others cost what a comparison of IDs of two words does.
inline Report validate(const Graph& graph, MPI_Comm comm, const Options& options = {}) {
  return detail::validate({}, graph, comm, options);
}

/// The same in this process. Needs no MPI.
inline Report validate_local(const Graph& graph, const Options& options = {}) {
  return detail::validate({}, graph, std::nullopt, options);
}

}  // namespace gridcheck
