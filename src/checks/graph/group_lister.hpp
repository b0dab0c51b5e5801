#pragma once

#include <utility>
#include <vector>

#include "checks/graph/graph_part.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

/// Lists the lowest violations of a colouring, from the rows whose groups have some.
class GroupLister {
 public:
  /// For groups of up to `longest` members. Throws LimitTooLow.
  GroupLister(const Context& context, Index rows, Index longest);

  void clear() { cells_.clear(); }

  /// `states` are on the host, and are 0 for the rows that are right.
  void list(const GraphPart& graph, const std::uint8_t* states, Collector& collector);

  /// A Locate, at distance 2.
  void locate(const std::vector<Violation>& listed, FoundCells& found) const;

 private:
  /// A vertex in a group, by the keys of its colour and its ID.
  using Member = std::pair<std::int64_t, std::int64_t>;

  std::vector<std::pair<std::int64_t, Index>> lowest_wrong_rows(const GraphPart& graph,
                                                                const std::uint8_t* states,
                                                                std::uint64_t most);
  void list_row(const GraphPart& graph, Index row, std::int64_t group, Collector& collector);

  const Context& context_;
  Buffer<Index> listing_;
  std::vector<Member> members_;
  std::vector<std::pair<Member, std::int64_t>> cells_;  ///< By group and colour, ascending.
};

}  // namespace gridcheck::detail
