#include "program/graph_rows.hpp"

#include <algorithm>
#include <numeric>

#include "program/sharing.hpp"

namespace gridcheck::cli {
namespace {

using Entries = std::vector<io::MatrixEntry>;

void add_reverses(Entries& entries) {
  const std::size_t stored = entries.size();
  entries.reserve(2 * stored);
  for (std::size_t i = 0; i < stored; ++i) {
    if (entries[i].row != entries[i].column) entries.push_back({entries[i].column, entries[i].row});
  }
}

void sort_into_rows(const Entries& entries, std::int64_t first, std::int64_t count,
                    GraphRows& rows) {
  rows.offsets.assign(count + 1, 0);
  for (const io::MatrixEntry& entry : entries) ++rows.offsets[entry.row - first];
  std::partial_sum(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
  rows.neighbors.resize(entries.size());
  // From the back, so that each offset ends at the start of its row.
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry)
    rows.neighbors[--rows.offsets[entry->row - first]] = entry->column;
}

/// The library is fastest at distance 2 with sorted rows that have no repeats.
void simplify(GraphRows& rows) {
  const auto all = rows.neighbors.begin();
  auto kept = all;
  for (std::size_t row = 0; row + 1 < rows.offsets.size(); ++row) {
    const auto first = all + rows.offsets[row];
    auto last = all + rows.offsets[row + 1];
    std::sort(first, last);
    last = std::unique(first, last);
    rows.offsets[row] = kept - all;
    kept = kept == first ? last : std::copy(first, last, kept);
  }
  rows.offsets.back() = kept - all;
  rows.neighbors.erase(kept, rows.neighbors.end());
}

}  // namespace

GraphEntries read_graph_entries(const World& world, const io::GraphFile& graph,
                                Progress& progress) {
  const io::FilePart part = share_out(
      world, {io::extent_of_text(graph.file, graph.header.body)},
      [&](std::size_t, const io::FilePart& some) { return io::count_graph_lines(graph, some); })[0];
  Entries entries;
  std::int64_t vertex_lines = 0;
  world.together([&] {
    vertex_lines = io::read_entries(graph, part, entries, [&](std::int64_t offset) {
      progress.show(static_cast<std::int64_t>(entries.size()), "edge", offset - part.begin,
                    part.end == INT64_MAX ? 1 : part.end - part.begin);
    });
  });

  const auto totals = world.totals(static_cast<std::int64_t>(entries.size()), vertex_lines);
  io::require_vertices(graph, totals[1]);
  return {std::move(entries), totals[0]};
}

void refuse_absurd_rows(const io::GraphFile& graph, std::int64_t borne_out) {
  const io::GraphHeader& header = graph.header;
  if (header.rows - borne_out <= std::int64_t{1} << 24) return;
  throw io::InputError(graph.file.name(), header.body.before.lines,
                       "more than 2^24 of its " + std::to_string(header.rows) + " rows are empty");
}

GraphRows rows_of(const World& world, const io::GraphFile& graph, GraphEntries read,
                  Mirror mirror) {
  GraphRows rows;
  Entries& entries = read.mine;
  world.together([&] {
    if (mirror != Mirror::no) add_reverses(entries);
  });
  const Blocks blocks(graph.header.rows, world.size());
  entries = world.route(std::move(entries),
                        [&](const io::MatrixEntry& entry) { return blocks.owner(entry.row); });
  world.together([&] {
    const std::int64_t first = blocks.first(world.rank());
    sort_into_rows(entries, first, blocks.first(world.rank() + 1) - first, rows);
    if (mirror == Mirror::without_repeats) simplify(rows);
  });
  return rows;
}

}  // namespace gridcheck::cli
