// IDs beside a sort, and colourings beside a plain loop that has all colours in one array.
#include <gridcheck/gridcheck.hpp>

#include "harness.hpp"

namespace benchmark {

namespace {

using gridcheck::Ids;

void measure(Run& run, const char* name, std::vector<std::uint64_t>& ids, double over_sort) {
  const auto expect = [](const Ids& some, std::int64_t violations, MPI_Comm comm) -> Work {
    return [=] { require(validate(some, comm).violation_count() == violations, "repeated IDs"); };
  };
  const auto sorting = [&] {
    std::vector<std::uint64_t> copy = ids;
    std::sort(copy.begin(), copy.end());
    require(std::adjacent_find(copy.begin(), copy.end()) == copy.end(), "the sort");
  };
  const auto half = static_cast<std::int64_t>(ids.size() / 2);
  const Ids mine({ids.data() + world_rank() * half, half});
  double one = 1e30;
  double two = 1e30;
  for (int round = 0; round < 8; ++round) {
    if (world_rank() == 0)
      one = std::min(one, best_seconds(1, {expect(Ids(ids), 0, MPI_COMM_SELF)})[0]);
    sleepy_barrier();
    two = std::min(two, best_seconds(2, {expect(mine, 0, MPI_COMM_WORLD)})[0]);
  }
  if (world_rank() == 0) {
    const double sort = best_seconds(1, {sorting})[0];
    const std::uint64_t last = std::exchange(ids.back(), ids.front());
    const double faulty = best_seconds(3, {expect(Ids(ids), 1, MPI_COMM_SELF)})[0];
    ids.back() = last;
    const double ns = 1e9 / static_cast<double>(ids.size());
    fmt::print(
        "{} IDs, ns each: sort {:.1f}, gridcheck {:.2f}, with one repeat {:.2f}, on 2 ranks "
        "{:.2f}\n",
        name, sort * ns, one * ns, faulty * ns, two * ns);
    run.target("times the sort", sort / one, over_sort);
    run.target("2 ranks, times one", one / two, 1);
  }
  sleepy_barrier();
}

}  // namespace

void ids(Run& run) {
  std::mt19937_64 random(1);  // Alike on both ranks.
  std::vector<std::uint64_t> ids(run.size(32 << 20, 1 << 14));
  std::iota(ids.begin(), ids.end(), std::uint64_t{1} << 40);
  std::shuffle(ids.begin(), ids.end(), random);
  measure(run, "dense", ids, 25);
  std::generate(ids.begin(), ids.end(), std::ref(random));
  measure(run, "sparse", ids, 7);
}

}  // namespace benchmark
