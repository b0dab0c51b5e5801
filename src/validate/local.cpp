#include "validate/local.hpp"

#include <algorithm>

#include "histogram/cells.hpp"
#include "plan/pieces.hpp"
#include "validate/suspects.hpp"

namespace gridcheck::detail {

namespace {

void check_cells_exactly(Workshop& shop, const Held& held, const Region& region, Ledger& ledger) {
  const Scratch::Frame frame(shop.scratch);
  const Members members = shop.members_of(shop.covered(), 0, region);
  const Census census = *take_census(shop.scratch, members, held);
  ledger.add_blanks(0, census.blanks);
  ledger.add_violations(0, census.strays + census.changed);

  const auto list = [&](Kind kind, Index count, Match match) {
    if (count == 0 || !ledger.wants({kind, -1, shop.grid.region().number(region.offset)})) return;
    find_cells(shop.scratch, shop.plan.memory.table, members, held, match, count,
               [&](const Hit& hit) {
                 return ledger.offer({kind, -1, hit.cell, hit.value, 1});
               });
  };
  list(Kind::out_of_range, census.strays, {Match::What::code, held.cells.alphabet.stray_code()});
  list(Kind::changed_given, census.changed, {Match::What::changed_given});
}

}  // namespace

std::optional<Seen> check_groups(Workshop& shop, int family, const Tile& tile, const Region& groups,
                                 Ledger& ledger) {
  const Comm alone;
  Suspects suspects(shop, alone, family, tile, tile.region, ledger);
  if (!shop.plan.families[family].screened) {
    suspects.add_all(groups);
    suspects.flush();
    return std::nullopt;
  }

  const Memory& memory = shop.plan.memory;
  const GroupSet& boxes = shop.grid.family(family);
  const auto job_for = [&](const Region& part, Index* excess) {
    return GroupScreen{
        tile, cells_of(part, boxes.shape), boxes.shape, boxes.bounds.at_least > 0, part, excess};
  };
  const auto take = [&](const Region& part, const Index* excess) {
    suspects.add_uncleared(part, excess);
  };
  Seen total;
  if (const Index per_tile = shop.plan.families[family].streamed_groups; per_tile > 0) {
    total = shop.streamer->screen(job_for(groups, nullptr), per_tile, take);
  } else {
    auto* excess = shop.scratch.take<Index>(memory.slots);
    for_each_piece(groups, memory.slots, [&](const Region& part) {
      total += screen_groups(shop.scratch, memory.screen, job_for(part, excess));
      take(part, shop.scratch.download(excess, part.size()));
    });
  }
  suspects.flush();
  return total;
}

void check_cells(Workshop& shop, const Held& held, const Region& region, Ledger& ledger) {
  if (region.empty()) return;
  if (!shop.plan.screens_cells) return check_cells_exactly(shop, held, region, ledger);

  // Many slabs, so that a fault sends few cells to the exact kernel.
  const int axis = held.cells.slowest_axis(region.extent);
  const Index most = lesser(shop.plan.memory.slots, divide_up(region.size(), 16384));
  const Index count = lesser(most, region.extent[axis]);
  const Scratch::Frame frame(shop.scratch);
  Seen* screened = shop.scratch.take<Seen>(count);
  screen_cells(shop.space(), held, region, axis, count, screened);
  const Seen* slabs = shop.scratch.download(screened, count);
  for (Index k = 0; k < count; ++k) {
    if (slabs[k].faults == 0) {
      ledger.add_blanks(0, slabs[k].blanks);
    } else {
      check_cells_exactly(shop, held, slab(region, axis, count, k), ledger);
    }
  }
}

void locate_cells(Workshop& shop, const Held& held, std::uint64_t max_cells,
                  const std::vector<Violation>& violations, std::vector<Comm::Record>& found) {
  if (shop.plan.share.empty()) return;
  for (std::size_t number = 0; number < violations.size(); ++number) {
    const Violation& violation = violations[number];
    const auto most = static_cast<Index>(std::min<std::uint64_t>(violation.count, max_cells));
    if (violation.family < 0 || most == 0) continue;
    const Scratch::Frame frame(shop.scratch);
    const Members members =
        shop.members_of(shop.groups(violation.family), violation.group, shop.plan.share);
    Match match;
    if (violation.kind != Kind::wrong_sum) {
      match = {Match::What::code, held.cells.alphabet.code({violation.value})};
    }
    find_cells(shop.scratch, shop.plan.memory.table, members, held, match, most,
               [&](const Hit& hit) {
                 found.push_back({static_cast<Index>(number), hit.cell});
                 return true;
               });
  }
}

}  // namespace gridcheck::detail
