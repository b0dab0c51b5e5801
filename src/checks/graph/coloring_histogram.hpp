#pragma once

#include <optional>
#include <vector>

#include "checks/graph/graph_part.hpp"
#include "counting/exchange.hpp"
#include "driver/context.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

/// A colouring's violations as queries to the counting engine. It works in any memory, and with
/// Engine::histogram it is the definition.
class ColoringHistogram {
 public:
  /// Counts and marks. Collective.
  ColoringHistogram(const Context& context, const GraphPart& graph, Collector& collector);

  /// At distance 2, finds the count of each listed violation, and what a Locate must. Collective.
  void count_members(std::vector<Violation>& listed, FoundCells& cells);

 private:
  void count_edges(Collector& collector);
  void count_groups(Collector& collector);

  const GraphPart& graph_;
  counting::KeyWorkspace workspace_;
  std::optional<counting::KeyExchange> exchange_;
};

}  // namespace gridcheck::detail
