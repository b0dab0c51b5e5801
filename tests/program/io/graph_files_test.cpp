#include "catch.hpp"
#include "reading_parts.hpp"

namespace {

/// What the bytes read as, which no cut may change.
std::string graph(const std::string& bytes) {
  CAPTURE(bytes);
  std::string whole = parts::graph_in(bytes);
  for (const int ranks : {2, 3, 7, 50}) CHECK(parts::graph_in(bytes, ranks) == whole);
  return whole;
}

std::string matrix(const std::string& rest) {
  return graph("%%MatrixMarket matrix coordinate " + rest);
}

}  // namespace

TEST_CASE("Matrix Market files have any field and symmetry") {
  CHECK(matrix("pattern general\n%\n\n2 3 2\n1 3\n\n2 2\n") == "2x3: 1-3 2-2");
  CHECK(matrix("REAL Symmetric\r\n2 2 2\r\n1 1 -1.5D+03\r\n2 1 nan\r\n") == "2x2: 1=1 2=1");
  CHECK(matrix("integer skew-symmetric\n2 2 1\n2 1 0") == "2x2: 2=1");
  CHECK(matrix("complex hermitian\n2 2 1\n2 1 .5 -1\n") == "2x2: 2=1");
}

TEST_CASE("damaged Matrix Market files are refused") {
  CHECK(matrix("real general\n2 2 2\n1 1 1\n") ==
        "in:2: the Matrix Market header promises 2 entries, but the file has 1");
  CHECK(matrix("pattern general\n2 2 2\n1 1\n0 1\n") ==
        "in:4: expected a row from 1 to 2, not '0'");
  CHECK_THAT(matrix("real general\n2 2 1\n1 1\n"),
             StartsWith("in:3: expected a row, a column and"));
  CHECK(matrix("real general\n2 2 1\n1 1 x\n") == "in:3: 'x' is not a number");
  CHECK_THAT(matrix("real symmetric\n2 3 0\n"), StartsWith("in:2: a matrix of 2x3"));
  CHECK_THAT(matrix("real general\n2 2 99999999999999999999\n"), ContainsSubstring("impossible"));
  CHECK_THAT(matrix("real general\n% only\n"), StartsWith("in: it ends before"));
  CHECK_THAT(matrix("real upper\n"), StartsWith("in:1: the symmetry 'upper'"));
  CHECK_THAT(graph("%%MatrixMarket matrix array real general\n1 1\n1\n"),
             StartsWith("in:1: the format"));
}

TEST_CASE("DIMACS files are read, and must have the edges that they promise") {
  CHECK(graph("c a\nc\np edge 3 2\nn 1 7\ne 1 2\nc b\n\ne 3 3 9\n") == "3x3: 1=2 3=3");
  CHECK(graph("p col 2 1\ne 1 2\ne 2 1\n") == "2x2: 1=2 2=1");
  CHECK_THAT(graph("p edge 3 3\ne 1 2\n"), EndsWith("promises 3 edges, but the file has 1"));
  CHECK(graph("p edge 3 2\ne 1 2\n") == "3x3: 1=2");
  CHECK_THAT(graph("p edge 3 1\ne 1 4\n"), StartsWith("in:2: expected a vertex from 1 to 3"));
  CHECK_THAT(graph("p edge 3 1\ne 1 2\np edge 3 1\n"), StartsWith("in:3: this is a second"));
  CHECK_THAT(graph("p edge 3 1\nE 1 2\n"), StartsWith("in:2: a line of a DIMACS graph"));
  CHECK_THAT(graph("p cnf 3 1\n1 2 0\n"), StartsWith("in:1: the DIMACS problem is 'cnf'"));
  CHECK_THAT(graph("e 1 2\n"), StartsWith("in:1: 'e 1 2' is not the header"));
}

TEST_CASE("METIS files have sizes, weights, comments and isolated vertices") {
  CHECK(graph("% a\n4 1\n\n4\n% b\n\n2\n\n\n") == "4x4: 2-4 4-2");
  CHECK(graph("2 1 1\n2 9\n1 9") == "2x2: 1-2 2-1");
  CHECK(graph("2 1 100\n7 2\n7 1\n") == "2x2: 1-2 2-1");
  CHECK(graph("3 1 111 2\n7 8 8 2 9\n7 8 8 1 9\n7 8 8\n") == "3x3: 1-2 2-1");
}

TEST_CASE("damaged METIS files are refused") {
  CHECK_THAT(graph("3 1\n2\n1\n"), EndsWith("promises 3 lines of vertices, but the file has 2"));
  CHECK_THAT(graph("2 1\n2\n1\n1\n"), StartsWith("in:4: the METIS header promises 2 lines"));
  CHECK_THAT(graph("2 1\n2\n\n"), EndsWith("and so 2 neighbours, but the file has 1"));
  CHECK(graph("2 1 1\n2 9\n1\n") == "in:3: the last neighbour of vertex 2 has no weight");
  CHECK_THAT(graph("2 0 10\n5\n\n"), StartsWith("in:3: vertex 2 must start with 1 number"));
  CHECK_THAT(graph("2 1\n1\n0\n"), StartsWith("in:3: expected a neighbour from 1 to 2"));
  CHECK_THAT(graph("2 1 2\n"), StartsWith("in:1: '2' is no fmt"));
  CHECK_THAT(graph("2 1 1 3\n"), StartsWith("in:1: METIS' ncon is 3"));
}
