// Cells on the device, beside a device-to-device copy and the plain atomic histogram. In a build
// without a device the same code runs on the host, where only its answers mean anything.
#include "support/device.hpp"

#include <gridcheck/gridcheck.hpp>

#include "device_baselines.hpp"
#include "harness.hpp"
#include "plan/tuning.hpp"

namespace benchmark {

namespace {

using gridcheck::Rules;
using gridcheck::Status;
using support::DeviceArray;

constexpr int rounds = 5;

template <class T>
DeviceArray<T> zeros(std::size_t count) {
  return DeviceArray<T>(std::vector<T>(count));
}

/// The memory's bandwidth in bytes a second, by the faster copy. A copy moves its bytes twice.
double bandwidth(const Run& run) {
  const std::size_t bytes = run.size(512 << 20, 1 << 16);
  const DeviceArray<char> from(std::vector<char>(bytes, 1));
  const DeviceArray<char> to = zeros<char>(bytes);
  const std::vector<double> seconds =
      best_seconds(rounds, {[&] { baseline::copy_by_kernel(to.data, from.data, bytes); },
                            [&] { baseline::copy_by_runtime(to.data, from.data, bytes); }});
  require(to.to_host() == from.to_host(), "the copy");
  return 2 * static_cast<double>(bytes) / std::min(seconds[0], seconds[1]);
}

/// Prints one piece of work that had to move `bytes`, and returns its share of the bandwidth.
double show(const char* name, std::size_t bytes, double seconds, double peak) {
  const double speed = static_cast<double>(bytes) / seconds;
  fmt::print("  {}: {:.3f} ms, {:.1f} GB/s, {:.1f}% of the bandwidth\n", name, seconds * 1e3,
             speed / 1e9, 100 * speed / peak);
  return speed / peak;
}

/// Half of the boards have blanks, and a tenth an overwritten cell.
std::vector<std::uint8_t> make_boards(Run& run, std::size_t count) {
  constexpr std::size_t distinct = 10'000;
  std::vector<std::uint8_t> cells(count * 81);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t* board = &cells[i * 81];
    if (i >= distinct) {
      std::copy_n(&cells[run.random() % distinct * 81], 81, board);
      continue;
    }
    fill_sudoku(run.random, 3, board);
    for (std::size_t blanks = i % 2 * 81; blanks > 0; --blanks) board[run.random() % 81] = 0;
    if (i % 10 < 1) board[run.random() % 81] = static_cast<std::uint8_t>(1 + run.random() % 9);
  }
  return cells;
}

void batches(Run& run, double peak) {
  const std::size_t count = run.size(12'000'000, 4'000);
  const Rules rules = Rules::sudoku(3, 3);
  const std::vector<std::uint8_t> host = make_boards(run, count);
  std::vector<Status> expected(count);
  validate_local(gridcheck::Batch(rules, host), expected);

  const DeviceArray<std::uint8_t> cells(host);
  DeviceArray<Status> statuses = zeros<Status>(count);
  const gridcheck::Batch batch(rules, cells);
  // The histogram takes twelve bytes a cell, so it gets only some of the boards.
  const std::size_t some = count / 16;
  const DeviceArray<int> counts = zeros<int>(3 * 81 * some);
  const auto histogram = [&] {
    require(baseline::sudoku_histogram(cells.data, some, 3, counts.data) > 0, "the histogram");
  };
  const std::vector<double> seconds =
      best_seconds(rounds, {histogram, [&] { validate_local(batch, statuses); }});
  require(statuses.to_host() == expected, "statuses on the device");

  fmt::print("{} boards of 9x9, 8-bit cells:\n", count);
  show("plain atomic histogram, of a sixteenth", 81 * some, seconds[0], peak);
  const double share = show("gridcheck, with statuses", (81 + 1) * count, seconds[1], peak);
  if (has_device()) run.target("of the bandwidth", share, 0.7);
}

void large_grid(Run& run, double peak) {
  const int box = run.size(100, 6);
  const int n = box * box;
  std::vector<std::uint16_t> host(static_cast<std::size_t>(n) * n);
  fill_sudoku(run.random, box, host.data());
  const DeviceArray<std::uint16_t> cells(host);
  std::uint16_t& cell = host[host.size() / 3];
  cell = cell % n + 1;
  const DeviceArray<std::uint16_t> faulty(host);
  const DeviceArray<int> counts = zeros<int>(3 * host.size());

  const auto histogram = [&] {
    require(baseline::sudoku_histogram(faulty.data, 1, box, counts.data) == 3, "the histogram");
  };
  gridcheck::Validator validator(gridcheck::Board(Rules::sudoku(box, box), cells));
  const std::vector<double> seconds = best_seconds(
      rounds, {histogram, [&] { require(validator.validate().valid(), "a valid grid"); },
               [&] { require(validator.validate(faulty).violation_count() == 3, "one fault"); }});

  const std::size_t bytes = host.size() * sizeof(host[0]);
  fmt::print("{0}x{0}, 16-bit cells:\n", n);
  show("plain atomic histogram", bytes, seconds[0], peak);
  show("gridcheck", bytes, seconds[1], peak);
  show("gridcheck, one fault", bytes, seconds[2], peak);
}

void many_ids(Run& run, double peak) {
  constexpr std::uint64_t first = std::uint64_t{1} << 40;
  std::vector<std::uint64_t> host(run.size(32 << 20, 1 << 14));
  std::iota(host.begin(), host.end(), first);
  std::shuffle(host.begin(), host.end(), run.random);
  const DeviceArray<std::uint64_t> dense(host);
  std::generate(host.begin(), host.end(), std::ref(run.random));
  const DeviceArray<std::uint64_t> sparse(host);
  const DeviceArray<int> counts = zeros<int>(host.size());

  const auto histogram = [&] {
    require(baseline::id_histogram(dense.data, host.size(), first, counts.data) == 0,
            "the histogram");
  };
  const auto unique = [](const gridcheck::Ids& ids) -> Work {
    return [=] { require(validate_local(ids).valid(), "unique IDs"); };
  };
  const std::vector<double> seconds = best_seconds(
      rounds, {histogram, unique(gridcheck::Ids(dense)), unique(gridcheck::Ids(sparse))});

  const std::size_t bytes = host.size() * sizeof(host[0]);
  fmt::print("{} IDs of 64 bits:\n", host.size());
  show("plain atomic histogram, dense", bytes, seconds[0], peak);
  show("gridcheck, dense", bytes, seconds[1], peak);
  show("gridcheck, sparse", bytes, seconds[2], peak);
}

}  // namespace

bool has_device() {
  const gridcheck::BuildInfo info = gridcheck::build_info();
  return info.execution_space != info.host_execution_space;
}

void device(Run& run) {
  gridcheck::detail::tuning() = {};  // The baselines use every thread too.
  const double peak = bandwidth(run);
  fmt::print("bandwidth, by a device-to-device copy: {:.1f} GB/s{}\n", peak / 1e9,
             has_device() ? "" : " (no device: this is the host)");
  batches(run, peak);
  large_grid(run, peak);
  many_ids(run, peak);
}

}  // namespace benchmark
