#include "program/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include <stdexcept>

#include <gridcheck/version.hpp>

#include "checks/mesh/access.hpp"
#include "program/commands.hpp"
#include "program/option_values.hpp"

namespace gridcheck::cli {
namespace {

/// Adds an option whose value `take` parses. `value` stands for it in the help.
CLI::Option* add(CLI::App& command, Text name, Text value, Text help,
                 const std::function<void(Text)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value);
}

/// Its value may be any text but none.
CLI::Option* add_name(CLI::App& command, Text name, Text value, Text help, std::string& to) {
  return add(command, name, value, help, [name, &to](Text text) {
    if (text.empty()) refuse(name, "a name", text);
    to = text;
  });
}

/// `names` is "a|b|c", with one of `values` for each.
template <class T>
CLI::Option* add_choice(CLI::App& command, Text name, Text names, Text help, T& to,
                        const std::vector<T>& values) {
  return add(command, name, names, help, [=, &to](Text text) {
    const io::Words words = io::fields_of(names, '|');
    const auto found = std::find(words.begin(), words.end(), text);
    if (found == words.end())
      refuse(name,
             fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back()),
             text);
    to = values[found - words.begin()];
  });
}

template <class T>
void add_operand(CLI::App& command, Text name, Text help, T& to) {
  command.add_option(name, to, help)->type_name("")->required();
}

void add_files(CLI::App& command, FileArguments& to) {
  add_operand(command, "FILE", "Files of boards; - is standard input", to.files);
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
      "from 1. For one cell per column, a range such as 2-82",
      [&](Text text) {
        to.reading.columns = parse_columns(text);
        if (to.reading.columns.size() > 2)
          refuse("--columns", "one column, or the puzzle's and the solution's", text);
      });
  using io::Syntax;
  add_choice(command, "--format", "lines|rows|csv|json|npy",
             "The layout, which is otherwise guessed", to.reading.syntax,
             {Syntax::lines, Syntax::rows, Syntax::csv, Syntax::json, Syntax::npy});
  add_name(command, "-o", "FILE", "Write to FILE in place of standard output", to.output);
  add_name(command, "--checkpoint", "DIR", "Record finished work in DIR, and take over what it has",
           to.checkpoint);
  add_choice(command, "--schedule", "static|shuffle|dynamic",
             "How ranks get their tasks (default: dynamic)", to.schedule,
             {Schedule::blocks, Schedule::shuffle, Schedule::dynamic});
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
  add_choice(
      command, "--malformed", "error|invalid",
      "What a record is whose board cannot be read: an error (default), or one invalid board",
      to.reading.keeps_malformed, {false, true});
  command.add_flag("--each", to.each, "Print one word per board: complete, partial or invalid");
  command.add_flag("--json", to.json, "Print one JSON object or, with --each, one per board");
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
  add_choice(command, "--rules", "sudoku|latin", "The rules (default: sudoku)", to.shape.game,
             {io::Game::sudoku, io::Game::latin});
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
  add_name(command, "-o", "FILE", "A .npy file by that extension, else text; - is standard output",
           to.output)
      ->required();
  return command;
}

CLI::App& add_mesh(CLI::App& app, MeshArguments& to) {
  CLI::App& command = *app.add_subcommand(
      "mesh", "Find flipped and inverted elements, seams, holes and loose parts");
  add_operand(command, "FILE", "Gmsh, VTK or Exodus II files, which together are one mesh",
              to.files);
  command
      .add_option_function<std::vector<std::string>>(
          "--allow",
          [&](const std::vector<std::string>& names) {
            for (Text name : names) to.allowed.push_back(detail::mesh_kind(name));
          },
          "Kinds that are counted, but no violations: " + detail::mesh_kinds())
      ->type_name("KIND,..")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_flag("--boundary", to.boundary,
                   "Each free face must be an element of one dimension less, or in a side set");
  command.add_flag("--json", to.json, "Print one JSON object");
  add(command, "-o", "FAULTS.vtu", "Write the elements and nodes at fault, for ParaView",
      [&](Text text) {
        if (text.size() < 5 || text.substr(text.size() - 4) != ".vtu")
          refuse("-o", "a name that ends in .vtu", text);
        to.output = text;
      });
  command.footer(
      "Examples:\n"
      "  gridcheck mesh wing.msh\n"
      "  gridcheck mesh --boundary --allow disconnected -o faults.vtu engine.exo\n"
      "  mpiexec -n 4 gridcheck mesh result.pvtu");
  return command;
}

CLI::App& add_graph(CLI::App& app, GraphArguments& to) {
  CLI::App& command = *app.add_subcommand("graph", "Find one-way edges, loops and repeated edges");
  add_operand(command, "FILE", "A Matrix Market, DIMACS or METIS file", to.file);
  command.add_flag("--json", to.json, "Print one JSON object");
  return command;
}

CLI::App& add_ids(CLI::App& app, IdsArguments& to) {
  CLI::App& command = *app.add_subcommand("ids", "Find IDs that occur too often, or are missing");
  add_operand(command, "FILE",
              "Text, CSV, LAMMPS dumps, .npy, .npz, HDF5 or netCDF files, which together are one "
              "set; - is standard input",
              to.files);
  add_name(command, "--dataset", "PATTERN",
           "The arrays within HDF5, netCDF and .npz files; * is a wildcard", to.dataset);
  add(command, "--columns", "A,B,..",
      "The columns that are an ID's words: names, or numbers from 1",
      [&](Text text) { to.columns = parse_columns(text); });
  command.add_flag("--unordered", to.unordered, "Compare IDs after sorting their words");
  auto* at_most = add(command, "--at-most", "K", "How often an ID may occur (default: 1)",
                      [&](Text text) { to.at_most = parse_count("--at-most", text, 1); });
  auto* exactly =
      add(command, "--exactly", "FIRST..LAST", "Each ID in this range must occur, and no other",
          [&](Text text) { to.exactly = parse_range(text); });
  add(command, "--ignoring", "ID",
      "Skip the IDs that have this in any word; with --unordered, it is padding",
      [&](Text text) { to.ignoring = parse_integer("--ignoring", text); });
  const auto add_others = [&](Text name, Text help, std::vector<std::string>& files) {
    return command.add_option(name, files, help + "; repeat it for several files")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->excludes(at_most, exactly);
  };
  add_others("--same-as", "Each ID must occur as often as in this file", to.same_as)
      ->excludes(add_others("--within", "Each ID must be in this file", to.within));
  command.add_flag("--json", to.json, "Print one JSON object");
  command.callback([&] {
    const auto is_piped = [](const auto& files) {
      return std::count(files.begin(), files.end(), "-") > 0;
    };
    if (is_piped(to.files) && (is_piped(to.same_as) || is_piped(to.within)))
      throw std::invalid_argument("standard input can be read only once");
    if (to.exactly && to.ignoring && !is_below(*to.ignoring, to.exactly->first) &&
        !is_below(to.exactly->second, *to.ignoring))
      throw std::invalid_argument("the ID of --ignoring is in the range of --exactly");
  });
  command.footer(
      "Examples:\n"
      "  gridcheck ids --dataset 'PartType*/ParticleIDs' snapshot.*.hdf5\n"
      "  gridcheck ids --same-as before.dump after.dump\n"
      "  gridcheck ids --exactly 0..999 permutation.txt\n"
      "  gridcheck ids --unordered --at-most 2 faces.npy");
  return command;
}

CLI::App& add_coloring(CLI::App& app, ColoringArguments& to) {
  CLI::App& command = *app.add_subcommand("coloring", "Check the colouring of a graph or a matrix");
  add_operand(command, "GRAPH", "A Matrix Market, DIMACS or METIS file", to.graph);
  add_operand(command, "COLORS", "One integer per vertex, in any form that ids reads", to.colors);
  add(command, "--columns", "NAME", "The column of the colours: a name, or a number from 1",
      [&](Text text) {
        to.columns = parse_columns(text);
        if (to.columns.size() > 1) refuse("--columns", "one column", text);
      });
  const CLI::Option* distance =
      add_choice(command, "--distance", "1|2",
                 "How far apart equal colours still conflict (default: 1)", to.distance, {1, 2});
  command.add_flag("--partial", to.partial,
                   "The colours are those of a matrix's columns, and must differ within each row");
  add(command, "--uncolored", "C", "The colour of vertices that have none yet",
      [&](Text text) { to.uncolored = parse_integer("--uncolored", text); });
  command.add_flag("--json", to.json, "Print one JSON object");
  command.callback([&to, distance] {
    if (to.partial && distance->count() > 0 && to.distance == 1)
      throw std::invalid_argument("--partial does not go with --distance 1");
    if (to.partial) to.distance = 2;
    if (to.graph == "-" && to.colors == "-")
      throw std::invalid_argument("the graph and the colours cannot both be standard input");
  });
  command.footer(
      "Examples:\n"
      "  gridcheck coloring queen8_8.col colors.txt\n"
      "  mpiexec -n 4 gridcheck coloring --partial jacobian.mtx colors.npy");
  return command;
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  CLI::App app(
      "Checks meshes, IDs, graphs and colourings, and validates and solves Sudoku and other grids, "
      "alone or under mpiexec.",
      "gridcheck");
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 if all is valid or solved, 1 if not, 2 for an error, 3 if a signal "
      "stopped a run with --checkpoint.");
  app.set_version_flag("--version", version());
  MeshArguments mesh;
  GraphArguments graph;
  CheckArguments check;
  SolveArguments solve;
  IdsArguments ids;
  ColoringArguments coloring;
  GenerateArguments generate;
  const CLI::App& mesh_command = add_mesh(app, mesh);
  const CLI::App& ids_command = add_ids(app, ids);
  const CLI::App& graph_command = add_graph(app, graph);
  const CLI::App& coloring_command = add_coloring(app, coloring);
  const CLI::App& check_command = add_check(app, check);
  const CLI::App& solve_command = add_solve(app, solve);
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
  if (mesh_command.parsed()) return mesh;
  if (graph_command.parsed()) return graph;
  if (check_command.parsed()) return check;
  if (solve_command.parsed()) return solve;
  if (ids_command.parsed()) return ids;
  if (coloring_command.parsed()) return coloring;
  if (generate_command.parsed()) return generate;
  if (info_command.parsed()) return Help{info()};
  throw std::invalid_argument(
      "give a command: mesh, ids, graph, coloring, check, solve, generate or info (see gridcheck "
      "--help)");
}

}  // namespace gridcheck::cli
