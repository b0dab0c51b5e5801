#include "program/arguments.hpp"

#include <CLI/CLI.hpp>

#include <stdexcept>

#include <gridcheck/version.hpp>

#include "program/add_option.hpp"
#include "program/array_options.hpp"
#include "program/option_values.hpp"

namespace gridcheck::cli {
namespace {

CLI::Option* add_output(CLI::App& command, Text help, std::string& path) {
  return add(command, "-o", "FILE", help, [&](Text text) {
    if (text.empty()) throw std::invalid_argument("-o takes the name of a file");
    path = text;
  });
}

void add_files(CLI::App& command, FileArguments& to) {
  command.add_option("FILE", to.files, "Files of boards; - is standard input")
      ->type_name("")
      ->required();
  add(command, "--rules", "sudoku|latin|x|windoku|FILE.json", "The rules (default: sudoku)",
      [&](Text text) {
        to.reading.game = parse_rules(text);
        if (to.reading.game == io::Game::file) to.rules_path = text;
      });
  add(command, "--box", "RxC", "Rows and columns of a box; the side is R times C",
      [&](Text text) { to.reading.box = parse_box(text); });
  add(command, "--symbols", "CHARS", "The characters for the values, in order",
      [&](Text text) { to.reading.notation.symbols = parse_symbols(text); });
  add(command, "--blank", "MARK", "The one mark for a blank",
      [&](Text text) { to.reading.notation.blank = text; });
  add(command, "--columns", "A,B",
      "The board's column or JSON member, or the puzzle's and its solution's: names, or numbers "
      "from "
      "1. For a cell a column, a range such as 2-82",
      [&](Text text) { to.reading.columns = parse_columns(text); });
  add(command, "--format", "lines|rows|csv|json|npy", "The layout, which is otherwise guessed",
      [&](Text text) { to.reading.syntax = parse_format(text); });
  add_output(command, "Write to FILE in place of standard output", to.output);
  add(command, "--checkpoint", "DIR", "Record finished work in DIR, and take over what it has",
      [&](Text text) {
        if (text.empty()) throw std::invalid_argument("--checkpoint takes the name of a folder");
        to.checkpoint = text;
      });
  add(command, "--schedule", "static|shuffle|dynamic",
      "How ranks get their tasks (default: dynamic)",
      [&](Text text) { to.schedule = parse_schedule(text); });
  add(command, "--seed", "S", "For --schedule shuffle (default: 0)",
      [&](Text text) { to.seed = parse_seed(text); });
}

CLI::App& add_check(CLI::App& app, CheckArguments& to) {
  CLI::App& command =
      *app.add_subcommand("check", "Validate the boards in text, CSV, JSON or NumPy files");
  add_files(command, to);
  command.footer(
      "Examples:\n"
      "  gridcheck check puzzles.txt\n"
      "  gridcheck check --box 2x3 --require-complete six.txt\n"
      "  gridcheck check --columns puzzle,answer --json scores.csv\n"
      "  mpiexec -n 4 gridcheck check --rules latin --memory-limit 2G square.npy");
  command.add_flag("--require-complete", to.require_complete, "Exit with 1 for partial boards too");
  add(command, "--malformed", "error|invalid",
      "What a record is whose board cannot be read: an error (default), or one invalid board",
      [&](Text text) {
        if (text != "error" && text != "invalid")
          throw std::invalid_argument("--malformed takes error or invalid, not '" + text + "'");
        to.reading.keeps_malformed = text == "invalid";
      });
  command.add_flag("--each", to.each, "Print one word a board: complete, partial or invalid");
  command.add_flag("--json", to.json, "Print one JSON object or, with --each, one a board");
  add(command, "--memory-limit", "SIZE",
      "For a rank's passes over a large .npy grid, such as 512M or 4G (default: 128M)",
      [&](Text text) { to.reading.memory_limit = parse_size("--memory-limit", text); });
  return command;
}

CLI::App& add_solve(CLI::App& app, SolveArguments& to) {
  CLI::App& command =
      *app.add_subcommand("solve", "Solve the puzzles in files, or count their solutions");
  add_files(command, to);
  auto* count = command.add_flag("--count", to.count, "Print how many solutions each puzzle has");
  add(command, "--limit", "N", "Stop counting at N: 2 tells whether a solution is unique",
      [&](Text text) { to.limit = parse_count("--limit", text, 1); })
      ->needs(count);
  add(command, "--time-limit", "SECONDS", "For the whole run; what is left is 'unknown'",
      [&](Text text) { to.options.time_limit = parse_seconds(text); });
  add(command, "--frontier", "N",
      "Sub-boards that a hard puzzle is first cut into (default: automatic)", [&](Text text) {
        to.options.frontier = parse_count("--frontier", text, 1);
        if (to.options.frontier > 1 << 20)
          throw std::invalid_argument("--frontier takes at most 2^20");
      });
  command.footer(
      "Examples:\n"
      "  gridcheck solve puzzles.txt\n"
      "  gridcheck solve --count --limit 2 puzzles.txt\n"
      "  mpiexec -n 64 gridcheck solve --count --checkpoint saved sparse.txt");
  return command;
}

CLI::App& add_generate(CLI::App& app, GenerateArguments& to) {
  CLI::App& command = *app.add_subcommand("generate", "Write random boards");
  add(command, "--rules", "sudoku|latin", "The rules (default: sudoku)", [&](Text text) {
    if (text != "sudoku" && text != "latin") {
      throw std::invalid_argument("generate takes --rules sudoku or latin, not '" + text + "'");
    }
    to.shape.game = parse_rules(text);
  });
  add(command, "--box", "RxC", "Rows and columns of a box; the side is R times C (default: 3x3)",
      [&](Text text) { to.shape.box = parse_box(text); });
  add(command, "--boards", "N", "How many boards (default: 1)",
      [&](Text text) { to.boards = parse_count("--boards", text, 1); });
  add(command, "--blanks", "FRACTION", "The part of each board that is blank (default: 0)",
      [&](Text text) { to.blanks = parse_blanks(text); });
  auto* unique = command.add_flag(
      "--unique", to.unique,
      "Puzzles with exactly one solution, and as many blanks as that and --blanks allow");
  add(command, "--errors", "K", "Wrong cells in all, spread evenly over the boards (default: 0)",
      [&](Text text) { to.errors = parse_count("--errors", text, 0); })
      ->excludes(unique);
  add(command, "--seed", "S", "The same seed gives the same file (default: 0)",
      [&](Text text) { to.seed = parse_seed(text); });
  add_output(command, "A .npy file by that extension, else text; - is standard output", to.output)
      ->required();
  return command;
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  CLI::App app(
      "Validates and solves Sudoku, Latin squares and other grids, and checks IDs and colourings, "
      "alone or under mpiexec.",
      "gridcheck");
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 if all is valid or solved, 1 if not, 2 for an error, 3 if a signal "
      "stopped a run with --checkpoint.");
  app.set_version_flag("--version", version());
  CheckArguments check;
  SolveArguments solve;
  IdsArguments ids;
  ColoringArguments coloring;
  GenerateArguments generate;
  const CLI::App& check_command = add_check(app, check);
  const CLI::App& solve_command = add_solve(app, solve);
  const CLI::App& ids_command = add_ids(app, ids);
  const CLI::App& coloring_command = add_coloring(app, coloring);
  const CLI::App& generate_command = add_generate(app, generate);
  const CLI::App& info_command = *app.add_subcommand("info", "Print the version and build options");

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return Help{app.help()};
  } catch (const CLI::CallForVersion&) {
    return Help{"gridcheck " + std::string(version()) + "\n"};
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(error.what() + std::string(" (see gridcheck --help)"));
  }
  if (check_command.parsed()) return check;
  if (solve_command.parsed()) return solve;
  if (ids_command.parsed()) return ids;
  if (coloring_command.parsed()) return coloring;
  if (generate_command.parsed()) return generate;
  if (info_command.parsed()) return InfoArguments{};
  throw std::invalid_argument(
      "give a command: check, solve, ids, coloring, generate or info (see gridcheck --help)");
}

}  // namespace gridcheck::cli
