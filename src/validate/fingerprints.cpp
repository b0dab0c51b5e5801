#include "validate/fingerprints.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "screens/fingerprint.hpp"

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

bool fingerprints_match(Workshop& shop, const Comm& comm, const Tile& tile) {
  Scratch& scratch = shop.scratch;
  const Scratch::Frame frame(scratch);
  const Index values = tile.alphabet.size;
  const Index groups = fingerprinted_groups(shop.grid, shop.plan);
  auto* const keys = scratch.take<std::uint64_t>(values + 2);
  auto* const sums = scratch.take_zeros<std::uint64_t>(groups);
  std::uint64_t* const host_keys = scratch.host(keys);

  std::vector<KeySums> families;
  comm.agree([&] {
    if (comm.rank() == 0) draw_keys(host_keys + 1, values);
    std::uint64_t* next = sums;
    for (int f = 0; f < shop.grid.family_count(); ++f) {
      if (!shop.plan.families[f].fingerprinted) continue;
      families.push_back({shop.grid.family(f).shape, shop.grid.family(f).lattice, next});
      next += shop.grid.family(f).count();
    }
  });
  comm.broadcast(host_keys + 1, 8 * values);
  host_keys[Alphabet::blank_code] = host_keys[tile.alphabet.stray_code()] = 0;
  scratch.upload(keys, values + 2);

  add_keys(shop.space(), tile, shop.plan.share, keys, families);
  std::uint64_t* const totals = scratch.download(sums, groups);
  comm.sum(totals, groups);
  const auto complete = std::accumulate(host_keys, host_keys + values + 2, std::uint64_t{0});
  return std::count(totals, totals + groups, complete) == groups;
}

}  // namespace gridcheck::detail
