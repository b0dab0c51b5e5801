#include "validate/listing.hpp"

#include <algorithm>

#include "comm/merge_sorted.hpp"
#include "histogram/cells.hpp"

namespace gridcheck::detail {

namespace {

using Record = Comm::Record;

Index at_most(Index count, std::uint64_t limit) {
  return static_cast<Index>(std::min<std::uint64_t>(count, limit));
}

/// Adds a record {number, cell} for each of the violation's lowest cells that this rank has.
void find_my_cells(Workshop& shop, const Held& held, const Violation& violation, Index number,
                   Index most, std::vector<Record>& found) {
  if (most == 0 || shop.plan.share.empty()) return;
  const Scratch::Frame frame(shop.scratch);
  const Members members =
      shop.members_of(shop.groups(violation.family), violation.group, shop.plan.share);
  Match match;
  if (violation.kind != Kind::wrong_sum) {
    match = {Match::What::code, held.cells.alphabet.code({violation.value})};
  }
  find_cells(shop.scratch, shop.plan.memory.table, members, held, match, most, [&](const Hit& hit) {
    found.push_back({number, hit.cell});
    return true;
  });
}

}  // namespace

std::vector<Violation> list_violations(Workshop& shop, const Comm& comm, const Held& held,
                                       Ledger& ledger, Index total, const Options& options) {
  const Index listed = at_most(total, options.max_violations);
  if (listed == 0) return {};

  // Memory is reserved where a failure reaches all ranks, and only filled in between.
  std::vector<Entry> entries;
  comm.agree([&] {
    if (ledger.failed()) throw Error("out of memory for the violations: lower max_violations");
    entries.reserve(listed);
  });
  merge_sorted(
      comm, ledger.take_entries(), listed, [](const Record&) { return true; },
      [&](const Record& record) { entries.push_back(Entry::from(record)); });

  std::vector<Violation> violations;
  std::vector<Record> mine;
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
      if (of_cell) {
        violation.cells.assign(quota(violation), entry.place);
        continue;
      }
      violation.cells.reserve(quota(violation));
      missing += quota(violation);
      find_my_cells(shop, held, violation, static_cast<Index>(violations.size()) - 1,
                    quota(violation), mine);
    }
  });
  merge_sorted(
      comm, mine, missing,
      [&](const Record& record) {
        const Violation& violation = violations[record[0]];
        return static_cast<Index>(violation.cells.size()) < quota(violation);
      },
      [&](const Record& record) { violations[record[0]].cells.push_back(record[1]); });
  return violations;
}

}  // namespace gridcheck::detail
