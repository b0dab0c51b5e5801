// Random meshes against the oracle.
#include "catch.hpp"
#include "checks/mesh/share.hpp"
#include "support/profile.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace meshes;
using namespace support;

namespace {

/// Ranks that wait for each other spin, so more of them than cores take fewer seeds.
int seeds_here(int alone) { return seeds(world_size() <= 2 ? alone : alone / world_size()); }

Report check(const Mesh& mesh, const Options& options) {
  return detail::validate(Placed::space(), mesh, MPI_COMM_WORLD, options);
}

/// The least that will do, which an Error tells step by step.
Report check_in_least_memory(const Mesh& mesh, Options options) {
  for (options.memory_limit = 24'000;; options.memory_limit += options.memory_limit / 2) {
    try {
      const Profile profile;
      Report report = check(mesh, options);
      // The limit does not cover a device's copy of the descriptions of the blocks.
      REQUIRE(profile.peak_bytes - (Placed::current.on_device ? 8192 : 0) <=
              static_cast<std::int64_t>(options.memory_limit));
      return report;
    } catch (const Error& error) {
      REQUIRE_THAT(error.what(), ContainsSubstring("is too low"));
    }
  }
}

}  // namespace

TEST_CASE("meshes without a planted fault are valid") {
  for (int seed = 0; seed < seeds_here(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Whole whole = some_mesh(random, 2 + seed % 2, 5);
    const Share share(random, distribute(random, whole, world_size(), false), world_rank());
    const Report report = check(share.mesh(), {});
    INFO(report);
    REQUIRE(report.valid());
    REQUIRE(report.statistic("free_faces") == static_cast<std::int64_t>(whole.boundary.size()));
    REQUIRE(report.statistic("nodes") == static_cast<std::int64_t>(whole.points.size()));
    REQUIRE(report.statistic("parts") == 1);
    REQUIRE(report.statistic("surfaces") == 1);
  }
}

TEST_CASE("reports and masks of meshes are the oracle's") {
  std::set<Kind> seen;
  for (int seed = 0; seed < seeds_here(240); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int dimension = random.one_in(3) ? 2 : 3;
    Whole whole = some_mesh(random, dimension, dimension == 2 ? 9 : 4);
    for (auto faults = random.pick<int>({1, 3, 12}); faults > 0; --faults)
      plant_fault(random, whole);
    Distributed all = distribute(random, whole, world_size(), true);
    while (random.one_in(3))
      all.allowed.push_back(static_cast<Kind>(random.between(
          static_cast<int>(Kind::mismatch), static_cast<int>(Kind::stray_boundary))));

    const Placed placed({random.one_in(3), random.one_in(2), {}});
    detail::Tuning tuning;
    tuning.gathered_edges = random.pick<std::int64_t>({0, 3, tuning.gathered_edges});
    if (seed % 2 == 1) tuning.least_sampled_keys = 0;
    const Forced forced(tuning);
    Options options;
    options.engine = random.one_in(3) ? Engine::histogram : Engine::automatic;
    options.max_violations = random.pick<std::uint64_t>({0, 1, 7, 1000, 1000});
    options.max_cells = random.pick<std::uint64_t>({0, 1, 16, 16});
    const Share share(random, all, world_rank());
    const Verdict verdict = judge(all, options);
    if (verdict.is_borderline) continue;
    const bool is_tight = random.one_in(world_size() <= 2 ? 3 : 8);
    share.require(
        is_tight ? check_in_least_memory(share.mesh(), options) : check(share.mesh(), options),
        verdict);
    if (seed % 8 == 0) {
      Validator validator(share.mesh(), MPI_COMM_WORLD, options);
      for (int call = 0; call < 2; ++call) share.require(validator.validate(), verdict);
    }
    for (const auto& [kind, count] : verdict.counts) seen.insert(kind);
  }
  if (world_size() == 2 && seeds(240) >= 240) CHECK(seen.size() == 13);
}
