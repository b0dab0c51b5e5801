#include <gridcheck/graph.hpp>

#include "program/commands.hpp"
#include "program/graph_rows.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {

bool graph(const GraphArguments& arguments) {
  using Format = io::GraphHeader::Format;
  const World world;
  Progress progress(world.rank() != 0);
  io::GraphFile file;
  world.from_root(file, [&] { file = io::open_graph(io::SharedFile(arguments.file)); });
  const io::GraphHeader& header = file.header;
  if (header.rows != header.columns)
    throw io::InputError(arguments.file, header.body.before.lines,
                         "a matrix that is not square is no graph");

  GraphEntries entries = read_graph_entries(world, file, progress);
  const std::int64_t stored = entries.stored;
  // An edge that lacks its reverse makes METIS' count false too, and says more.
  if (header.format != Format::metis) {
    io::require_count(file, stored);
    refuse_absurd_rows(file, 2 * stored);
  }
  if (header.format == Format::matrix_market) {
    const auto is_diagonal = [](const io::MatrixEntry& entry) { return entry.row == entry.column; };
    entries.mine.erase(std::remove_if(entries.mine.begin(), entries.mine.end(), is_diagonal),
                       entries.mine.end());
  }
  Options options;
  options.max_violations = most_listed(arguments.json);
  const auto check = [&](GraphEntries some, Mirror mirror) {
    const GraphRows rows = rows_of(world, file, std::move(some), mirror);
    return validate(Graph(rows.offsets, rows.neighbors), world.handle(), options);
  };
  // DIMACS files list each edge once or both ways, and do not say which.
  bool is_mirrored = header.is_mirrored;
  if (header.format == Format::dimacs) {
    GraphEntries copy;
    world.together([&] { copy = entries; });
    is_mirrored = 2 * check(std::move(copy), Mirror::no).violation_count(Kind::too_few) >= stored;
  }
  const GraphSummary summary{file, stored, is_mirrored,
                             check(std::move(entries), is_mirrored ? Mirror::yes : Mirror::no)};
  if (summary.report.valid()) io::require_count(file, stored);
  progress.clear();
  if (world.rank() == 0) {
    file.file.require_unchanged();
    io::print(arguments.json ? as_json(summary) : as_text(summary));
  }
  return summary.report.valid();
}

}  // namespace gridcheck::cli
