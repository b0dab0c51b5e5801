#include "driver/report_builder.hpp"

#include <algorithm>

#include "comm/merge_sorted.hpp"
#include "core/access.hpp"

namespace gridcheck::detail {

namespace {

using Tuple = Comm::Tuple;

Index at_most(Index count, std::uint64_t limit) {
  return static_cast<Index>(std::min<std::uint64_t>(count, limit));
}

}  // namespace

Report build_report(const Context& context, ViolationCollector& collector, Locate locate,
                    Label label) {
  const Phase phase("gridcheck::report");
  const Comm& comm = context.comm();
  const Options& options = context.options;
  const auto [total, blanks, unused] = comm.totals(collector.violations(), collector.blanks());
  const Index listed = at_most(total, options.max_violations);
  if (listed == 0) return Access::report(blanks, total, {});

  // Memory is reserved where a failure reaches all ranks, and only filled in between.
  std::vector<Entry> entries;
  std::shared_ptr<Labels> labels;
  context.agree([&] {
    entries.reserve(listed);
    labels = std::make_shared<Labels>();
  });
  merge_sorted(
      comm, collector.take_entries(), listed, [](const Tuple&) { return true; },
      [&](const Tuple& tuple) { entries.push_back(Entry::from(tuple)); });

  std::vector<Violation> violations;
  std::vector<Tuple> mine;
  Index missing = 0;
  const auto quota = [&](const Violation& v) { return at_most(v.count, options.max_cells); };
  context.agree([&] {
    for (const Entry& entry : entries) {
      labels->unsigned_values.push_back(entry.is_unsigned);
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
  context.agree([&] { label(violations, *labels); });
  return Access::report(blanks, total, std::move(violations), std::move(labels));
}

}  // namespace gridcheck::detail
