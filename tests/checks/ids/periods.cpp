// agreeing_on() in a periodic box, and with a relative tolerance.
#include <algorithm>
#include <cmath>

#include "catch.hpp"
#include "support/compare.hpp"
#include "support/storage.hpp"
#include "support/traffic.hpp"

using namespace gridcheck;
using namespace support;

namespace {

using List = std::vector<std::int64_t>;

/// The shortest arc that has all the numbers is the circle less its widest gap.
std::int64_t spread_of(List numbers, std::int64_t period) {
  for (std::int64_t& number : numbers)
    number = period == 0 ? number : (number % period + period) % period;
  std::sort(numbers.begin(), numbers.end());
  std::int64_t spread = numbers.back() - numbers.front();
  for (std::size_t i = 1; i < numbers.size() && period != 0; ++i)
    spread = std::min(spread, period - (numbers[i] - numbers[i - 1]));
  return spread;
}

template <class T>
Comparison copies(const std::vector<T>& values, double tolerance = 0) {
  static const List ids(8, 7);
  return Ids({ids.data(), static_cast<std::int64_t>(values.size())}).agreeing_on(values, tolerance);
}

}  // namespace

TEST_CASE("copies in a periodic box agree if a short arc has them all") {
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    constexpr std::int64_t atoms = 200;
    const List periods{random.between(9, 40), 0, random.between(9, 12)};
    const std::int64_t tolerance = random.below(5);
    List ids;
    List field;
    std::vector<std::uint8_t> expected;
    std::int64_t wrong = 0;
    for (std::int64_t id = 0; id < atoms; ++id) {
      const std::int64_t count = random.between(1, 4);
      std::vector<List> values(3);
      bool differs = false;
      for (int k = 0; k < 3; ++k) {
        const std::int64_t centre = random.between(-50, 50);
        for (std::int64_t copy = 0; copy < count; ++copy) {
          values[k].push_back(centre + random.between(-3, 3) * periods[k] +
                              random.below(random.one_in(12) ? 40 : tolerance + 1));
        }
        differs = differs || spread_of(values[k], periods[k]) > tolerance;
      }
      wrong += differs ? 1 : 0;
      for (std::int64_t copy = 0; copy < count; ++copy) {
        if (random.below(world_size()) != world_rank()) continue;
        ids.push_back(id);
        field.insert(field.end(), {values[0][copy], values[1][copy], values[2][copy]});
        expected.push_back(differs ? 1 : 0);
      }
    }
    // Eighths are exact, so real numbers must give the same.
    const double unit = trial % 2 == 0 ? 1 : 0.125;
    std::vector<double> reals(field.begin(), field.end());
    for (double& real : reals) real *= unit;
    const auto size = static_cast<std::int64_t>(ids.size());
    const Field given =
        unit == 1 ? Field(field.data(), {size, 3}, {3, 1}) : Field(reals.data(), {size, 3}, {3, 1});
    std::vector<std::uint8_t> mask(size);
    const Comparison images = Ids(ids)
                                  .agreeing_on(given, unit * tolerance)
                                  .with_periods({unit * periods[0], 0, unit * periods[2]})
                                  .marking(mask);
    CHECK(validate(images, MPI_COMM_WORLD).violation_count() == wrong);
    CHECK(mask == expected);
    CHECK(Validator(images, MPI_COMM_WORLD).validate().violation_count() == wrong);
  }
}

TEST_CASE("a period hides neither tiny differences nor numbers that are not finite") {
  const auto agree = [](const std::vector<double>& values) {
    return validate_local(copies(values).with_periods({10})).valid();
  };
  CHECK(agree({5, -5, 15}));
  CHECK(agree({INFINITY, INFINITY}));
  CHECK_FALSE(agree({-1e-30, -2e-30}));
  CHECK_FALSE(agree({INFINITY, NAN}));
  CHECK_FALSE(agree({0, INFINITY}));
  const std::vector<std::uint64_t> huge{UINT64_MAX, 5};
  CHECK(validate_local(copies(huge).with_periods({10})).valid());
  CHECK_FALSE(validate_local(copies(huge).with_periods({7})).valid());
  const std::vector<double> apart{14.5, -4.5};
  CHECK(
      to_string(validate_local(copies(apart, 0.5).with_periods({10}))) ==
      "invalid: 1 violation in 2 IDs, whose copies must agree within 0.5, with the periods (10)\n"
      "  the 2 copies of ID 7 differ, from 4.5 to 5.5 modulo 10: rank 0 slot 0 and rank 0 slot 1");
}

TEST_CASE("a relative tolerance grows with the copies' largest magnitude") {
  const auto agree = [](const auto& values, double tolerance) {
    return validate_local(copies(values, tolerance).with_relative_tolerance(0.25)).valid();
  };
  CHECK(agree(std::vector{-8.0, -6.0}, 0));
  CHECK_FALSE(agree(std::vector{-8.0, -5.5}, 0));
  CHECK(agree(std::vector{8.0, 5.5}, 0.5));
  CHECK(agree(std::vector{8, 6}, 0));
  CHECK_FALSE(agree(std::vector{8, 5}, 0));
  CHECK_FALSE(agree(std::vector{1.0, HUGE_VAL}, 0));
  CHECK_FALSE(agree(std::vector{-1.7e308, 1.7e308}, 0));
}

TEST_CASE("a copy that has blown up does not pass by widening the tolerance to half a period") {
  const auto check = [](const auto& values) {
    return validate_local(copies(values).with_periods({10}).with_relative_tolerance(1e-14));
  };
  CHECK(check(std::vector{3.0, 13.0 + 1e-14}).valid());
  CHECK(check(std::vector{1e300, std::nextafter(1e300, 0.0)}).valid());
  CHECK_THAT(to_string(check(std::vector{3.0, 1e300})), ContainsSubstring("from 3 to 1e+300: "));
  CHECK_THAT(to_string(check(std::vector<std::uint64_t>{3, UINT64_MAX})),
             ContainsSubstring("from 3 to 18446744073709551615: "));
}

TEST_CASE("periods that cannot be meant are refused") {
  const std::vector<double> reals{1, 2};
  const List whole{1, 2};
  const auto run = [](const Comparison& wrong) { return [=] { validate(wrong, MPI_COMM_WORLD); }; };
  refused("one period for each", run(copies(reals).with_periods({1, 1})));
  refused("one period for each", run(copies(reals).with_periods({})));
  for (const double period : {-1.0, 1.0, HUGE_VAL, std::nan("")})
    refused("twice the tolerance", run(copies(reals, 0.5).with_periods({period})));
  refused("whole number", run(copies(whole).with_periods({2.5})));
  refused("below 1", run(copies(reals).with_relative_tolerance(1)));
  refused("need agreeing_on", run(Ids(whole).same_as(Ids(whole)).with_periods({1})));
  if (world_size() > 1)
    refused("differ between ranks", run(copies(reals).with_periods({1.0 + world_rank()})));
}
