// The format of the DIMACS challenges: "p edge vertices edges", and then "e u v" for each edge.
#include "program/io/graphs/formats.hpp"

namespace gridcheck::io::dimacs {

bool is_comment(const Words& words) {
  return words[0][0] == 'c' && (words[0].size() == 1 || !is_alphanumeric(words[0][1]));
}

void read_problem(const Words& words, GraphHeader& header) {
  if (words.size() != 4) detail::fail("expected 'p edge VERTICES EDGES'");
  // The specification has only the first. Published instances have the others too.
  if (words[1] != "edge" && words[1] != "edges" && words[1] != "col")
    detail::fail("the DIMACS problem is {}, and must be 'edge'", shown(words[1]));
  header.format = GraphHeader::Format::dimacs;
  header.rows = header.columns = count_in(words[2], "vertices");
  header.promised = count_in(words[3], "edges");
  header.is_mirrored = true;
}

void read_line(const Words& words, const GraphHeader& header, std::vector<MatrixEntry>& entries) {
  const std::string_view kind = words[0];
  if (kind == "e") {
    if (words.size() != 3 && words.size() != 4) detail::fail("expected 'e VERTEX VERTEX'");
    if (words.size() == 4) require_number(words[3]);
    entries.push_back(
        {index_in(words[1], header.rows, "vertex"), index_in(words[2], header.rows, "vertex")});
    return;
  }
  // The weights of vertices, their geometry and a generator's parameters change no edge.
  if (is_comment(words) || kind == "n" || kind == "d" || kind == "v" || kind == "x") return;
  if (kind == "p") detail::fail("this is a second problem line");
  detail::fail("a line of a DIMACS graph cannot start with {}", shown(kind));
}

}  // namespace gridcheck::io::dimacs
