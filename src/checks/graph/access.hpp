// Graphs and colourings, laid open.
#pragma once

#include <gridcheck/coloring.hpp>

#include "core/access.hpp"
#include "core/index.hpp"

namespace gridcheck::detail {

struct GraphSpec {
  Cells offsets;
  Cells neighbors;
  std::optional<Cells> ids;
  std::optional<Output<std::uint8_t>> mask;
  bool allows_loops;
  Index origin;  ///< The number of the first vertex, where there are no IDs.
};

struct ColoringSpec {
  GraphSpec graph;
  Cells colors;
  std::optional<Cells> column_ids;
  std::optional<Literal> uncolored;
  std::optional<Output<std::uint8_t>> mask;
  int distance;
  bool partial;
};

template <>
struct Access::To<Graph> {
  static GraphSpec spec(const Graph& g) {
    return {
        g.offsets_,      g.neighbors_, only_if(g.has_ids_, g.ids_), only_if(g.has_mask_, g.mask_),
        g.allows_loops_, g.origin_};
  }
  static ColoringSpec spec(const Coloring& c) {
    return {spec(c.graph_),
            c.colors_,
            only_if(c.partial_ && c.has_column_ids_, c.column_ids_),
            only_if(c.has_uncolored_, c.uncolored_),
            only_if(c.has_mask_, c.mask_),
            c.distance_,
            c.partial_};
  }
  static void number_from(Graph& graph, int origin) { graph.origin_ = origin; }
  static void number_from(Coloring& coloring, int origin) { number_from(coloring.graph_, origin); }
};
using GraphAccess = Access::To<Graph>;

}  // namespace gridcheck::detail
