#include <random>

#include "catch.hpp"
#include "npy_bytes.hpp"
#include "reading_parts.hpp"
#include "scratch.hpp"

namespace {

using namespace gridcheck::io;

/// What the bytes read as, which no cut may change.
std::string ids(const std::string& bytes, const std::vector<std::string>& columns = {}) {
  CAPTURE(bytes);
  std::string whole = parts::ids_in(bytes, {"", columns});
  for (const int ranks : {2, 3, 7, 50}) CHECK(parts::ids_in(bytes, {"", columns}, ranks) == whole);
  return whole;
}

/// A member of a zip archive, not compressed. `held` is its data, which may be damaged.
std::string zipped(const std::string& name, const std::string& bytes, const std::string& held) {
  std::uint32_t crc = UINT32_MAX;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc % 2 * 0xEDB88320U);
  }
  std::string header("PK\3\4\24\0\0\0\0\0\0\0\0\0", 14);
  for (const std::size_t field : {std::size_t{~crc}, held.size(), held.size(), name.size()}) {
    for (int i = 0; i < 4; ++i) header += static_cast<char>(field >> 8 * i);
  }
  return header + name + held;
}

}  // namespace

TEST_CASE("tables of IDs are read with any delimiter and line end") {
  CHECK(ids("5\n-6\n\n+7") == "1:5 2:-6 4:7 ");
  CHECK(ids("# faces\r\n1 2  3\r\n% more\r\n 4\t5 6 \r\n") == "2:1,2,3 4:4,5,6 ");
  CHECK(ids("a,b,\r1,2,\r,,\r\"3\", 4\r") == "2:1,2 4:3,4 ");
  CHECK(ids("\xEF\xBB\xBFRank;Local id;x\n0;1;0,5\n", {"local id", "1"}) == "2:1,0 ");
  CHECK(ids("Particle ID\n1\n2\n") == "2:1 3:2 ");
  CHECK(ids("Particle ID\n1\n", {"particle id"}) == "2:1 ");
  CHECK(ids("# x id\n0.5 8\n", {"id"}) == "2:8 ");
  CHECK(ids("a\t1\nb\t2\n", {"2"}) == "1:1 2:2 ");
  CHECK(ids(std::string("\xFF\xFE"
                        "1\0\n\0"
                        "2\0",
                        8)) == "1:1 2:2 ");
  CHECK(ids("# nothing\n").empty());
}

TEST_CASE("a quoted field may hold delimiters and lines that look like rows") {
  CHECK(ids("note,id\n\"a,1\n9,9\n9,9\n\",2\n\"\"\"\",3\n", {"id"}) == "2:2 6:3 ");
  CHECK(ids("n,id\nx,1\n\"a,2\nb,3\n", {"id"}) == "in:3: a quote is not closed");
}

TEST_CASE("a line past the limit has its number in the file, also under a header") {
  CHECK_THAT(parts::ids_in("# a\n# b\nid\n1\n" + std::string(2 << 20, '1')),
             StartsWith("in:5: the line is longer"));
}

TEST_CASE("no line of a table is lost") {
  for (const std::string bad : {"#N/A", "#REF!", "NaN", "1x", "\u22125", "'5", "\"\""}) {
    CHECK_THAT(ids("1\n" + bad + "\n3\n"), StartsWith("in:2: "));
    CHECK_THAT(ids(bad + "\n3\n"), StartsWith("in:1: "));
  }
  CHECK(ids("id\n1\nid\n2\n") == "in:3: 'id' is not a whole number");
  CHECK(ids("1,2\n3\n") == "in:2: expected 2 fields as in the first line, but '3' has 1");
  CHECK_THAT(ids("1,2,\n3,4,5\n"), StartsWith("in:2: expected 2 fields"));
  CHECK_THAT(ids("id\n1,234\n"), StartsWith("in:2: "));
  CHECK_THAT(ids("1,x\n2,3\n"), StartsWith("in:1: 'x'"));
  for (const std::string row : {"#1,5", "# of x,5", "% of x,5.0", "#,5"})
    CHECK_THAT(ids("b,5\n" + row, {"2"}), StartsWith("in:2: this may be a comment or a row"));
  CHECK(ids("b,5\n\"# of x\",6\n# a note, 5 of them\n", {"2"}) == "1:5 2:6 ");
  CHECK_THAT(ids("%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 1\n", {"1", "2"}),
             StartsWith("in:1: this is a Matrix Market file"));
  CHECK_THAT(ids(",id\n0,5\n1,5\n"), StartsWith("in:1: column 1 has no name"));
  CHECK(ids("a,b\n1,2\n", {"c"}) == "in:1: no column is named 'c'; there are a, b");
  CHECK(ids("1,2\n", {"3"}) == "in:1: there is no column 3, only 2 columns");
  CHECK_THAT(ids(repeat("1 ", 33)), ContainsSubstring("at most 32 words"));
}

TEST_CASE("numbers are exact or refused") {
  CHECK(ids("-9223372036854775808\n18446744073709551614\n") == "1:-9223372036854775808 2:-2 ");
  CHECK(ids("12.0\n-1.200000000000000000e+01\n9007199254740991.0\n") ==
        "1:12 2:-12 3:9007199254740991 ");
  CHECK_THAT(ids("18446744073709551616"), EndsWith("does not fit 64 bits"));
  CHECK_THAT(ids("-9223372036854775809"), EndsWith("does not fit 64 bits"));
  for (const char* rounded : {"1.23457E+15", "1e3", "9007199254740992.0", "1e9999999999999999999"})
    CHECK_THAT(ids(rounded), ContainsSubstring("in:1: "));
  CHECK_THAT(ids("1.000"), ContainsSubstring("thousands"));
  CHECK_THAT(ids("1.5"), EndsWith("is not a whole number"));
}

TEST_CASE("arrays of every integer type and order are read") {
  for (const char* type : {"|i1", "<i2", ">i2", "<i4", ">i4", "<i8", ">i8"})
    CHECK(ids(npy_bytes(type, "2, 2", {1, -2, 3, -128})) == "0:1,-2 1:3,-128 ");
  CHECK(ids(npy_bytes(">u4", "2,", {1, -1})) == "0:1 1:4294967295 ");
  CHECK(ids(npy_bytes("<u2", "2, 3", {1, 2, 3, 4, 5, 6}, true), {"3", "1"}) == "0:5,1 1:6,2 ");
  CHECK(ids(npy_bytes("<i8", "0,", {})).empty());
  CHECK(ids(npy_bytes("<f8", "1,", {0})) == "in: it holds floating-point numbers, not integers");
  CHECK_THAT(ids(npy_bytes("<i8", "1, 1, 1", {0})), ContainsSubstring("must be (n) or (n, words)"));
  CHECK_THAT(ids(npy_bytes("<i8", "9999999999999,", {0})), ContainsSubstring("cut short"));
  CHECK_THAT(ids(npy_bytes("<i8", "1,", {0, 0})), ContainsSubstring("goes on after its array"));
}

TEST_CASE("the arrays of an archive are chosen by name") {
  const std::string a = npy_bytes("<i2", "3, 2", {1, 2, 3, 4, 5, 6}, true);
  const std::string b = npy_bytes("<u8", "1, 2", {7, 8});
  const std::string end = std::string("PK\5\6") + std::string(18, '\0');
  const std::string archive = zipped("a1.npy", a, a) + zipped("b.npy", b, b) + end;
#ifdef GRIDCHECK_HAS_LIBARCHIVE
  CHECK(ids(archive) == "in: it has 2 arrays, so choose with --dataset: a1 and b");
  CHECK(parts::ids_in(archive, {"a*", {}}, 3) == "0:1,4 1:2,5 2:3,6 ");
  CHECK(parts::ids_in(archive, {"*", {"2"}}, 2) == "0:4 1:5 2:6 0:8 ");
  CHECK_THAT(ids(zipped("b.npy", b, npy_bytes("<u8", "1, 2", {7, 9})) + end),
             StartsWith("in: the archive is damaged"));
#else
  CHECK_THAT(ids(archive), ContainsSubstring("without libarchive"));
#endif
}

TEST_CASE("the ranks' parts cover each extent once, in order") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<FileExtent> extents(1 + random() % 6);
    for (FileExtent& extent : extents) {
      const auto bytes = static_cast<std::int64_t>(random() >> (8 + random() % 56));
      const auto cut = static_cast<FileExtent::Cut>(random() % 7 % 4);
      extent = {{3, cut >= FileExtent::Cut::never ? INT64_MAX : 3 + bytes}, cut, bytes};
    }
    const int ranks = 1 + static_cast<int>(random() % 9);
    std::vector<std::int64_t> reached(extents.size(), 3);
    std::size_t latest = 0;
    for (int rank = 0; rank < ranks; ++rank) {
      const std::vector<FilePart> all = parts_of(extents, rank, ranks);
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].empty()) continue;
        REQUIRE((i >= latest && all[i].begin == reached[i]));
        REQUIRE((extents[i].cut != FileExtent::Cut::pipe || rank == 0));
        REQUIRE((extents[i].cut < FileExtent::Cut::never || all[i].end == INT64_MAX));
        reached[latest = i] = all[i].end;
      }
    }
    for (std::size_t i = 0; i < extents.size(); ++i) REQUIRE(reached[i] == extents[i].whole.end);
  }
}

TEST_CASE_METHOD(Scratch, "a file that changes is an error, whatever it then holds") {
  const IdSource source = find_sources(SharedFile(write("a", repeat("1\n", 100'000))), {})[0];
  IdList list;
  const auto change = [&](std::int64_t) { write("a", repeat("x\n", 100'001)); };
  CHECK_THROWS_WITH(read_ids(source, 0, source.extent().whole, list, change),
                    EndsWith("a: it changed during the run"));
  CHECK_THROWS_WITH(source.file.require_unchanged(), EndsWith("a: it changed during the run"));
}

TEST_CASE("damaged files read the same however they are cut") {
  const std::string samples[] = {
      "a,b\n1,2\n\"3\",4\n# c\n5,\"6\"\r\n",
      "1 2\n3 4.0\n\n5 6\n",
      npy_bytes("<i2", "2, 2", {1, 2, 3, 4}),
      "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n2 1 1\n",
      "c\np edge 3 2\ne 1 2\ne 2 3\n",
      "3 1 1\n2 5\n%\n1 5\n\n"};
  const std::string marks = "\n\r\",; #%019-.e";
  std::mt19937 random(2);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string bytes = samples[random() % std::size(samples)];
    for (auto edits = random() % 4; edits > 0; --edits)
      bytes.replace(random() % bytes.size(), random() % 2, random() % 2,
                    marks[random() % marks.size()]);
    bytes.insert(0, 1, static_cast<char>(random()));
    REQUIRE_NOTHROW(
        fuzz_ids_and_graphs(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
  }
}
