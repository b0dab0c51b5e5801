// A grid in passes, against the oracle on the whole.
#include "program/io/npy/passes.hpp"

#include <algorithm>
#include <cstring>

#include "catch.hpp"
#include "support/puzzles.hpp"

using namespace gridcheck::io;

namespace {

std::string as_npy(const oracle::Rules& rules, const support::Numbers& cells, bool column_major) {
  std::string header = std::string("{'descr': '<i8', 'fortran_order': ") +
                       (column_major ? "True" : "False") + ", 'shape': (";
  for (const std::int64_t extent : rules.extents) header += std::to_string(extent) + ",";
  header += ")}";
  std::string data(8 * cells.size(), '\0');
  for (std::int64_t cell = 0; cell < rules.cell_count(); ++cell) {
    const support::Extents index = support::coordinates(cell, rules.extents);
    std::int64_t place = 0;
    for (std::size_t axis = index.size(); axis-- > 0;)
      place = place * rules.extents[axis] + index[axis];
    const auto value = static_cast<std::int64_t>(cells[cell]);
    std::memcpy(&data[8 * (column_major ? place : cell)], &value, 8);
  }
  return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header +
         data;
}

}  // namespace

TEST_CASE("passes of any size give the report of the whole grid") {
  support::Random random(6);
  int in_many_passes = 0;
  for (int round = 0; round < 600; ++round) {
    CAPTURE(round);
    const auto puzzle = round % 3 == 0 ? support::square(random, 16) : support::any_rules(random);
    support::Numbers cells = support::spoil(random, puzzle.plain, puzzle.cells);
    for (auto& cell : cells) cell = static_cast<std::int64_t>(cell);
    Input input("in", as_npy(puzzle.plain, cells, random.one_in(2)));
    const NpyArray array(
        input, {Game::file, {}, std::make_shared<RulesFile>(RulesFile{"", "", puzzle.rules})});

    std::optional<Passes> passes;
    std::int64_t most_cells = random.between(1, 20);
    for (; !passes; most_cells *= 2) {
      try {
        passes.emplace(array, 1 << 28, most_cells);
      } catch (const gridcheck::Error& error) {
        REQUIRE_THAT(error.what(), StartsWith("--memory-limit is too small"));
      }
    }
    gridcheck::Report report;
    for (std::int64_t pass = 0; pass < passes->count(); ++pass) {
      std::int64_t read = 0;
      const auto count = [&](std::int64_t bytes) { read += bytes / 8; };
      report = Passes::merge(report, passes->check(0, pass, count));
      REQUIRE(read <= most_cells / 2);
    }
    in_many_passes += passes->count() > 4 ? 1 : 0;
    REQUIRE(oracle::text(report) == oracle::text(oracle::check(puzzle.plain, cells)));
  }
  CHECK(in_many_passes > 150);
}
