#include "validate/merger.hpp"

#include <algorithm>

#include "plan/sizes.hpp"
#include "validate/local.hpp"
#include "validate/suspects.hpp"

namespace gridcheck::detail {

Merger::Merger(Workshop& shop, const Comm& comm, const Request& request)
    : shop_(shop),
      comm_(comm),
      request_(request),
      sent_(comm.size()),
      received_(comm.size()),
      cursors_(comm.size()) {}

void Merger::check(int family, const Tile& tile, Ledger& ledger) {
  const FamilyPlan& plan = shop_.plan.families[family];
  if (plan.route == Route::counts) by_counts(family, tile, ledger);
  for (Index pass = 0; pass < plan.passes; ++pass) {
    if (plan.route == Route::bits) by_bits(family, tile, ledger, pass);
    if (plan.route == Route::cells) by_cells(family, tile, ledger, pass);
  }
}

void Merger::by_counts(int family, const Tile& tile, Ledger& ledger) {
  Suspects suspects(shop_, comm_, family, tile, shop_.plan.share, ledger);
  for (const Seam& seam : shop_.plan.families[family].seams) suspects.add_all(seam.groups);
  suspects.flush();
}

// A group repeats a value exactly when the OR of the ranks' bits has fewer set than it has values.
void Merger::by_bits(int family, const Tile& tile, Ledger& ledger, Index pass) {
  const FamilyPlan& plan = shop_.plan.families[family];
  Scratch& scratch = shop_.scratch;
  const Scratch::Frame frame(scratch);
  const Index words = words_per_group(tile.alphabet.size);
  const Index my_rows = rows_per_rank(plan, pass, comm_.size());
  const Index rows = my_rows * comm_.size();
  if (rows == 0) return;

  const GroupSet& boxes = shop_.grid.family(family);
  auto* bits = scratch.take_zeros<std::uint64_t>(rows * words);
  auto* excess = scratch.take_zeros<Index>(rows);
  for_each_part(plan, pass, [&](const Region& groups, Index row) {
    screen_groups(scratch, shop_.plan.memory.screen,
                  {tile, shop_.plan.share, boxes.shape, boxes.bounds.at_least > 0, groups,
                   excess + row, bits + row * words});
  });

  auto* merged = scratch.take<std::uint64_t>(my_rows * words);
  comm_.or_and_scatter(scratch.to_mpi(bits, rows * words), scratch.to_mpi(merged, 0),
                       my_rows * words);
  scratch.from_mpi(merged, my_rows * words);
  subtract_bits(shop_.space(), merged, words, my_rows, excess + comm_.rank() * my_rows);
  Index* total = scratch.download(excess, rows);
  comm_.sum(total, rows);

  Suspects suspects(shop_, comm_, family, tile, shop_.plan.share, ledger);
  for_each_part(plan, pass, [&](const Region& groups, Index row) {
    suspects.add_uncleared(groups, total + row);
  });
  suspects.flush();
}

void Merger::by_cells(int family, const Tile& tile, Ledger& ledger, Index pass) {
  const FamilyPlan& plan = shop_.plan.families[family];
  const Transfers transfers{plan, shop_.grid.family(family).shape, request_, pass};
  const Space& space = shop_.space();
  Scratch& scratch = shop_.scratch;
  const Scratch::Frame frame(scratch);
  const auto bytes_of = [&](const Region& cells) {
    return static_cast<int>(cells.size() * code_bytes(tile.alphabet.size));
  };

  std::fill(sent_.bytes.begin(), sent_.bytes.end(), 0);
  std::fill(received_.bytes.begin(), received_.bytes.end(), 0);
  transfers.for_each_send([&](int to, const Region& cells) { sent_.bytes[to] += bytes_of(cells); });
  for (const Seam& seam : plan.seams) {
    transfers.for_each_receive(
        seam, [&](int from, const Region& cells) { received_.bytes[from] += bytes_of(cells); });
  }
  const Index out_bytes = sent_.lay_out();
  const Index in_bytes = received_.lay_out();
  char* const out = scratch.take<char>(out_bytes);
  char* const in = scratch.take<char>(in_bytes);

  cursors_ = sent_.offsets;
  transfers.for_each_send([&](int to, const Region& cells) {
    copy_codes(space, tile, cells, codes_at(out + cursors_[to], cells));
    cursors_[to] += bytes_of(cells);
  });
  comm_.exchange(scratch.to_mpi(out, out_bytes), sent_, scratch.to_mpi(in, 0), received_);
  scratch.from_mpi(in, in_bytes);

  cursors_ = received_.offsets;
  for (const Seam& seam : plan.seams) {
    const Region groups = transfers.owned(seam);
    if (groups.empty()) continue;
    const Scratch::Frame seam_frame(scratch);
    const Region mine = cells_of(groups, transfers.shape);
    const Tile assembled = codes_at(scratch.take<char>(bytes_of(mine)), mine);
    copy_codes(space, tile, intersect(mine, shop_.plan.share), assembled);
    transfers.for_each_receive(seam, [&](int from, const Region& cells) {
      copy_codes(space, codes_at(in + cursors_[from], cells), cells, assembled);
      cursors_[from] += bytes_of(cells);
    });
    check_groups(shop_, family, assembled, groups, ledger);
  }
}

Tile Merger::codes_at(const char* data, const Region& region) const {
  return tile_of_codes(data, region, shop_.grid.alphabet(), request_.column_major);
}

}  // namespace gridcheck::detail
