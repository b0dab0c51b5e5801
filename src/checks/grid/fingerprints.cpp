#include "checks/grid/fingerprints.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <numeric>
#include <vector>

#include "checks/grid/device/kernels.hpp"
#include "checks/grid/host/kernels.hpp"

namespace gridcheck::detail {

namespace {

/// From the operating system, so that the error bound holds for any board, however it was made.
void draw_keys(std::uint64_t* keys, Index count) {
  constexpr Index most = 256 / sizeof *keys;
  for (Index done = 0; done < count; done += most) {
    if (getentropy(keys + done, lesser(most, count - done) * sizeof *keys) != 0) {
      throw Error("the operating system gives no random numbers");
    }
  }
}

}  // namespace

bool fingerprints_match(Workspace& workspace, const Comm& comm) {
  const Phase phase("gridcheck::fingerprint");
  Arena& arena = workspace.arena;
  const Index values = workspace.grid.alphabet().size;
  const Index groups = fingerprinted_groups(workspace.grid, workspace.plan);
  assert(8 * (values + 2 + groups) <= workspace.plan.memory.exchange);
  auto* const keys = reinterpret_cast<std::uint64_t*>(workspace.exchange);
  std::uint64_t* const sums = keys + values + 2;
  std::uint64_t* const host_keys = arena.host(keys);

  std::vector<KeySums> families;
  comm.agree([&] {
    if (comm.rank() == 0) draw_keys(host_keys + 1, values);
    std::uint64_t* next = sums;
    for (int f = 0; f < workspace.grid.family_count(); ++f) {
      if (workspace.plan.families[f].route != Route::none) continue;
      families.push_back({workspace.grid.family(f).shape, workspace.grid.family(f).lattice, next});
      next += workspace.grid.family(f).per_board();
    }
  });
  comm.broadcast(host_keys + 1, 8 * values);
  host_keys[Alphabet::blank_code] = host_keys[values + 1] = 0;
  comm.agree([&] {
    arena.upload(keys, values + 2);
    workspace.space().zero(sums, 8 * groups);
    const auto add_keys = workspace.space().on_device() ? device::add_keys : host::add_keys;
    for (const Tile& tile : workspace.cells.own().tiles) {
      if (!tile.region.empty()) add_keys(workspace.space(), tile, keys, families);
    }
    arena.download(sums, groups);
  });
  std::uint64_t* const totals = arena.host(sums);
  comm.sum(totals, groups);
  const auto complete = std::accumulate(host_keys, host_keys + values + 2, std::uint64_t{0});
  return std::count(totals, totals + groups, complete) == groups;
}

}  // namespace gridcheck::detail
