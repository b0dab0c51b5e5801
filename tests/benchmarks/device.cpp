// Cells on the device, beside a device-to-device copy and the plain atomic histogram. In a build
// without a device the same code runs on the host, where only its answers mean anything.
#include "support/device.hpp"

#include <gridcheck/gridcheck.hpp>

#include "core/tuning.hpp"
#include "device_baselines.hpp"
#include "harness.hpp"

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
std::vector<std::uint8_t> make_boards(Run& run, int box, std::size_t count) {
  constexpr std::size_t distinct = 10'000;
  const int side = box * box;
  const std::size_t size = side * std::size_t{1} * side;
  std::vector<std::uint8_t> cells(count * size);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t* board = &cells[i * size];
    if (i >= distinct) {
      std::copy_n(&cells[run.random() % distinct * size], size, board);
      continue;
    }
    fill_sudoku(run.random, box, board);
    for (std::size_t blanks = i % 2 * size; blanks > 0; --blanks) board[run.random() % size] = 0;
    if (i % 10 < 1) board[run.random() % size] = static_cast<std::uint8_t>(1 + run.random() % side);
  }
  return cells;
}

/// Times a batch with its statuses on the device, and returns its share of the bandwidth.
template <class T>
double time_batch(const char* name, const Rules& rules, const std::vector<T>& host,
                  bool boards_fastest, double peak) {
  const std::int64_t size = rules.cell_count();
  const auto count = static_cast<std::int64_t>(host.size()) / size;
  DeviceArray<T> cells(host);
  cells.extents = {count, size};
  cells.strides = boards_fastest ? gridcheck::Indices{1, count} : gridcheck::Indices{size, 1};
  std::vector<Status> expected(count);
  validate_local(gridcheck::Batch(rules, {host.data(), cells.extents, cells.strides}), expected);

  DeviceArray<Status> statuses = zeros<Status>(count);
  const gridcheck::Batch batch(rules, cells);
  const double seconds = best_seconds(rounds, {[&] { validate_local(batch, statuses); }})[0];
  require(statuses.to_host() == expected, "statuses on the device");
  return show(name, host.size() * sizeof(T) + count, seconds, peak);
}

void batches(Run& run, double peak) {
  const std::size_t count = run.size(12'000'000, 4'000);
  const Rules rules = Rules::sudoku(3, 3);
  const std::vector<std::uint8_t> host = make_boards(run, 3, count);
  fmt::print("{} boards of 9x9, 8-bit cells:\n", count);
  const double share = time_batch("gridcheck, with statuses", rules, host, false, peak);
  if (has_device()) run.target("of the bandwidth", share, 0.8);

  // The histogram takes twelve bytes per cell, so it gets only some of the boards.
  const std::size_t some = count / 16;
  const DeviceArray<std::uint8_t> cells({host.data(), host.data() + 81 * some});
  const DeviceArray<int> counts = zeros<int>(3 * 81 * some);
  const auto histogram = [&] {
    require(baseline::sudoku_histogram(cells.data, some, 3, counts.data) > 0, "the histogram");
  };
  show("plain atomic histogram, of a sixteenth", 81 * some, best_seconds(rounds, {histogram})[0],
       peak);

  const std::size_t quarter = count / 4;
  std::vector<std::uint8_t> transposed(81 * quarter);
  for (std::size_t i = 0; i < transposed.size(); ++i)
    transposed[i % 81 * quarter + i / 81] = host[i];
  fmt::print("{} boards:\n", quarter);
  time_batch("9x9, board index fastest", rules, transposed, true, peak);
  time_batch("9x9, 32-bit cells", rules, std::vector<int>(host.data(), host.data() + 81 * quarter),
             false, peak);
  time_batch("16x16", Rules::sudoku(4, 4), make_boards(run, 4, quarter), false, peak);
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
  const gridcheck::Board board(Rules::sudoku(box, box), cells);
  gridcheck::Validator validator(board);
  const std::vector<double> seconds = best_seconds(
      rounds, {histogram, [&] { require(validator.validate().valid(), "a valid grid"); },
               [&] { require(validator.validate(faulty).violation_count() == 3, "one fault"); },
               [&] { require(validate_local(board).valid(), "a valid grid"); },
               [&] { require(probably_complete_local(board), "a complete grid"); }});

  const std::size_t bytes = host.size() * sizeof(host[0]);
  fmt::print("{0}x{0}, 16-bit cells:\n", n);
  show("plain atomic histogram", bytes, seconds[0], peak);
  const double share = show("Validator", bytes, seconds[1], peak);
  if (has_device()) run.target("of the bandwidth", share, 0.3);
  show("Validator, one fault", bytes, seconds[2], peak);
  show("validate", bytes, seconds[3], peak);
  show("probably_complete", bytes, seconds[4], peak);

  gridcheck::Validator on_host(gridcheck::Board(board.rules(), host));
  const std::vector<double> host_seconds = best_seconds(
      rounds, {[&] { require(on_host.validate().violation_count() == 3, "one fault"); }});
  show("host cells, on the host's threads", bytes, host_seconds[0], peak);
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
  const auto sorted = zeros<std::uint64_t>(host.size());
  const auto work = zeros<std::uint64_t>(host.size() / 4 * 5);
  bool has_sort = false;
  const auto sort = [&] {
    has_sort = baseline::radix_sort(sparse.data, host.size(), sorted.data, work.data);
  };
  const std::vector<double> seconds = best_seconds(
      rounds, {histogram, unique(gridcheck::Ids(dense)), unique(gridcheck::Ids(sparse)), sort});

  const std::size_t bytes = host.size() * sizeof(host[0]);
  fmt::print("{} IDs of 64 bits:\n", host.size());
  show("plain atomic histogram, dense", bytes, seconds[0], peak);
  show("gridcheck, dense", bytes, seconds[1], peak);
  show("gridcheck, sparse", bytes, seconds[2], peak);
  if (!has_sort) return;
  show("CUB's radix sort, sparse", bytes, seconds[3], peak);
  run.target("dense IDs, times CUB", seconds[3] / seconds[1], 2);
  run.target("sparse IDs, times CUB", seconds[3] / seconds[2], 2);
}

/// A periodic red-black cube, in 64 patches.
template <class T>
void stencil(Run& run, double peak) {
  const int side = run.size(128, 4);
  std::vector<T> host(std::size_t{64} * side * side * side);
  for (std::size_t i = 0; i < host.size(); ++i) host[i] = (i + i / side + i / side / side) % 2;
  const DeviceArray<T> cells(host);
  std::vector<gridcheck::Patch> patches;
  for (int p = 0; p < 64; ++p) {
    const auto size = static_cast<std::int64_t>(host.size() / 64);
    patches.emplace_back(
        gridcheck::Cells(cells.data + p * size, size).on_device(),
        gridcheck::Block{{p / 16 * side, p / 4 % 4 * side, p % 4 * side}, {side, side, side}});
  }
  const Rules rules =
      Rules({4 * side, 4 * side, 4 * side}, gridcheck::Values(0, 1))
          .with(gridcheck::neighbors({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}).periodic_along({0, 1, 2}));
  gridcheck::Validator validator(gridcheck::Board(rules, patches));
  const double seconds =
      best_seconds(rounds, {[&] { require(validator.validate().valid(), "red and black"); }})[0];
  fmt::print("a periodic stencil on {} cells of {} bits:\n", host.size(), 8 * sizeof(T));
  const double share = show("Validator", host.size() * sizeof(T), seconds, peak);
  if (has_device()) run.target("of the bandwidth", share, 0.8);
}

void red_black_torus(Run& run, double peak) {
  const int side = run.size(2048, 32);
  const int rows = side * side;
  std::vector<int> offsets{0};
  std::vector<int> neighbors;
  std::vector<int> colors;
  for (int row = 0; row < rows; ++row) {
    const int x = row % side;
    for (const int step : {(x + 1) % side - x, (x + side - 1) % side - x, side, rows - side})
      neighbors.push_back((row + step) % rows);
    offsets.push_back(static_cast<int>(neighbors.size()));
    colors.push_back((x + row / side) % 2);
  }
  const DeviceArray<int> arrays[] = {DeviceArray(offsets), DeviceArray(neighbors),
                                     DeviceArray(colors)};
  const gridcheck::Coloring coloring(gridcheck::Graph(arrays[0], arrays[1]), arrays[2]);
  const auto loop = [&] {
    require(baseline::conflicts(arrays[0].data, arrays[1].data, arrays[2].data, rows) == 0,
            "the loop");
  };
  const std::vector<double> seconds = best_seconds(
      rounds, {loop, [&] { require(validate_local(coloring).valid(), "a proper colouring"); }});

  const std::size_t bytes = (offsets.size() + neighbors.size() + colors.size()) * sizeof(int);
  fmt::print("a colouring of {} vertices with 4 neighbours each:\n", rows);
  show("plain loop", bytes, seconds[0], peak);
  show("gridcheck", bytes, seconds[1], peak);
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
  stencil<int>(run, peak);
  stencil<std::uint8_t>(run, peak);
  many_ids(run, peak);
  red_black_torus(run, peak);
}

}  // namespace benchmark
