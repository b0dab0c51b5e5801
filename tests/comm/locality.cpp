// Data that touches only neighbouring ranks must cost each rank the same, however many there are.
#include <array>
#include <functional>
#include <numeric>

#include <gridcheck/gridcheck.hpp>

#include "catch.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

/// The most of any rank: partners, bytes in messages, collectives of one call, and of a warm
/// Validator.
using Cost = std::array<std::int64_t, 4>;

template <class Subject>
Cost cost_of(const Subject& subject, MPI_Comm comm) {
  Validator validator(subject, comm);
  CHECK((validate(subject, comm).valid() && validator.validate().valid()));
  Cost cost{};
  {
    const Traffic once;
    validate(subject, comm);
    cost = {static_cast<std::int64_t>(once.partners.size()), once.message_bytes, once.collectives};
  }
  {
    const Traffic warm;
    validator.validate();
    cost[3] = warm.collectives;
    CHECK(warm.bytes - warm.message_bytes < 512);
  }
  MPI_Allreduce(MPI_IN_PLACE, cost.data(), 4, MPI_INT64_T, MPI_MAX, comm);
  return cost;
}

void require_local(const std::function<Cost(MPI_Comm, int rank, int ranks)>& measure) {
  Cost on_four{};
  for (const int ranks : {4, world_size()}) {
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, world_rank() < ranks ? 0 : MPI_UNDEFINED, 0, &comm);
    if (comm == MPI_COMM_NULL) continue;
    const Cost cost = measure(comm, world_rank(), ranks);
    MPI_Comm_free(&comm);
    if (ranks == 4) on_four = cost;
    if (world_rank() != 0) continue;
    CHECK(cost == on_four);
    CHECK((cost[0] > 0 && cost[0] <= 2 && cost[1] < 1000 && cost[2] <= 12 && cost[3] <= 2));
  }
}

}  // namespace

TEST_CASE("a ring's colouring costs the same on 4 ranks and on many") {
  for (const int variant : {0, 1, 2, 3, 4, 5, 6, 7}) {
    CAPTURE(variant);
    require_local([&](MPI_Comm comm, int rank, int ranks) {
      constexpr std::int64_t n = 999;
      const bool named = (variant & 1) != 0;
      const bool both_ways = (variant & 2) != 0;
      const auto name = [&](std::int64_t v) { return named ? v / n << 40 | v % n : v; };
      std::vector<std::int64_t> offsets{0};
      std::vector<std::int64_t> neighbors;
      std::vector<std::int64_t> ids;
      std::vector<int> colors;
      for (std::int64_t v = rank * n; v < (rank + 1) * n; ++v) {
        neighbors.push_back(name((v + 1) % (ranks * n)));
        if (both_ways) neighbors.push_back(name((v + ranks * n - 1) % (ranks * n)));
        offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
        ids.push_back(name(v));
        colors.push_back(static_cast<int>(v % 3));
      }
      const Graph graph(offsets, neighbors);
      return cost_of(
          Coloring(named ? graph.with_ids(ids) : graph, colors).at_distance(1 + variant / 4), comm);
    });
  }
}

TEST_CASE("a warm Validator sends a colour for each ghost, and not for each edge") {
  constexpr std::int64_t n = 50;
  const bool one_way = GENERATE(false, true);
  // Each vertex is next to all of the rank's partner, in descending order.
  const std::int64_t partner = world_rank() ^ 1;
  std::vector<std::int64_t> offsets{0};
  std::vector<std::int64_t> neighbors;
  std::vector<std::int64_t> colors;
  for (std::int64_t v = 0; v < n; ++v) {
    for (std::int64_t w = n; w-- > 0;) neighbors.push_back(partner * n + w);
    if (one_way && v == 0) neighbors.push_back((world_rank() + 2) % world_size() * n);
    offsets.push_back(static_cast<std::int64_t>(neighbors.size()));
    colors.push_back(world_rank() * n + v);
  }
  Validator validator(Coloring(Graph(offsets, neighbors), colors).at_distance(2), MPI_COMM_WORLD);
  const Traffic warm;
  CHECK(validator.validate().valid());
  CHECK(warm.message_bytes == 16 * (n + (one_way ? 2 : 0)));
}

TEST_CASE("a periodic stencil over patches costs the same on 4 ranks and on many") {
  require_local([](MPI_Comm comm, int rank, int ranks) {
    const Rules rules = Rules({2 * ranks, 4}, Values(0, 1))
                            .with(neighbors({{1, 0}, {0, 1}}).periodic_along({0, 1}));
    const int cells[] = {0, 1, 1, 0};
    return cost_of(Board(rules, {Patch{cells, {{2 * rank, 0}, {2, 2}}},
                                 Patch{cells, {{2 * rank, 2}, {2, 2}}}}),
                   comm);
  });
}

TEST_CASE("a grid whose boxes span neighbouring blocks costs the same on 4 ranks and on many") {
  require_local([](MPI_Comm comm, int rank, int ranks) {
    // Blocks of 6 rows, and boxes of 4.
    const Rules rules = Rules({6 * ranks, 8}, Values(1, 1000)).with(rows()).with(boxes({4, 8}));
    std::vector<int> cells(48);
    std::iota(cells.begin(), cells.end(), 1 + rank % 2 * 48);
    return cost_of(Board(rules, cells, {{6 * rank, 0}, {6, 8}}), comm);
  });
}
