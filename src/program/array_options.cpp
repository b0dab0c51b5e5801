#include "program/array_options.hpp"

#include <stdexcept>

#include "program/add_option.hpp"
#include "program/io/ids/whole_number.hpp"
#include "program/io/text/csv.hpp"
#include "program/option_values.hpp"

namespace gridcheck::cli {
namespace {

Literal parse_integer(Text option, Text text) {
  if (const auto integer = io::integer_in(text)) return *integer;
  refuse(option, "an integer from -2^63 to 2^64 - 1", text);
}

bool is_below(Literal a, Literal b) {
  return std::pair(a.huge, a.bits) < std::pair(b.huge, b.bits);
}

std::pair<Literal, Literal> parse_range(Text text) {
  const std::size_t dots = text.find("..");
  const auto first = io::integer_in(text.substr(0, dots));
  const auto last =
      dots == std::string::npos ? std::nullopt : io::integer_in(text.substr(dots + 2));
  if (!first || !last || is_below(*last, *first))
    refuse("--exactly", "an ascending range, such as 0..999", text);
  const auto span =
      static_cast<std::uint64_t>(last->bits) - static_cast<std::uint64_t>(first->bits);
  if (span >> 62U != 0 || (last->huge && is_below(*first, 0)))
    refuse("--exactly", "a range of at most 2^62 IDs", text);
  return {*first, *last};
}

std::vector<std::string> parse_column_list(Text text) {
  std::vector<std::string> columns;
  const auto no_more = [](std::string&) { return false; };
  if (!io::read_csv(text, ',', no_more, columns) ||
      std::count(columns.begin(), columns.end(), "") > 0)
    refuse("--columns", "names or numbers, with commas between them", text);
  return columns;
}

}  // namespace

CLI::App& add_ids(CLI::App& app, IdsArguments& to) {
  CLI::App& command = *app.add_subcommand("ids", "Find IDs that occur too often, or are missing");
  command
      .add_option("FILE", to.files,
                  "Text, CSV, .npy, .npz or HDF5 files, which together are one set; - is standard "
                  "input")
      ->type_name("")
      ->required();
  add(command, "--dataset", "PATTERN", "The arrays within HDF5 and .npz files; * is a wildcard",
      [&](Text text) {
        if (text.empty()) refuse("--dataset", "a name or a pattern", text);
        to.dataset = text;
      });
  add(command, "--columns", "A,B,..",
      "The columns that are an ID's words: names, or numbers from 1",
      [&](Text text) { to.columns = parse_column_list(text); });
  command.add_flag("--unordered", to.unordered, "Compare IDs after sorting their words");
  add(command, "--at-most", "K", "How often an ID may occur (default: 1)",
      [&](Text text) { to.at_most = parse_count("--at-most", text, 1); });
  add(command, "--exactly", "FIRST..LAST", "Each ID in this range must occur, and no other",
      [&](Text text) { to.exactly = parse_range(text); });
  add(command, "--ignoring", "ID",
      "Skip the IDs that have this in any word; with --unordered, it is padding",
      [&](Text text) { to.ignoring = parse_integer("--ignoring", text); });
  command.add_flag("--json", to.json, "Print one JSON object");
  command.callback([&] {
    if (to.exactly && to.ignoring && !is_below(*to.ignoring, to.exactly->first) &&
        !is_below(to.exactly->second, *to.ignoring))
      throw std::invalid_argument("the ID of --ignoring is in the range of --exactly");
  });
  command.footer(
      "Examples:\n"
      "  gridcheck ids --dataset 'PartType*/ParticleIDs' snapshot.*.hdf5\n"
      "  gridcheck ids --exactly 0..999 permutation.txt\n"
      "  gridcheck ids --unordered --at-most 2 faces.npy");
  return command;
}

CLI::App& add_coloring(CLI::App& app, ColoringArguments& to) {
  CLI::App& command = *app.add_subcommand("coloring", "Check the colouring of a graph or a matrix");
  command.add_option("GRAPH", to.graph, "A Matrix Market, DIMACS or METIS file")
      ->type_name("")
      ->required();
  command.add_option("COLORS", to.colors, "One integer per vertex, in any form that ids reads")
      ->type_name("")
      ->required();
  const CLI::Option* distance =
      add(command, "--distance", "1|2", "How far apart equal colours still conflict (default: 1)",
          [&](Text text) {
            if (text != "1" && text != "2") refuse("--distance", "1 or 2", text);
            to.distance = text[0] - '0';
          });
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

}  // namespace gridcheck::cli
