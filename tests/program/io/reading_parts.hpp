// Reads IDs and graphs from memory, without MPI, part by part as so many ranks would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "program/io/graphs/graph_file.hpp"
#include "program/io/ids/table_rows.hpp"

/// Aborts if cutting the bytes changes what they read as. Any exception is a finding too.
void fuzz_ids_and_graphs(const std::uint8_t* data, std::size_t size);

namespace parts {

using namespace gridcheck::io;

inline SharedFile in_memory(const std::string& bytes) {
  return SharedFile(std::make_shared<Input>("in", bytes));
}

/// `count` is what the ranks do to number their lines.
template <class Count>
std::vector<FilePart> cut(const SharedFile& file, FileExtent extent, bool is_text, int ranks,
                          const Count& count) {
  if (!file.is_seekable()) return {extent.whole};
  extent.cut = is_text ? FileExtent::Cut::at_lines : FileExtent::Cut::at_rows;
  std::vector<FilePart> all;
  LineCount before = extent.whole.before;
  for (int rank = 0; rank < ranks; ++rank) {
    FilePart& part = all.emplace_back(parts_of({extent}, rank, ranks)[0]);
    part.before = before;
    try {
      const LineCount more = is_text && !part.empty() ? count(part) : LineCount();
      before = {before.lines + more.lines, before.records + more.records};
    } catch (const InputError&) {
      return {extent.whole};
    }
  }
  return all;
}

/// "LINE:WORD,WORD " for each ID, with its words as int64_t; or the error.
inline std::string ids_in(const std::string& bytes, const IdSelection& selection = {},
                          int ranks = 1) try {
  std::string text;
  for (const IdSource& source : find_sources(in_memory(bytes), selection)) {
    const auto words = static_cast<std::int64_t>(source.columns.size());
    const auto count = [&](const FilePart& part) { return count_table_lines(source, part); };
    IdList ids(words);
    for (const FilePart& part : cut(source.file, source.extent(), source.is_table(), ranks, count))
      read_ids(source, 0, part, ids);
    for (std::int64_t slot = 0; slot < ids.size(); ++slot) {
      text += std::to_string(ids.origin_of(slot).number);
      for (std::int64_t k = 0; k < words; ++k)
        text += (k == 0 ? ':' : ',') + std::to_string(ids.data()[slot * words + k]);
      text += ' ';
    }
  }
  return text;
} catch (const InputError& error) {
  return error.what();
}

/// "ROWSxCOLUMNS: ROW-COLUMN ..." from 1, with = for entries that are mirrored; or the error.
inline std::string graph_in(const std::string& bytes, int ranks = 1) try {
  const GraphFile graph = open_graph(in_memory(bytes));
  const GraphHeader& header = graph.header;
  const auto count = [&](const FilePart& part) { return count_graph_lines(graph, part); };
  std::vector<MatrixEntry> entries;
  std::int64_t vertex_lines = 0;
  for (const FilePart& part :
       cut(graph.file, extent_of_text(graph.file, header.body), true, ranks, count))
    vertex_lines += read_entries(graph, part, entries);
  require_vertices(graph, vertex_lines);
  require_count(graph, static_cast<std::int64_t>(entries.size()));
  std::string text = std::to_string(header.rows) + 'x' + std::to_string(header.columns) + ':';
  for (const MatrixEntry& entry : entries) {
    text += ' ' + std::to_string(entry.row + 1) + (header.is_mirrored ? '=' : '-') +
            std::to_string(entry.column + 1);
  }
  return text;
} catch (const InputError& error) {
  return error.what();
}

}  // namespace parts
