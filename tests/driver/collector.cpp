#include "driver/collector.hpp"

#include <algorithm>

#include "catch.hpp"
#include "support/puzzles.hpp"

using gridcheck::detail::Collector;
using gridcheck::detail::Index;

TEST_CASE("a Collector keeps the lowest rows, in whatever order they come") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    support::Random random(seed);
    const auto capacity = random.pick<std::size_t>({0, 1, 2, 7, 100, 200, SIZE_MAX});
    std::vector<std::array<Index, 3>> rows(random.pick<std::size_t>({0, 1, 7, 100, 500}));
    for (auto& row : rows) row = {random.below(2), random.between(-9, 9), random.below(20)};
    if (seed % 3 > 0) std::sort(rows.begin(), rows.end());
    if (seed % 3 > 1) std::reverse(rows.begin(), rows.end());

    Collector collector(capacity, 3);
    std::vector<std::array<Index, 3>> lowest;
    for (const auto& row : rows) {
      const auto place = std::upper_bound(lowest.begin(), lowest.end(), row);
      const bool is_listed = static_cast<std::size_t>(place - lowest.begin()) < capacity;
      lowest.insert(place, row);
      lowest.resize(std::min(lowest.size(), capacity));
      REQUIRE(collector.offer(row.data()) == is_listed);
    }
    std::vector<Index> expected;
    for (const auto& row : lowest) expected.insert(expected.end(), row.begin(), row.end());
    CHECK(collector.sorted_rows() == expected);
  }
}
