#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "checks/graph/graph_part.hpp"
#include "driver/context.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

/// Counts the violations of each row's group exactly, where the row is. The graph must have its
/// ghosts and back edges. Nothing here communicates.
class GroupCounter {
 public:
  /// Throws LimitTooLow.
  GroupCounter(const Context& context, const GraphPart& graph);

  /// Also marks, at distance 2. Allocates nothing on a valid colouring.
  void count(const GraphPart& graph, const Options& options, Collector& collector);

  /// A Locate, at distance 2.
  void locate(const std::vector<Violation>& listed, FoundCells& found) const;

  /// A vertex in a group, by the keys of its colour and its ID.
  using Member = std::pair<std::int64_t, std::int64_t>;

 private:
  std::vector<std::pair<std::int64_t, Index>> lowest_wrong_rows(const GraphPart& graph,
                                                                std::uint64_t most);
  void list(const GraphPart& graph, Index row, std::int64_t group, const Options& options,
            Collector& collector);

  const Context& context_;
  Index longest_ = 0;            ///< No group has more members.
  Buffer<std::uint8_t> states_;  ///< Of the rows.
  Buffer<Index> tables_;         ///< For the groups that are too long for a thread's own memory.
  Buffer<Index> listing_;
  std::vector<Member> members_;
  std::vector<std::pair<Member, std::int64_t>> cells_;  ///< By group and colour, ascending.
};

}  // namespace gridcheck::detail
