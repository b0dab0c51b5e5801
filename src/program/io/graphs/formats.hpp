// The lines of each graph format, as words. The functions throw Error.
#pragma once

#include <string_view>
#include <vector>

#include "core/fail.hpp"
#include "program/io/graphs/graph_file.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {

namespace matrix_market {
bool is_banner(const Words& words);
void read_banner(const Words& words, GraphHeader& header);
void read_sizes(const Words& words, GraphHeader& header);
MatrixEntry read_entry(const Words& words, const GraphHeader& header);
}  // namespace matrix_market

namespace dimacs {
bool is_comment(const Words& words);
void read_problem(const Words& words, GraphHeader& header);
void read_line(const Words& words, const GraphHeader& header, std::vector<MatrixEntry>& entries);
}  // namespace dimacs

namespace metis {
bool is_header(const Words& words);
void read_header(const Words& words, GraphHeader& header);
void read_vertex(const Words& words, std::int64_t vertex, const GraphHeader& header,
                 std::vector<MatrixEntry>& entries);
}  // namespace metis

/// A size in a header.
inline std::int64_t count_in(std::string_view word, const char* what) {
  const std::int64_t count = decimal(word).value_or(-1);
  if (count < 0 || count > std::int64_t{1} << 56)
    detail::fail("{} is impossible as the number of {}", shown(word), what);
  return count;
}

/// Turns a number from 1 to `count` into one from 0.
inline std::int64_t index_in(std::string_view word, std::int64_t count, const char* what) {
  const std::int64_t number = decimal(word).value_or(0);
  if (number < 1 || number > count)
    detail::fail("expected a {} from 1 to {}, not {}", what, count, shown(word));
  return number - 1;
}

/// Values and weights play no part, so they only have to look like numbers, Fortran's included.
void require_number(std::string_view word);

}  // namespace gridcheck::io
