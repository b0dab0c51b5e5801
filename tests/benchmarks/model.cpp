// A model of machines larger than this one: the real plan's counts, times stated costs.

#include "core/access.hpp"
#include "grid/plan/merge.hpp"
#include "harness.hpp"

namespace benchmark {

namespace {

using namespace gridcheck::detail;

constexpr double screen_seconds = 1.0e-9;  // A cell and family.
constexpr double copy_seconds = 0.3e-9;    // A cell, to pack or to unpack it.
constexpr double latency_seconds = 2e-6;   // A message.
constexpr double bytes_per_second = 1e9;   // A rank.

struct Load {
  double screened = 0;
  double copied = 0;
  double bytes = 0;
  double messages = 0;
  Index passes = 0;
};

void add(Load& work, const FamilyPlan& plan, const GroupSet& family, const Request& request) {
  work.screened += static_cast<double>(plan.local.size() * family.largest);
  if (plan.route == Route::none) return;
  require(plan.route == Route::cells, "the model knows only the route that sends cells");
  work.bytes += static_cast<double>(plan.bytes_sent);
  work.passes += plan.passes;
  for (Index pass = 0; pass < plan.passes; ++pass) {
    const Transfers transfers{plan, family.shape, request, pass};
    transfers.for_each_send([&](int /*rank*/, const Region& cells) {
      work.messages += 1;
      work.copied += static_cast<double>(cells.size());
    });
    for (const SharedGroups& shared : plan.shared_groups) {
      const auto owned = static_cast<double>(transfers.owned(shared).size() * family.largest);
      work.screened += owned;
      work.copied += owned;
    }
  }
}

void print_row(const CompiledRules& grid, int down, int across) {
  Request request;
  request.ranks = down * across;
  request.rank = request.ranks / 2 + across / 2;
  request.blocks = Blocks(request.ranks, 2);
  for (int rank = 0; rank < request.ranks; ++rank) {
    const Region band = slab(grid.region(), axes - 2, down, rank / across);
    request.blocks.set(rank, slab(band, axes - 1, across, rank % across));
  }
  const Index cell_bytes = 4 * request.blocks[request.rank].size();
  request.budget = request.common_budget = memory_budget(grid, 0, cell_bytes, false);
  const Plan plan = make_plan(grid, request);

  Load work;
  for (int f = 0; f < grid.family_count(); ++f)
    add(work, plan.families[f], grid.family(f), request);
  const double compute = work.screened * screen_seconds + work.copied * copy_seconds;
  const double network = work.messages * latency_seconds + work.bytes / bytes_per_second;
  fmt::print("| {} | {} x {} | {:.0f} | {:.0f} | {:.0f} | {} | {:.0f} | {:.2f} | {:.2f} |\n",
             request.ranks, down, across, static_cast<double>(cell_bytes) / 1e6,
             static_cast<double>(plan.memory.total()) / 1e6, work.bytes / 1e6, work.passes,
             work.messages, compute, network);
}

}  // namespace

void model(Run& run) {
  const gridcheck::Rules rules = gridcheck::Rules::sudoku(1000, 1000);
  fmt::print(
      "| ranks | blocks | cells, MB | scratch, MB | sent, MB | passes | messages | compute, s | "
      "network, s |\n");
  for (const bool square : {false, true}) {
    for (int side = 8; side <= run.size(256, 16); side *= side < 16 ? 2 : 4) {
      print_row(Access::grid(rules), square ? side : side * side, square ? side : 1);
    }
  }
}

}  // namespace benchmark
