#include "driver/listing.hpp"

#include <algorithm>

#include "comm/merge_sorted.hpp"

namespace gridcheck::detail {

namespace {

using Tuple = Comm::Tuple;

Index at_most(Index count, std::uint64_t limit) {
  return static_cast<Index>(std::min<std::uint64_t>(count, limit));
}

}  // namespace

std::vector<Violation> list_violations(const Comm& comm, ViolationCollector& collector, Index total,
                                       const Options& options, Locate locate) {
  const Index listed = at_most(total, options.max_violations);
  if (listed == 0) return {};

  // Memory is reserved where a failure reaches all ranks, and only filled in between.
  std::vector<Entry> entries;
  comm.agree([&] {
    if (collector.failed()) throw Error("out of memory for the violations: lower max_violations");
    entries.reserve(listed);
  });
  merge_sorted(
      comm, collector.take_entries(), listed, [](const Tuple&) { return true; },
      [&](const Tuple& tuple) { entries.push_back(Entry::from(tuple)); });

  std::vector<Violation> violations;
  std::vector<Tuple> mine;
  Index missing = 0;
  const auto quota = [&](const Violation& v) { return at_most(v.count, options.max_cells); };
  comm.agree([&] {
    for (const Entry& entry : entries) {
      const bool of_cell = entry.family < 0;
      Violation& violation = violations.emplace_back(Violation{entry.kind,
                                                               static_cast<int>(entry.family),
                                                               of_cell ? -1 : entry.place,
                                                               entry.value,
                                                               entry.count,
                                                               {}});
      if (of_cell) violation.cells = {entry.place};
    }
    locate(violations, mine);
    for (Violation& violation : violations) {
      const auto known = lesser(quota(violation), static_cast<Index>(violation.cells.size()));
      violation.cells.resize(known);
      violation.cells.reserve(quota(violation));
      missing += quota(violation) - known;
    }
  });
  merge_sorted(
      comm, mine, missing,
      [&](const Tuple& tuple) {
        // Several ranks may know of one cell.
        const Violation& violation = violations[tuple[0]];
        return static_cast<Index>(violation.cells.size()) < quota(violation) &&
               (violation.cells.empty() || violation.cells.back() < tuple[1]);
      },
      [&](const Tuple& tuple) { violations[tuple[0]].cells.push_back(tuple[1]); });
  return violations;
}

}  // namespace gridcheck::detail
