#include <map>
#include <random>
#include <set>
#include <tuple>

#include "array_session.hpp"
#include "program/io/npy_bytes.hpp"

namespace {

using Rows = std::map<int, std::set<int>>;                         ///< From 1.
using Found = std::multiset<std::tuple<int, int, std::set<int>>>;  ///< Group, colour, vertices.

std::string pair_of(int a, int b) { return std::to_string(a) + ' ' + std::to_string(b); }

/// `rows` are symmetric, but for a general matrix.
std::string spelled(const Rows& rows, int vertices, const std::string& format) {
  std::string body;
  int count = 0;
  for (const auto& [u, row] : rows) {
    for (const int v : row) {
      if (format != "metis" && format != "general" && v > u) continue;
      ++count;
      if (format == "metis") body += std::to_string(v) + " 7 ";
      if (format == "dimacs") body += "e " + pair_of(u, v) + '\n';
      if (format == "general" || format == "symmetric") body += pair_of(u, v) + " 1.5\n";
    }
    if (format == "metis") body += u % 5 == 0 ? "\n% five more\n" : "\n";
  }
  if (format == "metis") return pair_of(vertices, count / 2) + " 1\n" + body;
  if (format == "dimacs") return "p edge " + pair_of(vertices, count) + '\n' + body;
  return "%%MatrixMarket matrix coordinate real " + format + '\n' + std::to_string(rows.size()) +
         ' ' + pair_of(vertices, count) + '\n' + body;
}

/// The violations, by the definition. The colour 0 is none.
Found oracle(Rows rows, const std::vector<std::int64_t>& colors, const std::string& check) {
  if (check != "--partial") {
    for (const auto& [u, row] : Rows(rows)) {
      for (const int v : row) rows[v].insert(u);
      rows[u].insert(u);
    }
  }
  Found found;
  for (const auto& [u, row] : rows) {
    std::map<int, std::set<int>> holders;
    for (const int v : row) holders[static_cast<int>(colors[v - 1])].insert(v);
    holders.erase(0);
    for (const auto& [color, vertices] : holders) {
      if (check != "--distance 1" && vertices.size() > 1) found.emplace(u, color, vertices);
      for (const int v : vertices) {
        if (check == "--distance 1" && v > u && color == colors[u - 1])
          found.emplace(u, color, std::set{u, v});
      }
    }
  }
  return found;
}

}  // namespace

TEST_CASE_METHOD(ArraySession, "coloring agrees with an oracle in each format") {
  const std::string format = GENERATE("general", "symmetric", "dimacs", "metis");
  const std::string check = GENERATE("--distance 1", "--distance 2", "--partial");
  CAPTURE(format, check);
  std::mt19937 random(format.size() + 100 * check.back());
  constexpr int vertices = 40;
  const int height = format == "general" && check == "--partial" ? 25 : vertices;
  Rows rows;
  for (int u = 1; u <= height; ++u) rows[u] = {};
  for (int edge = 0; edge < 60; ++edge) {
    const auto u = static_cast<int>(1 + random() % height);
    const auto v = edge % 9 == 0 ? u : static_cast<int>(1 + random() % vertices);
    if (u == v && format == "metis") continue;
    rows[u].insert(v);
    if (format != "general") rows[v].insert(u);
  }
  write("graph", spelled(rows, vertices, format));
  std::vector<std::int64_t> colors(vertices);
  std::string lines;
  for (std::int64_t& color : colors) lines += std::to_string(color = random() % 5) + '\n';
  const bool is_array = format == "dimacs";
  write("colors", is_array ? npy_bytes("|u1", "40,", colors) : lines);

  const Outcome outcome =
      run_both_ways("coloring --json --uncolored 0 " + check +
                    (format == "symmetric" ? " - " : " graph ") + "colors <graph");
  const Json report = Json::parse(outcome.out);
  Found found;
  for (const Json& violation : report["violations"]) {
    found.emplace(violation["group"], violation["color"],
                  violation["vertices"].get<std::set<int>>());
    CHECK(violation["places"][1][is_array ? "index" : "line"] ==
          violation["vertices"][1].get<int>() - (is_array ? 1 : 0));
  }
  CHECK(outcome.status == 1);
  CHECK(found == oracle(rows, colors, check));
  CHECK(report["violation_count"] == found.size());
  CHECK(report["uncolored"] == std::count(colors.begin(), colors.end(), 0));
}

TEST_CASE_METHOD(ArraySession, "coloring numbers vertices as the file does") {
  write("g", "p edge 2 1\ne 2 1\n");
  write("c", "colour\n18446744073709551615\n18446744073709551615\n");
  CHECK(run_both_ways("coloring --uncolored -1 g - <c").out ==
        "g: DIMACS, 2x2 with 1 stored entry\n"
        "-: 2 colours, a header in line 1\n"
        "distance 1, 0 uncoloured: 1 violation:\n"
        "colour 18446744073709551615 occurs twice on an edge: vertices 1 and 2, at -:2 and -:3\n");
  write("c", npy_bytes("<u4", "2,", {-1, -1}));
  CHECK(run("coloring --uncolored -1 g c").status == 0);
}

TEST_CASE_METHOD(ArraySession,
                 "coloring refuses files that do not fit each other or their header") {
  write("c", "0\n1\n");
  write("g", "p edge 9999999999999999 0\n");
  CHECK(refusal("coloring g c") ==
        "gridcheck: c: it has 2 colours, but the DIMACS header of g gives 9999999999999999 "
        "vertices\n");
  write("g", "%%MatrixMarket matrix coordinate pattern general\n9999999999999999 2 1\n1 1\n");
  CHECK_THAT(refusal("coloring g c"), EndsWith("is no graph: --partial checks its columns\n"));
  CHECK_THAT(refusal("coloring --partial g c"), EndsWith("rows are empty\n"));
  write("g", "p edge 2 301\n" + repeat("e 1 2\n", 250) + "e 1 3\n" + repeat("e 1 2\n", 50));
  CHECK(run_both_ways("coloring g c").err ==
        "gridcheck: g:252: expected a vertex from 1 to 2, not '3'\n");
  // Lists of edges under their counts, with a loop and with a one-way edge if read as METIS.
  write("four", "0\n1\n2\n0\n");
  for (const char* edges : {"4 4\n1 2\n1 3\n1 4\n2 3\n", "4 4\n2 3\n3 4\n4 1\n1 2\n"}) {
    write("edges", edges);
    CHECK_THAT(run_both_ways("coloring edges four").err,
               StartsWith("gridcheck: edges: read as METIS, vertex 1 lists "));
  }
  write("pairs", "1 0\n2 1\n");
  CHECK_THAT(refusal("coloring g pairs"), StartsWith("gridcheck: pairs: it has 2 columns"));
  for (const char* usage : {"--distance 3 g c", "--partial --distance 1 g c", "- -", "g"})
    CHECK_THAT(refusal(std::string("coloring ") + usage), StartsWith("gridcheck: "));
}

TEST_CASE_METHOD(ArraySession, "graph finds one-way edges, loops and repeats in each format") {
  write("a.graph", "4 3\n2 3 3\n1 2\n1 4\n\n");
  CHECK(run_both_ways("graph a.graph").out ==
        "a.graph: METIS, 4x4 with 7 stored entries\n3 violations:\nvertex 2 lists itself\n"
        "vertex 1 lists 3 twice\nvertex 3 lists 4, but 4 does not list 3\n");
  write("b.graph", "2 2\n2\n1\n");
  CHECK_THAT(refusal("graph b.graph"), ContainsSubstring("promises 2 edges"));
  const auto count = [&](const std::string& text) {
    write("in", text);
    return Json::parse(run("graph --json in").out)["violation_count"].get<int>();
  };
  const std::string banner = "%%MatrixMarket matrix coordinate pattern ";
  CHECK(count(banner + "symmetric\n2 2 2\n1 1\n2 1\n") == 0);
  CHECK(count(banner + "general\n2 2 2\n1 1\n2 1\n") == 1);
  CHECK(count("p edge 3 2\ne 1 2\ne 2 3\n") == 0);
  CHECK(count("p edge 3 2\ne 1 2\ne 2 3\ne 2 1\ne 3 2\n") == 0);
  CHECK(count("p edge 3 5\ne 1 2\ne 2 3\ne 2 1\ne 3 2\ne 1 3\n") == 1);
  CHECK(count("p edge 3 3\ne 1 2\ne 2 3\ne 1 2\n") == 2);
}

TEST_CASE_METHOD(ArraySession, "colours may stand beside their vertices, if those are in order") {
  write("path.col", "p edge 3 4\ne 1 2\ne 2 3\n");
  write("a.csv", "vertex,color\n1,0\n2,1\n3,1\n");
  CHECK_THAT(run_both_ways("coloring --columns color path.col a.csv").out,
             ContainsSubstring("vertices 2 and 3, at a.csv:3 and a.csv:4"));
  write("b.csv", "vertex,color\n2,1\n1,0\n3,1\n");
  CHECK_THAT(refusal("coloring --columns color path.col b.csv"),
             ContainsSubstring("sort the rows"));
}
