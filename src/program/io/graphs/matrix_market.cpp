// NIST's Matrix Market: a banner, comments, "rows columns entries", and then one entry per line.
#include "core/text.hpp"
#include "program/io/graphs/formats.hpp"

namespace gridcheck::io::matrix_market {

bool is_banner(const Words& words) {
  // Some collections have lost one of the percent signs.
  return upper(words[0]) == "%%MATRIXMARKET" || upper(words[0]) == "%MATRIXMARKET";
}

void read_banner(const Words& words, GraphHeader& header) {
  if (words.size() != 5) detail::fail("expected '%%MatrixMarket matrix coordinate FIELD SYMMETRY'");
  if (upper(words[1]) != "MATRIX") detail::fail("the object {} is no matrix", shown(words[1]));
  if (upper(words[2]) != "COORDINATE")
    detail::fail("the format is {}, and only 'coordinate' gives a graph", shown(words[2]));

  const std::string field = upper(words[3]);
  if (field == "COMPLEX") {
    header.trailing = 2;
  } else if (field == "REAL" || field == "DOUBLE" || field == "INTEGER" ||
             field == "UNSIGNED-INTEGER") {
    header.trailing = 1;
  } else if (field != "PATTERN") {
    detail::fail("the field {} is not real, integer, complex or pattern", shown(words[3]));
  }

  const std::string symmetry = upper(words[4]);
  header.is_mirrored =
      symmetry == "SYMMETRIC" || symmetry == "SKEW-SYMMETRIC" || symmetry == "HERMITIAN";
  if (!header.is_mirrored && symmetry != "GENERAL") {
    detail::fail("the symmetry {} is not general, symmetric, skew-symmetric or hermitian",
                 shown(words[4]));
  }
  header.format = GraphHeader::Format::matrix_market;
}

void read_sizes(const Words& words, GraphHeader& header) {
  if (words.size() != 3) detail::fail("expected the numbers of rows, columns and entries");
  header.rows = count_in(words[0], "rows");
  header.columns = count_in(words[1], "columns");
  header.promised = count_in(words[2], "entries");
  if (header.is_mirrored && header.rows != header.columns)
    detail::fail("a matrix of {}x{} can have no symmetry", header.rows, header.columns);
}

MatrixEntry read_entry(const Words& words, const GraphHeader& header) {
  const auto count = static_cast<std::int64_t>(words.size());
  if (count != 2 + header.trailing) {
    detail::fail("expected a row, a column and {}, but the line has {}",
                 detail::counted(header.trailing, "value"), detail::counted(count, "field"));
  }
  for (std::int64_t i = 2; i < count; ++i) require_number(words[i]);
  return {index_in(words[0], header.rows, "row"), index_in(words[1], header.columns, "column")};
}

}  // namespace gridcheck::io::matrix_market
