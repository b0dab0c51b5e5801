#include <system_error>

#include "catch.hpp"
#include "program/io/output_file.hpp"
#include "program/io/writer.hpp"
#include "scratch.hpp"

using namespace gridcheck::io;
namespace fs = std::filesystem;

namespace {

/// A file whose rows are all `side`, a blank, and then 1s.
std::string written(const std::string& name, std::uint32_t side, std::uint32_t boards) {
  const Scratch scratch;
  Writer writer(scratch.path(name), side, boards);
  std::vector<std::uint32_t> row{side, 0};
  row.resize(side, 1);
  for (std::uint32_t i = 0; i < side * boards; ++i) writer.write_row(row);
  writer.commit();
  return scratch.read(name);
}

}  // namespace

TEST_CASE("a file is replaced only by a commit") {
  const Scratch scratch;
  const bool commits = GENERATE(false, true);
  {
    OutputFile file(scratch.write("out", "old"));
    file.write("new");
    CHECK(scratch.read("out") == "old");
    if (commits) file.commit();
  }
  CHECK(scratch.read("out") == (commits ? "new" : "old"));
  CHECK(scratch.file_count() == 1);
}

TEST_CASE("a replaced file keeps its permissions and the links to it") {
  const Scratch scratch;
  const auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.write("out", "old"), owner_only);
  fs::create_symlink("out", scratch.path("link"));
  OutputFile file(scratch.path("link"));
  file.write("new");
  file.commit();
  CHECK(scratch.read("out") == "new");
  CHECK(fs::status(scratch.path("out")).permissions() == owner_only);
}

TEST_CASE("a path that cannot be written is refused at once") {
  const Scratch scratch;
  CHECK_THROWS_AS(OutputFile(scratch.path("absent/out")), std::system_error);
  CHECK_THROWS_AS(OutputFile(scratch.path(".")), std::system_error);
}

TEST_CASE("text has a line a board while the symbols last") {
  CHECK(written("out", 2, 2) == "2.2.\n2.2.\n");
  CHECK(written("out", 35, 1) == repeat("Z." + std::string(33, '1'), 35) + "\n");
  const std::string board = repeat("36 0" + repeat(" 1", 34) + "\n", 36);
  CHECK(written("out", 36, 2) == board + "\n" + board);
}

TEST_CASE(".npy has an aligned header and the smallest cells that fit") {
  const std::string magic("\x93NUMPY\x01\x00\x76\x00", 10);
  const std::string batch = written("out.npy", 2, 3);
  CHECK_THAT(batch,
             StartsWith(magic + "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 2, 2), }"));
  CHECK(batch.substr(127) == "\n" + repeat({2, 0}, 6));

  const std::string grid = written("out.npy", 258, 1);
  CHECK(grid.substr(0, 74) ==
        magic + "{'descr': '<u2', 'fortran_order': False, 'shape': (258, 258), } ");
  CHECK(grid.substr(128, 6) == std::string{2, 1, 0, 0, 1, 0});
  CHECK(grid.size() == 128 + 2 * 258 * 258);
}
