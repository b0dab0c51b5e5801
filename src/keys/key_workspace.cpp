#include "keys/key_workspace.hpp"

#include <map>
#include <set>
#include <utility>

namespace gridcheck::detail {

KeyWorkspace::KeyWorkspace(const Context& context, KeyRankInfo mine, std::vector<KeyRankInfo> infos,
                           int streams, ViolationCollector& violations)
    : options(context.options), comm(context.comm()), collector(violations), context_(context) {
  mine.limit = options.memory_limit;
  mine.threads = space().threads();
  comm.gather(mine, infos.data());
  comm.agree([&] {
    for (const KeyRankInfo& info : infos) {
      if (info.on_device != infos[0].on_device)
        throw Error("some ranks' arrays are on the device, and others' not");
    }
    plan.emplace(std::move(infos), streams);
    small.emplace(space(), KeyPlan::small_bytes);
    stream.emplace(space(), comm, plan->batch());
  });
}

void KeyWorkspace::make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key) {
  comm.agree([&] { table.emplace(*small, lesser(slots, bytes / KeyPlan::slot_bytes), key); });
}

bool KeyWorkspace::fill(KeyTable& table, FunctionRef<RecordSource()> source, const Filter& filter) {
  comm.attempt([&] { table.clear(); });
  return stream->deliver(
      source, [&](const Record* records, Index count) { return table.add(records, count); },
      filter);
}

Index KeyWorkspace::enter_repeats(const KeyTable& table) {
  Index surplus = 0;
  comm.attempt([&] {
    stream->read(table.records(2), [&](const Record& record) {
      collector.add_violations(0, 1);
      collector.offer({Kind::too_many, 0, record.group, record.value, record.count});
      surplus += record.count - 1;
    });
  });
  return surplus;
}

void KeyWorkspace::locate(const RecordSource& source, Index first_cell,
                          const std::vector<Violation>& listed, std::vector<Comm::Tuple>& found) {
  std::map<std::pair<Index, Index>, std::pair<Index, std::set<Index>>> wanted;
  for (std::size_t number = 0; number < listed.size(); ++number) {
    const Violation& violation = listed[number];
    if (violation.kind != Kind::too_many) continue;
    wanted[{violation.group, violation.value}].first = static_cast<Index>(number);
  }
  if (wanted.empty() || options.max_cells == 0) return;
  stream->read(source, [&](const Record& record) {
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
}

}  // namespace gridcheck::detail
