// `gridcheck solve` beside qqwing and cadical, and on two cores.
#include <cstdlib>

#include "program.hpp"

namespace benchmark {
namespace {

void beside_qqwing(Run& run, const Shell& shell) {
  const char* const own = std::getenv("GRIDCHECK_BENCHMARK_PUZZLES");
  if (own != nullptr) {
    std::ifstream file(own);
    std::string text;
    for (std::string line; std::getline(file, line);) text += line[0] == '#' ? "" : line + '\n';
    shell.write("puzzles", text);
  } else {
    const auto command =
        fmt::format("generate --unique --boards {} -o puzzles", run.size(30'000, 5));
    require(shell.succeeds(Shell::program(1) + command), command);
  }
  const Work ours = shell.work(Shell::program(1) + "solve --count --limit 2 puzzles", "1\n");
  const Work theirs = shell.work("qqwing --solve --count-solutions <puzzles", "unique");
  const auto seconds = best_seconds(run.size(2, 1), {ours, ours, theirs});
  const double best = std::min(seconds[0], seconds[1]);
  fmt::print("9x9 puzzles: qqwing {:.3f} s, gridcheck {:.3f} s\n", seconds[2], best);
  run.target("times qqwing", seconds[2] / best, 30);
}

/// Each cell has one value, and each group each value once: at least one, and no pair.
std::string direct_encoding(const std::vector<int>& cells, int box) {
  const int n = box * box;
  std::string text;
  const auto exactly_one = [&](const auto& variable) {
    for (int i = 0; i < n; ++i) text += fmt::format("{} ", variable(i) + 1);
    text += "0\n";
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < i; ++j)
        text += fmt::format("-{} -{} 0\n", variable(j) + 1, variable(i) + 1);
    }
  };
  for (int cell = 0; cell < n * n; ++cell) {
    const int group = cell / n;
    const int value = cell % n;
    if (cells[cell] > 0) text += fmt::format("{} 0\n", cell * n + cells[cell]);
    exactly_one([&](int i) { return cell * n + i; });
    exactly_one([&](int i) { return (group * n + i) * n + value; });
    exactly_one([&](int i) { return (i * n + group) * n + value; });
    exactly_one([&](int i) {
      return ((group / box * box + i / box) * n + group % box * box + i % box) * n + value;
    });
  }
  return fmt::format("p cnf {} {}\n", n * n * n, std::count(text.begin(), text.end(), '\n')) + text;
}

void beside_cadical(Run& run, const Shell& shell) {
  const int box = run.size(5, 3);
  double ours = 0;
  double theirs = 0;
  for (int board = 0; board < run.size(10, 1); ++board) {
    std::vector<int> cells(box * box * box * box);
    fill_sudoku(run.random, box, cells.data());
    std::string text;
    for (int& cell : cells) text += fmt::format("{} ", cell = run.random() % 100 < 45 ? cell : 0);
    shell.write("board", text);
    shell.write("cnf", direct_encoding(cells, box));
    const auto seconds = best_seconds(1, {shell.work(Shell::program(1) + "solve board", "1"),
                                          shell.work("sh -c 'cadical -q cnf; true'", "s SAT")});
    ours += seconds[0];
    theirs += seconds[1];
  }
  fmt::print("25x25 boards, 45% filled: cadical {:.2f} s, gridcheck {:.2f} s\n", theirs, ours);
  run.target("1.5 times cadical / gridcheck", 1.5 * theirs / ours, 1);
}

}  // namespace

void solve(Run& run) {
  if (!has_program()) return;
  const Shell shell;
  const auto has = [&](const std::string& peer) {
    const bool found = shell.succeeds("sh -c 'command -v " + peer + "'");
    if (!found) fmt::print("not compared with {}, which is not installed\n", peer);
    return found;
  };
  if (has("qqwing")) beside_qqwing(run, shell);
  if (std::getenv("GRIDCHECK_BENCHMARK_PUZZLES") != nullptr) return;
  if (has("cadical")) beside_cadical(run, shell);

  shell.write("sparse", sparse_puzzle(run));
  const std::string count = "solve --count sparse";
  const double one = best_seconds(1, {shell.work(Shell::program(1) + count, "\n")})[0];
  const std::string answer = shell.read("out");
  const auto two = best_seconds(run.size(2, 1), {shell.work(Shell::program(2) + count, answer),
                                                 shell.work(Shell::program(1, 2) + count, answer)});
  fmt::print("counting {} solutions: {:.1f} s on one thread\n", std::stoll(answer), one);
  run.target("2 threads", one / two[0], 1.8);
  run.target("2 ranks", one / two[1], 1.8);
}

}  // namespace benchmark
