#include "exec/checksum.hpp"

#include <atomic>
#include <cstring>

#include "core/hash.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::checksum";
  return text;
}

struct MixEach {
  Column column;
  Index* total;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    std::uint64_t sum = 0;
    for (Index i = begin; i < end; ++i) sum += mix(mix(0, i), column[i]);
    add_to_total(total, static_cast<Index>(sum));
  }
};

constexpr Index unit_bytes = 16;

/// One wide multiplication per unit, which keeps up with the memory.
std::uint64_t sum_of_units(const char* bytes, Index begin, Index end) {
  constexpr std::uint64_t steps[] = {0x9e3779b97f4a7c15U, 0xd6e8feb86659fd93U};
  std::uint64_t sum = 0;
  for (Index i = begin; i < end; ++i) {
    std::uint64_t words[2];
    std::memcpy(words, bytes + i * unit_bytes, unit_bytes);
    const __uint128_t product =
        __uint128_t{words[0] ^ (i + 1) * steps[0]} * (words[1] ^ (i + 1) * steps[1]);
    sum += static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }
  return sum;
}

}  // namespace

std::uint64_t checksum(Arena& arena, const Column& column) {
  const Space& space = arena.space();
  const Index per_unit = unit_bytes / size_of(column.type);
  const Index units = space.on_device() || column.stride != 1 ? 0 : column.size / per_unit;
  constexpr Index task = 1 << 15;
  std::atomic<std::uint64_t> sum{0};
  space.share(label(), divide_up(units, task), space.threads(), [&](int, Index begin, Index end) {
    sum += sum_of_units(static_cast<const char*>(column.data), begin * task,
                        lesser(end * task, units));
  });
  const Arena::Frame frame(arena);
  auto* const rest = arena.take_zeros<Index>(1);
  for_runs(space, label(), units * per_unit, column.size, MixEach{column, rest});
  return mix(sum + *arena.download(rest, 1), column.size);
}

}  // namespace gridcheck::detail
