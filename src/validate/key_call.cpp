#include "validate/key_call.hpp"

#include <map>
#include <set>
#include <utility>

#include "screens/host/kernels.hpp"
#include "validate/listing.hpp"

namespace gridcheck::detail {

KeyCall::KeyCall(SpaceRef given, Ranks ranks, const Options& chosen, Purpose purpose,
                 Same arguments, int posts, FunctionRef<KeyCard()> check)
    : options(chosen),
      comm(ranks, Comm::Use::borrow),
      ledger(0, &violations, &blanks, chosen.max_violations) {
  KeyCard mine;
  std::vector<KeyCard> cards;
  comm.agree(
      [&] {
        mine = check();
        space.emplace(given, mine.on_device);
        host::kernels();  // It may throw, and must do so before the ranks go ahead.
        choose_transport(*space, comm, options);
        mine.limit = options.memory_limit;
        mine.threads = space->threads();
        cards.resize(comm.size());
      },
      {same_purpose(purpose), arguments, same_options(options)});
  comm.gather(mine, cards.data());
  comm.agree([&] {
    for (const KeyCard& card : cards) {
      if (card.on_device != cards[0].on_device)
        throw Error("some ranks' arrays are on the device, and others' not");
    }
    plan.emplace(std::move(cards), posts);
    allocate();
  });
}

void KeyCall::allocate() {
  small.emplace(*space, KeyPlan::small_bytes);
  post.emplace(*space, comm, plan->batch());
}

void KeyCall::without_memory(FunctionRef<void()> call) {
  small.reset();
  post.reset();
  call();
  comm.agree([&] { allocate(); });
}

void KeyCall::make_table(std::optional<KeyTable>& table, Index slots, Index bytes, Key key) {
  comm.agree([&] { table.emplace(*small, lesser(slots, bytes / KeyPlan::slot_bytes), key); });
}

bool KeyCall::fill(KeyTable& table, const Source& source, const Filter& filter) {
  table.clear();
  return post->deliver(
      source, [&](const Item* items, Index count) { return table.add(items, count); }, filter);
}

Index KeyCall::enter_repeats(const KeyTable& table) {
  Index surplus = 0;
  post->read(table.items(2), [&](const Item& item) {
    ledger.add_violations(0, 1);
    ledger.offer({Kind::too_many, 0, item.group, item.value, item.count});
    surplus += item.count - 1;
  });
  return surplus;
}

std::vector<Violation> KeyCall::list(FunctionRef<Source(std::vector<Violation>&)> locate,
                                     Index first_cell) {
  Index totals[] = {violations, blanks};
  comm.sum(totals, 2);
  violations = totals[0];
  blanks = totals[1];

  return list_violations(comm, ledger, violations, options, [&](auto& listed, auto& found) {
    const Source source = locate(listed);
    std::map<std::pair<Index, Index>, std::pair<Index, std::set<Index>>> wanted;
    for (std::size_t number = 0; number < listed.size(); ++number) {
      const Violation& violation = listed[number];
      if (violation.kind != Kind::too_many || !violation.cells.empty()) continue;
      wanted[{violation.group, violation.value}].first = static_cast<Index>(number);
    }
    if (wanted.empty() || options.max_cells == 0) return;
    post->read(source, [&](const Item& item) {
      const auto entry = wanted.find({item.group, item.value});
      if (entry == wanted.end()) return;
      std::set<Index>& cells = entry->second.second;
      if (cells.size() == options.max_cells && item.cell >= *cells.rbegin()) return;
      cells.insert(item.cell);
      if (cells.size() > options.max_cells) cells.erase(std::prev(cells.end()));
    });
    for (const auto& [key, entry] : wanted) {
      for (const Index cell : entry.second) found.push_back({entry.first, first_cell + cell});
    }
  });
}

}  // namespace gridcheck::detail
