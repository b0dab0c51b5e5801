// METIS' format: "vertices edges [fmt [ncon]]", and then one line of neighbours per vertex.
#include <algorithm>

#include "core/text.hpp"
#include "program/io/graphs/formats.hpp"

namespace gridcheck::io::metis {

bool is_header(const Words& words) {
  return words.size() >= 2 && words.size() <= 4 &&
         std::all_of(words.begin(), words.end(), [](std::string_view word) {
           return std::all_of(word.begin(), word.end(), is_digit);
         });
}

void read_header(const Words& words, GraphHeader& header) {
  header.format = GraphHeader::Format::metis;
  header.rows = header.columns = count_in(words[0], "vertices");
  header.promised = count_in(words[1], "edges");
  // The digits of fmt say whether there are sizes of vertices, weights of them, and of edges.
  const std::int64_t digits = words.size() > 2 ? decimal(words[2]).value_or(2) : 0;
  if (digits > 111 || digits / 10 % 10 > 1 || digits % 10 > 1) {
    detail::fail("{} is no fmt of a METIS graph, and a Matrix Market file needs its banner",
                 shown(words[2]));
  }
  const bool has_weights = digits / 10 % 10 == 1;
  const std::int64_t weights = words.size() > 3 ? count_in(words[3], "weights per vertex") : 0;
  if (weights > 0 && !has_weights)
    detail::fail("METIS' ncon is {}, but its fmt gives the vertices no weights", weights);
  header.leading = digits / 100 + (has_weights ? std::max<std::int64_t>(weights, 1) : 0);
  header.trailing = digits % 10;
}

void read_vertex(const Words& words, std::int64_t vertex, const GraphHeader& header,
                 std::vector<MatrixEntry>& entries) {
  const auto count = static_cast<std::int64_t>(words.size());
  if (vertex >= header.rows) {
    if (count == 0) return;
    detail::fail("the METIS header promises {} lines of vertices, and this is one more",
                 header.rows);
  }
  if (count < header.leading) {
    detail::fail("vertex {} must start with {} for its size and weights", vertex + 1,
                 detail::counted(header.leading, "number"));
  }
  if ((count - header.leading) % (1 + header.trailing) != 0)
    detail::fail("the last neighbour of vertex {} has no weight", vertex + 1);
  for (std::int64_t i = 0; i < header.leading; ++i) require_number(words[i]);
  for (std::int64_t i = header.leading; i < count; i += 1 + header.trailing) {
    entries.push_back({vertex, index_in(words[i], header.rows, "neighbour")});
    if (header.trailing > 0) require_number(words[i + 1]);
  }
}

}  // namespace gridcheck::io::metis
