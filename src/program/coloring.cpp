#include <gridcheck/coloring.hpp>

#include <fmt/format.h>

#include "core/text.hpp"
#include "program/commands.hpp"
#include "program/graph_rows.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {
namespace {

io::GraphFile open_graph(const ColoringArguments& arguments) {
  io::GraphFile graph = io::open_graph(io::SharedFile(arguments.graph));
  const io::GraphHeader& header = graph.header;
  if (arguments.partial || header.rows == header.columns) return graph;
  throw io::InputError(arguments.graph, header.body.before.lines,
                       fmt::format("a matrix of {}x{} is no graph: --partial checks its columns",
                                   header.rows, header.columns));
}

void require_one_each(const ColoringArguments& arguments, const io::GraphHeader& header,
                      std::int64_t colors) {
  if (colors == header.columns) return;
  throw io::InputError(
      arguments.colors,
      fmt::format("it has {}, but the {} header of {} gives {} {}",
                  detail::counted(colors, "colour"), header.format_name(), arguments.graph,
                  header.columns, arguments.partial ? "columns" : "vertices"));
}

/// For colours beside the numbers of their vertices.
void require_order(const World& world, const IdFiles& files) {
  std::int64_t misfits[2] = {};  // For vertices from 0, and from 1.
  for (std::int64_t i = 0; i < files.mine.size(); ++i) {
    for (const int origin : {0, 1})
      misfits[origin] += files.mine.data()[2 * i + 1] != files.first + i + origin ? 1 : 0;
  }
  world.sum(misfits, 2);
  if (misfits[0] == 0 || misfits[1] == 0) return;
  throw io::InputError(
      files.sources[0].file.name(),
      fmt::format("the vertices in column {} do not count up from 0 or 1: sort the rows by them",
                  files.sources[0].table.numbering + 1));
}

/// A list of edges under a line of counts can fit the header of METIS, but hardly its demands.
void require_metis_graph(const World& world, const std::string& file, const GraphRows& rows) {
  const Report report = validate(Graph(rows.offsets, rows.neighbors), world.handle());
  if (report.valid()) return;
  const Kind kind = report.violations()[0].kind;
  throw io::InputError(
      file, fmt::format("read as METIS, vertex {} lists {} {}, which METIS forbids: write a list "
                        "of edges as DIMACS or Matrix Market",
                        report.keys()[0][0] + 1, report.keys()[0][1] + 1,
                        kind == Kind::too_few    ? "but not the reverse"
                        : kind == Kind::too_many ? "more than once"
                                                 : "as its own neighbour"));
}

/// The colours of this rank's block of the vertices.
std::vector<std::int64_t> own_colors(const World& world, const IdFiles& files) {
  std::vector<io::MatrixEntry> numbered;
  world.together([&] {
    numbered.reserve(files.mine.size());
    for (std::int64_t i = 0; i < files.mine.size(); ++i)
      numbered.push_back({files.first + i, files.mine.data()[i * files.mine.words()]});
  });
  const Blocks blocks(files.rows, world.size());
  numbered = world.route(std::move(numbered),
                         [&](const io::MatrixEntry& entry) { return blocks.owner(entry.row); });
  std::vector<std::int64_t> colors;
  world.together([&] {
    colors.reserve(numbered.size());
    for (const io::MatrixEntry& entry : numbered) colors.push_back(entry.column);
  });
  return colors;
}

Coloring subject_of(const ColoringArguments& arguments, const IdFiles& files, const GraphRows& rows,
                    const std::vector<std::int64_t>& colors) {
  const Cells cells = files.is_unsigned[0]
                          ? Cells(reinterpret_cast<const std::uint64_t*>(colors.data()),
                                  static_cast<std::int64_t>(colors.size()))
                          : Cells(colors);
  Coloring subject(Graph(rows.offsets, rows.neighbors), cells);
  subject =
      arguments.partial ? subject.partial_distance_2() : subject.at_distance(arguments.distance);
  if (!arguments.uncolored) return subject;
  const Literal blank = files.sources[0].array.as_held(*arguments.uncolored);
  // One that the colours' type cannot hold would stand for another colour with its bits.
  return blank.bits >= 0 || blank.huge == files.is_unsigned[0] ? subject.uncolored(blank) : subject;
}

}  // namespace

bool coloring(const ColoringArguments& arguments) {
  const World world;
  Progress progress(world.rank() != 0);
  io::GraphFile graph;
  world.from_root(graph, [&] { graph = open_graph(arguments); });
  IdFiles files =
      read_id_files(world, {arguments.colors}, {"", arguments.columns, true}, {}, progress);
  require_one_each(arguments, graph.header, files.rows);
  if (files.mine.words() > 1) require_order(world, files);

  // An edge counts whichever way it is stored, but distance 2 is fastest with both.
  const bool has_both = graph.header.format == io::GraphHeader::Format::metis;
  const bool mirror =
      arguments.partial ? graph.header.is_mirrored : arguments.distance == 2 && !has_both;
  GraphEntries entries = read_graph_entries(world, graph, progress);
  const std::int64_t stored = entries.stored;
  io::require_count(graph, stored);
  refuse_absurd_rows(graph, graph.header.columns + stored);
  const GraphRows rows =
      rows_of(world, graph, std::move(entries), mirror ? Mirror::without_repeats : Mirror::no);
  if (has_both) require_metis_graph(world, arguments.graph, rows);
  const std::vector<std::int64_t> colors = own_colors(world, files);

  choose_types(world, files, true);
  Options options;
  options.max_violations = most_listed(arguments.json);
  const Report report =
      validate(subject_of(arguments, files, rows, colors), world.handle(), options);
  std::vector<std::vector<io::IdOrigin>> places;
  for (const Violation& violation : report.violations())
    places.push_back(origins_of(world, files, violation.cells));
  progress.clear();
  if (world.rank() == 0) {
    require_unchanged(files);
    graph.file.require_unchanged();
    const ColoringSummary summary{arguments, graph.header, stored, files, report, places};
    io::print(arguments.json ? as_json(summary) : as_text(summary));
  }
  return report.valid();
}

}  // namespace gridcheck::cli
