// Graphs and the patterns of matrices, in text files. The functions throw InputError.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program/io/parts/part.hpp"

namespace gridcheck::io {

/// What the first lines say, so that any rank can read any part of the rest.
struct GraphHeader {
  enum class Format : std::uint8_t { matrix_market, dimacs, metis };

  Format format = Format::metis;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t promised = 0;  ///< Entries or edges, as the format counts them.
  bool is_mirrored = false;   ///< Each entry stands for its reverse too.
  std::int64_t leading = 0;   ///< METIS' numbers before the neighbours of a vertex.
  std::int64_t trailing = 0;  ///< The values or weights after an entry.
  FilePart body;              ///< Starts after the line with the sizes.

  const char* format_name() const;
};

struct GraphFile {
  SharedFile file;
  GraphHeader header;
};

template <class Wire>
void fields(Wire& wire, GraphFile& graph) {
  GraphHeader& header = graph.header;
  wire(graph.file, header.format, header.rows, header.columns, header.promised, header.is_mirrored,
       header.leading, header.trailing, header.body);
}

/// From 0, whereas all three formats count from 1.
struct MatrixEntry {
  std::int64_t row = 0;
  std::int64_t column = 0;
};

/// Reads the header. The format is told by the content.
GraphFile open_graph(const SharedFile& file);

LineCount count_graph_lines(const GraphFile& graph, FilePart part);

/// Appends the entries of a part as they are stored. Returns its number of METIS' vertex lines.
std::int64_t read_entries(const GraphFile& graph, const FilePart& part,
                          std::vector<MatrixEntry>& entries, const Reached& reached = {});

/// These compare the totals of all parts with the header.
void require_vertices(const GraphFile& graph, std::int64_t vertex_lines);
void require_count(const GraphFile& graph, std::int64_t entries);

}  // namespace gridcheck::io
