#include "program/io/graphs/graph_file.hpp"

#include <algorithm>

#include "program/io/decoding.hpp"
#include "program/io/graphs/formats.hpp"
#include "program/io/text/lines.hpp"

namespace gridcheck::io {
namespace {

using Format = GraphHeader::Format;

constexpr const char* formats = "Matrix Market, DIMACS or METIS graph";

bool is_marked(std::string_view line) { return starts_with(trimmed(line), "%"); }

GraphHeader read_header(Input& input) {
  Lines lines(input);
  GraphHeader header;
  Words words;
  const bool has_sizes = lines.take_while([&](std::string_view line) {
    split_at_spaces(line, words);
    if (words.empty()) return true;
    if (matrix_market::is_banner(words)) matrix_market::read_banner(words, header = {});
    if (is_marked(line)) return true;
    if (header.format == Format::matrix_market) {
      matrix_market::read_sizes(words, header);
    } else if (dimacs::is_comment(words)) {
      return true;
    } else if (words[0] == "p") {
      dimacs::read_problem(words, header);
    } else if (metis::is_header(words)) {
      metis::read_header(words, header);
    } else {
      detail::fail("{} is not the header of a {}", shown(line), formats);
    }
    return false;
  });
  if (!has_sizes) detail::fail("it ends before the sizes of a {}", formats);
  header.body = lines.rest();
  return header;
}

[[noreturn]] void refuse(const GraphFile& graph, const std::string& promise, std::int64_t found) {
  throw InputError(graph.file.name(), graph.header.body.before.lines,
                   fmt::format("the {} header promises {}, but the file has {}",
                               graph.header.format_name(), promise, found));
}

}  // namespace

void require_number(std::string_view word) {
  const auto is_numeric = [](char c) {
    return is_digit(c) || c == '.' || c == '-' || c == '+' || upper(c) == 'E' || upper(c) == 'D';
  };
  if (std::all_of(word.begin(), word.end(), is_numeric) &&
      std::any_of(word.begin(), word.end(), is_digit))
    return;
  const std::string name = upper(word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0));
  if (name != "INF" && name != "INFINITY" && name != "NAN")
    detail::fail("{} is not a number", shown(word));
}

const char* GraphHeader::format_name() const {
  if (format == Format::matrix_market) return "Matrix Market";
  return format == Format::dimacs ? "DIMACS" : "METIS";
}

GraphFile open_graph(const SharedFile& file) {
  GraphFile graph{file, {}};
  file.read([&](Input& input) {
    if (file.is_hdf5() || is_npy(input) || is_npz(input))
      detail::fail("this is a file of arrays, and no {}", formats);
    graph.header = read_header(input);
  });
  return graph;
}

LineCount count_graph_lines(const GraphFile& graph, FilePart part) {
  LineCount count;
  graph.file.read([&](Input& input) {
    Lines(input, part).for_each([&](std::string_view line) {
      ++count.lines;
      count.records += is_marked(line) ? 0 : 1;
    });
  });
  return count;
}

std::int64_t read_entries(const GraphFile& graph, const FilePart& part,
                          std::vector<MatrixEntry>& entries, const Reached& reached) {
  if (part.empty()) return 0;
  const GraphHeader& header = graph.header;
  std::int64_t vertex = part.before.records;
  graph.file.read([&](Input& input) {
    Words words;
    Lines(input, part, reached).for_each([&](std::string_view line) {
      if (is_marked(line)) return;
      split_at_spaces(line, words);
      if (header.format == Format::metis)
        return metis::read_vertex(words, vertex++, header, entries);
      if (words.empty()) return;
      if (header.format == Format::dimacs) return dimacs::read_line(words, header, entries);
      entries.push_back(matrix_market::read_entry(words, header));
    });
  });
  return vertex - part.before.records;
}

void require_vertices(const GraphFile& graph, std::int64_t vertex_lines) {
  if (graph.header.format == Format::metis && vertex_lines < graph.header.rows)
    refuse(graph, fmt::format("{} lines of vertices", graph.header.rows), vertex_lines);
}

void require_count(const GraphFile& graph, std::int64_t entries) {
  const std::int64_t promised = graph.header.promised;
  if (graph.header.format == Format::metis) {
    if (entries != 2 * promised)
      refuse(graph, fmt::format("{} edges, and so {} neighbours", promised, 2 * promised), entries);
  } else if (graph.header.format == Format::dimacs) {
    // Some files list each edge both ways and count it once, and some the reverse.
    if (entries != promised && entries != 2 * promised && 2 * entries != promised)
      refuse(graph, fmt::format("{} edges", promised), entries);
  } else if (entries != promised) {
    refuse(graph, fmt::format("{} entries", promised), entries);
  }
}

}  // namespace gridcheck::io
