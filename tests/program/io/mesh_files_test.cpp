#include "catch.hpp"
#include "mesh_samples.hpp"

namespace {

std::string changed(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.find(from) != std::string::npos);
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("ranks read each node and element of a mesh once, however the text was saved") {
  for (const std::string& sample : mesh_samples) {
    const std::string whole = mesh_in(sample);
    CAPTURE(sample, whole);
    CHECK(std::count(whole.begin(), whole.end(), ';') == 6);
    for (const int ranks : {2, 3, 7}) CHECK(mesh_in(sample, ranks) == whole);
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : sample) windows += c == '\n' ? " \r\n" : std::string(1, c);
    CHECK(mesh_in(windows) == whole);
  }
}

TEST_CASE("a mesh that is cut short anywhere is refused, or has no elements") {
  for (const std::string& sample : mesh_samples) {
    for (std::size_t size = 1; size < sample.size(); ++size) {
      const std::string found = mesh_in(sample.substr(0, size));
      CAPTURE(sample.substr(0, size), found);
      CHECK(found.rfind("element", 0) != 0);
    }
  }
}

TEST_CASE("false counts and unknown types are refused with their place") {
  const auto refusal = [](int sample, const std::string& from, const std::string& to) {
    return mesh_in(changed(mesh_samples[sample], from, to));
  };
  CHECK_THAT(refusal(0, "$Elements\n2", "$Elements\n1"),
             ContainsSubstring("in:14: expected $EndElements"));
  CHECK_THAT(refusal(0, "$Nodes\n4", "$Nodes\n99999999999999"),
             ContainsSubstring("in:10: expected an integer"));
  CHECK_THAT(refusal(0, "2 2 2 0", "2 140 2 0"),
             ContainsSubstring("in:14: gridcheck does not know the element type 140"));
  CHECK_THAT(refusal(0, "2.2", "4"), ContainsSubstring("in:2: its version is 4.0"));
  CHECK_THAT(refusal(0, "3 1 1 0", "3 1 nan 0"),
             ContainsSubstring("node 3 has a coordinate that is not finite"));
  CHECK_THAT(refusal(1, "1 2 1 2", "1 3 1 2"), ContainsSubstring("promises 3 elements, but has 2"));
  CHECK_THAT(refusal(2, "CELLS 2", "CELLS 1"),
             ContainsSubstring("has more numbers than the counts"));
  CHECK_THAT(refusal(2, "5\n5", "5\n41"), ContainsSubstring("cell 1 has the type 41"));
  CHECK_THAT(refusal(2, "5\n5", "5\n9"),
             ContainsSubstring("cell 1 of type 9 cannot have 3 points"));
  CHECK_THAT(refusal(2, "5\n5", "5\n70"),
             ContainsSubstring("element 1 has 3 nodes, which is too few for its shape"));
#ifdef GRIDCHECK_HAS_PUGIXML
  CHECK_THAT(refusal(4, "Points=\"4", "Points=\"-4"),
             ContainsSubstring("in:2: '-4' is impossible as NumberOfPoints"));
  CHECK_THAT(refusal(4, "Cells=\"2", "Cells=\"1"),
             ContainsSubstring("in:5: the array 'offsets' has more numbers"));
  CHECK_THAT(refusal(4, "Points=\"4", "Points=\"99999999999"),
             ContainsSubstring("in:3: expected a number"));
  CHECK_THAT(refusal(4, "BQU=", "B?U="), ContainsSubstring("its base64 is damaged"));
#endif
}
