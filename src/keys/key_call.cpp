#include "keys/key_call.hpp"

#include <map>
#include <set>
#include <utility>

#include "driver/listing.hpp"
#include "grid/screens/host/kernels.hpp"

namespace gridcheck::detail {

KeyCall::KeyCall(SpaceRef given, Ranks ranks, const Options& chosen, Operation operation,
                 Same arguments, int distributors, FunctionRef<KeyRankInfo()> check)
    : options(chosen),
      comm(ranks, Comm::Use::borrow),
      collector(0, &violations, &blanks, chosen.max_violations) {
  KeyRankInfo mine;
  std::vector<KeyRankInfo> infos;
  comm.agree(
      [&] {
        mine = check();
        space.emplace(given, mine.on_device);
        host::kernels();  // It may throw, and must do so before the ranks go ahead.
        choose_transport(*space, comm, options);
        mine.limit = options.memory_limit;
        mine.threads = space->threads();
        infos.resize(comm.size());
      },
      {same_operation(operation), arguments, same_options(options)});
  comm.gather(mine, infos.data());
  comm.agree([&] {
    for (const KeyRankInfo& info : infos) {
      if (info.on_device != infos[0].on_device)
        throw Error("some ranks' arrays are on the device, and others' not");
    }
    plan.emplace(std::move(infos), distributors);
    allocate();
  });
}

void KeyCall::allocate() {
  small.emplace(*space, KeyPlan::small_bytes);
  distributor.emplace(*space, comm, plan->batch());
}

void KeyCall::without_memory(FunctionRef<void()> call) {
  small.reset();
  distributor.reset();
  call();
  comm.agree([&] { allocate(); });
}

void KeyCall::make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key) {
  comm.agree([&] { table.emplace(*small, lesser(slots, bytes / KeyPlan::slot_bytes), key); });
}

bool KeyCall::fill(KeyTable& table, const RecordSource& source, const Filter& filter) {
  table.clear();
  return distributor->deliver(
      source, [&](const Record* records, Index count) { return table.add(records, count); },
      filter);
}

Index KeyCall::enter_repeats(const KeyTable& table) {
  Index surplus = 0;
  distributor->read(table.records(2), [&](const Record& record) {
    collector.add_violations(0, 1);
    collector.offer({Kind::too_many, 0, record.group, record.value, record.count});
    surplus += record.count - 1;
  });
  return surplus;
}

std::vector<Violation> KeyCall::list(FunctionRef<RecordSource(std::vector<Violation>&)> locate,
                                     Index first_cell) {
  Index totals[] = {violations, blanks};
  comm.sum(totals, 2);
  violations = totals[0];
  blanks = totals[1];

  return list_violations(comm, collector, violations, options, [&](auto& listed, auto& found) {
    const RecordSource source = locate(listed);
    std::map<std::pair<Index, Index>, std::pair<Index, std::set<Index>>> wanted;
    for (std::size_t number = 0; number < listed.size(); ++number) {
      const Violation& violation = listed[number];
      if (violation.kind != Kind::too_many || !violation.cells.empty()) continue;
      wanted[{violation.group, violation.value}].first = static_cast<Index>(number);
    }
    if (wanted.empty() || options.max_cells == 0) return;
    distributor->read(source, [&](const Record& record) {
      const auto entry = wanted.find({record.group, record.value});
      if (entry == wanted.end()) return;
      std::set<Index>& cells = entry->second.second;
      if (cells.size() == options.max_cells && record.cell >= *cells.rbegin()) return;
      cells.insert(record.cell);
      if (cells.size() > options.max_cells) cells.erase(std::prev(cells.end()));
    });
    for (const auto& [key, entry] : wanted) {
      for (const Index cell : entry.second) found.push_back({entry.first, first_cell + cell});
    }
  });
}

}  // namespace gridcheck::detail
