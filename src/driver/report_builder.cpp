#include "driver/report_builder.hpp"

#include <numeric>

#include "core/access.hpp"

namespace gridcheck::detail {

GlobalCounts add_up(const Context& context, const Collector& collector,
                    const std::array<Index, 2>& open) {
  GlobalCounts all{collector.counts, open};
  all.counts.violations =
      std::accumulate(all.counts.kinds.begin(), all.counts.kinds.end(), Index{0});
  context.comm().add_up(all);
  return all;
}

Report build_report(const Context& context, Collector& collector,
                    const std::shared_ptr<const Description>& description,
                    FunctionRef<void(const SortedRows&, Listing&)> describe,
                    const std::optional<Counts>& known) {
  const Phase phase("gridcheck::report");
  const Counts counts = known ? *known : add_up(context, collector).counts;
  const Index listed = capped(counts.violations, context.options.max_violations);
  if (listed == 0) return Access::report(counts, description);

  // Memory is reserved where a failure reaches all ranks, and only filled in between.
  const int width = collector.width();
  std::vector<Index> mine;
  std::vector<Index> lowest;
  Listing listing;
  context.agree([&] {
    mine = collector.sorted_rows();
    lowest.reserve(listed * width);
    listing.violations.resize(listed);
    listing.details.resize(listed);
  });
  merge_sorted(
      context.comm(), {mine.data(), static_cast<Index>(mine.size()) / width, width}, listed,
      [](const Index*) { return true; },
      [&](const Index* row) { lowest.insert(lowest.end(), row, row + width); });
  listing.violations.resize(lowest.size() / width);
  describe({lowest.data(), static_cast<Index>(listing.violations.size()), width}, listing);
  return Access::report(counts, description, std::move(listing));
}

void merge_cells(const Comm& comm, const FoundCells& mine, std::vector<Violation>& listed,
                 FunctionRef<Index(Index)> quota) {
  Index missing = 0;
  comm.agree([&] {
    for (Index i = 0; i < static_cast<Index>(listed.size()); ++i) {
      std::vector<Index>& cells = listed[i].cells;
      cells.resize(capped(quota(i), cells.size()));
      cells.reserve(quota(i));
      missing += quota(i) - static_cast<Index>(cells.size());
    }
  });
  merge_sorted(
      comm, {reinterpret_cast<const Index*>(mine.data()), static_cast<Index>(mine.size()), 2},
      missing,
      [&](const Index* found) {
        // Several ranks may know of one cell.
        const auto& cells = listed[found[0]].cells;
        return static_cast<Index>(cells.size()) < quota(found[0]) &&
               (cells.empty() || cells.back() < found[1]);
      },
      [&](const Index* found) { listed[found[0]].cells.push_back(found[1]); });
}

void describe_entries(const Context& context, const SortedRows& rows, Listing& listing,
                      Locate locate, bool is_collective) {
  std::vector<Violation>& listed = listing.violations;
  FoundCells mine;
  context.attempt([&] {
    for (Index i = 0; i < rows.count; ++i) {
      const auto [kind, family, place, value, count, is_unsigned] =
          *reinterpret_cast<const std::array<Index, Entry::width>*>(rows[i]);
      listed[i] = {static_cast<Kind>(kind),
                   static_cast<int>(family),
                   family < 0 ? -1 : place,
                   value,
                   count,
                   {}};
      if (family < 0) listed[i].cells = {place};
      listing.details[i].huge_words = static_cast<std::uint32_t>(is_unsigned);
    }
    if (!is_collective) locate(listed, mine);
  });
  if (is_collective) {
    context.agree([] {});
    locate(listed, mine);
  }
  merge_cells(context.comm(), mine, listed,
              [&](Index i) { return capped(listed[i].count, context.options.max_cells); });
}

}  // namespace gridcheck::detail
