#include <algorithm>
#include <map>
#include <random>

#include "array_session.hpp"
#include "program/io/npy_bytes.hpp"

namespace {

using Id = std::vector<std::int64_t>;

struct Question {
  bool unordered = false;
  std::size_t at_most = 1;
  bool has_range = false;  ///< 0..11
};

/// The violations, by the definition. The ID -1 is ignored.
Json oracle(const std::vector<std::pair<Id, Json>>& rows, const Question& question) {
  Json found = Json::array();
  const auto add = [&](const char* kind, const Id& id, std::vector<Json> places) {
    const std::size_t count = places.size();
    places.resize(std::min<std::size_t>(count, 16));
    found.push_back({{"kind", kind}, {"id", id}, {"count", count}, {"places", places}});
  };
  std::map<Id, std::vector<Json>> copies;
  for (auto [id, place] : rows) {
    if (question.unordered) std::sort(id.begin(), id.end());
    if (id[1] == -1 || (id[0] == -1 && !question.unordered)) continue;
    if (question.has_range && std::max(id[0], id[1]) > 11) {
      add("out_of_range", id, {place});
    } else {
      copies[id].push_back(place);
    }
  }
  for (const auto& [id, places] : copies) {
    if (places.size() > question.at_most) add("too_many", id, places);
  }
  for (std::int64_t a = 0; a <= 11 && question.has_range; ++a) {
    for (std::int64_t b = question.unordered ? a : 0; b <= 11; ++b) {
      if (copies.count({a, b}) == 0) add("too_few", {a, b}, {});
    }
  }
  return found;
}

Json place(const std::string& file, const Json& line, const Json& index) {
  return {{"file", file}, {"line", line}, {"dataset", nullptr}, {"index", index}};
}

}  // namespace

TEST_CASE_METHOD(ArraySession, "ids agrees with an oracle on files of several kinds") {
  const unsigned seed = GENERATE(range(0U, 6U));
  std::mt19937 random(seed);
  std::vector<std::pair<Id, Json>> rows;
  const auto any_id = [&] {
    return Id{static_cast<int>(random() % 14) - 1, static_cast<int>(random() % 13) - 1};
  };
  const auto write_table = [&](const std::string& name, const std::string& shown, char delimiter) {
    std::string text = std::string("a") + delimiter + "b\n";
    for (int line = 2, end = static_cast<int>(3 + random() % 120); line < end; ++line) {
      if (random() % 8 == 0) {
        text += random() % 2 == 0 ? "# note\n" : "\r\n";
        continue;
      }
      const Id id = rows.emplace_back(any_id(), place(shown, line, nullptr)).first;
      text += std::to_string(id[0]) + delimiter + std::to_string(id[1]) + '\n';
    }
    write(name, text);
  };
  write_table("first", "first", ';');
  const std::string middle = seed == 3 ? "-" : "middle";
  write_table("middle", middle, ' ');
  std::vector<std::int64_t> values;
  for (int row = 0; row < 40; ++row) {
    const Id id = rows.emplace_back(any_id(), place("array", nullptr, row)).first;
    values.insert(values.end(), id.begin(), id.end());
  }
  write("array", npy_bytes(seed % 2 == 0 ? "<u4" : ">i2", "40, 2", values));
  write_table("last", "last", ',');

  const Question question{seed % 2 == 1, 1 + seed / 4, seed % 4 == 0};
  const Outcome outcome = run_both_ways(
      std::string("ids --json --columns 1,2 --ignoring -1 ") +
      (question.unordered ? "--unordered " : "") + (question.has_range ? "--exactly 0..11 " : "") +
      "--at-most " + std::to_string(question.at_most) + " first " + middle + " array last <middle");
  Json expected = oracle(rows, question);
  const Json report = Json::parse(outcome.out);
  CHECK(outcome.status == (expected.empty() ? 0 : 1));
  CHECK(report["ids"] == rows.size());
  CHECK(report["violation_count"] == expected.size());
  if (expected.size() > 100) expected.erase(expected.begin() + 100, expected.end());
  CHECK(report["violations"] == expected);
}

TEST_CASE_METHOD(ArraySession, "ids says how it read each file, and where each ID stands") {
  write("a.csv", "# nodes\nid,x\n3,0.5\n\n9,1.5\n");
  write("b.npy", npy_bytes("<i4", "3,", {1, 3, 0}));
  const Outcome outcome = run("ids --columns 1 --exactly 0..3 a.csv b.npy");
  CHECK(outcome.status == 1);
  CHECK(outcome.out ==
        "a.csv: 2 IDs in column 1, a header in line 2, 2 lines skipped\n"
        "b.npy: 3 IDs, int32\n"
        "5 IDs: 3 violations:\n"
        "ID 9 is out of range: a.csv:5\n"
        "ID 3 occurs twice: a.csv:3 and b.npy[1]\n"
        "ID 2 is missing\n");
  CHECK(run("ids b.npy").status == 0);
  CHECK(Json::parse(run_both_ways("ids --json --columns 1 a.csv b.npy").out)["files"] ==
        Json::parse(R"([
    {"file": "a.csv", "dataset": null, "rows": 2, "columns": [1], "header_line": 2, "skipped_lines": 2},
    {"file": "b.npy", "dataset": null, "rows": 3, "columns": [1], "header_line": null, "skipped_lines": 0}])"));
}

TEST_CASE_METHOD(ArraySession, "other columns of a table do not hide a repeated ID") {
  write("a", "id,type,rank\n101,1,0\n102,1,0\n102,1,2\n");
  CHECK_THAT(refusal("ids a"),
             StartsWith("gridcheck: a: it has 3 columns") && ContainsSubstring("--columns"));
  CHECK_THAT(run("ids --columns id a").out, EndsWith("ID 102 occurs twice: a:3 and a:4\n"));
  CHECK(run("ids --columns id,type,rank a").status == 0);
}

TEST_CASE_METHOD(ArraySession, "an ID above --at-most has the library's sentence") {
  write("a", "7\n7\n8\n7\n8\n");
  CHECK_THAT(run("ids --at-most 2 a").out,
             EndsWith("ID 7 occurs 3 times, but may occur at most twice: a:1, a:2 and a:4\n"));
}

TEST_CASE_METHOD(ArraySession, "padding hides no face, whatever type its array has") {
  write("a", "1 2 3 -1\n-1 -1 -1 -1\n-1 -1 -1 -1\n");
  write("b", npy_bytes("<u4", "2, 4", {3, -1, 1, 2, 1, 2, 3, 4}));
  CHECK_THAT(run("ids --unordered --ignoring -1 a b").out,
             EndsWith("2 ignored: 1 violation:\nID (-1, 1, 2, 3) occurs twice: a:1 and b[0]\n"));
}

TEST_CASE_METHOD(ArraySession, "signed and unsigned IDs are never confused") {
  write("huge", "18446744073709551615\n18446744073709551614\n18446744073709551615\n");
  write("negative", "-1\n");
  CHECK_THAT(run_both_ways("ids --json --ignoring -1 negative huge").out,
             ContainsSubstring(R"("id":[18446744073709551615],"count":2)"));
  CHECK(run_both_ways("ids huge negative").err ==
        "gridcheck: huge: negative:1 has a negative number and huge:1 one above 2^63 - 1: no "
        "64-bit type holds both\n");
  CHECK_THAT(refusal("ids --exactly -1..1 huge"), ContainsSubstring("the range has a negative"));
  write("pairs", repeat("-1 18446744073709551615\n", 2));
  CHECK_THAT(run("ids --columns 1,2 pairs").out,
             ContainsSubstring("ID (-1, 18446744073709551615) occurs twice"));
}

TEST_CASE_METHOD(ArraySession, "the first error in the files is reported once, with its line") {
  write("a", repeat("1\n", 700) + "x\n" + repeat("2\n", 300) + "y\n");
  CHECK(run_both_ways("ids a").err == "gridcheck: a:701: 'x' is not a whole number\n");
  CHECK(shell(three_ranks + R"(sh -c '"$0" ids a; echo $?' )" + program).out == "2\n2\n2\n");
  write("notes", "note,id\n\"" + repeat("9,9\n", 100) + "\",5\nb,5\n");
  CHECK_THAT(run_both_ways("ids --columns id notes").out, EndsWith("notes:2 and notes:103\n"));
}

TEST_CASE_METHOD(ArraySession, "ids refuses what it cannot answer") {
  write("one", "1\n");
  write("two", "1 2\n");
  write("empty", "");
  CHECK(refusal("ids --unordered one two") ==
        "gridcheck: two: its IDs have 2 words, but those of one have 1\n");
  CHECK(refusal("ids empty") == "gridcheck: empty: no IDs found\n");
  CHECK(run("ids --unordered empty two").status == 0);
  CHECK_THAT(refusal("ids one missing"), StartsWith("gridcheck: missing: cannot open"));
  for (const char* options : {"--exactly 3..1", "--exactly 0..18446744073709551615", "--at-most 0",
                              "--exactly 0..3 --ignoring 2", "--columns 1,", "--dataset a", "- -"})
    CHECK_THAT(refusal(std::string("ids ") + options + " one"), StartsWith("gridcheck: "));
  write("absurd", npy_bytes("<i8", "9999999999999, 2", {1, 2}, true));
  CHECK_THAT(refusal("ids - <absurd"), ContainsSubstring("cut short"));
}

TEST_CASE_METHOD(ArraySession, "names are escaped on the terminal, and stay text in JSON") {
  write("a\x1b\"b", "1\n1\n");
  CHECK_THAT(run("ids a*b").out, ContainsSubstring("a\\x1B\"b:2") && !ContainsSubstring("\x1b"));
  CHECK(Json::parse(run("ids --json a*b").out)["violations"][0]["places"][0]["file"] == "a\x1b\"b");
}

TEST_CASE_METHOD(ArraySession, "ids shows progress on a terminal", "[.terminal]") {
  if (shell("script -qec true /dev/null").status != 0) {
    WARN("SKIPPED: no terminal can be had from script");
    return;
  }
  // More than a pipe holds, so the program is running before the pause starts.
  write("many", repeat("1234567\n", 50'000));
  write("command", "(cat many; sleep 1.2; cat many) | " + program + "ids -");
  CHECK_THAT(shell("script -qec 'sh command' /dev/null").out, ContainsSubstring(" IDs    "));
  CHECK(shell("sh command").err.empty());
}

TEST_CASE_METHOD(ArraySession, "snapshots are compared, and each ID is shown where it is or was") {
  write("a", "1\n2\n");
  write("b", "3\n");
  write("after", "3\n1\n9\n");
  const Outcome outcome = run_both_ways("ids --same-as a --same-as b after");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("3 IDs, compared with 3: 2 violations:\n"
                                            "ID 9 occurs once, but did not occur before: after:3\n"
                                            "ID 2 is missing, but occurred once before: a:2\n"));
  CHECK(run("ids --within after b").status == 0);
  CHECK_THAT(run("ids --within after a").out,
             ContainsSubstring("ID 2 is not among the other IDs: a:2"));
  CHECK_THAT(refusal("ids --within after --at-most 2 a"), ContainsSubstring("excludes"));
}

TEST_CASE_METHOD(ArraySession, "each time step of LAMMPS' dumps is a set, over all files") {
  const auto step = [](int number, const std::string& ids) {
    std::string text = "ITEM: TIMESTEP\n" + std::to_string(number) + "\nITEM: NUMBER OF ATOMS\n" +
                       std::to_string(ids.size()) +
                       "\nITEM: BOX BOUNDS pp pp pp\n0 1\n0 1\n0 1\nITEM: ATOMS type id x\n";
    for (const char id : ids) text += std::string("1 ") + id + " 0.5\n";
    return text;
  };
  write("a", step(0, "12") + step(5, "1") + step(5, "1"));
  write("b", step(0, "3") + step(5, "23") + step(5, "13"));
  CHECK_THAT(
      run_both_ways("ids --exactly 1..3 a b").out,
      ContainsSubstring("9 IDs in 3 time steps: 2 violations:\n"
                        "step 5: ID 1 occurs twice: a:31 and b:31\nstep 5: ID 2 is missing\n"));
  write("first", step(0, "321"));
  CHECK(Json::parse(run("ids --json --same-as first a b").out)["violation_count"] == 2);
  CHECK_THAT(refusal("ids --same-as a first"), ContainsSubstring("it has 3 time steps"));
  const std::string whole = step(0, "12");
  write("cut", whole.substr(0, whole.size() - 8));
  CHECK_THAT(refusal("ids cut"), ContainsSubstring("promises 2 atoms, but has 1"));
}

TEST_CASE_METHOD(ArraySession,
                 "titles and a stated delimiter are no rows, and damaged rows are no titles") {
  write("a", "Particles after step 40\n\nid\n1\n1\n");
  CHECK_THAT(run_both_ways("ids a").out, ContainsSubstring("twice: a:4 and a:5"));
  write("b", "sep=|\nRun 3\nid|mass\n1|2,5\n1|3,5\n");
  CHECK_THAT(run("ids --columns id b").out, ContainsSubstring("twice: b:4 and b:5"));
  write("d", "A1,5\n\n7,5\n");
  CHECK(run("ids --columns 2 d").status == 1);
  write("c", "id\nx\n1\n");
  CHECK_THAT(refusal("ids c"), ContainsSubstring("c:2: "));
}
