#include "tasks/checkpoint.hpp"

#include "catch.hpp"
#include "program/io/scratch.hpp"
#include "tasks/dispatcher.hpp"

using namespace gridcheck::detail::tasks;
using gridcheck::detail::Index;

namespace {

const std::string results[] = {"zero", "", "GRIDCKPT and more"};
const std::string file = "c/gridcheck.checkpoint";

struct Folder : Scratch {
  Checkpoint open(Checkpoint::Identity identity = {1, 2}) {
    return {path("c"), identity, [this](const std::string& text) { warnings += text; }};
  }

  std::string filled() {
    Checkpoint checkpoint = open();
    for (Index task = 0; task < 3; ++task) checkpoint.save(task, results[task]);
    return read(file);
  }

  /// How many records are there, all of which must be right.
  Index sound_records() {
    Checkpoint checkpoint = open();
    const Index count = checkpoint.count();
    for (Index task = 0; task < 3; ++task) {
      if (checkpoint.has(task)) REQUIRE(checkpoint.take(task) == results[task]);
    }
    return count;
  }

  std::string warnings;
};

}  // namespace

TEST_CASE_METHOD(Folder, "a cut or a changed byte loses only its own record") {
  const std::string whole = filled();
  CHECK(sound_records() == 3);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    CAPTURE(at);
    std::string changed = whole;
    changed[at] ^= static_cast<char>(1U << at % 8);
    write(file, changed);
    REQUIRE(sound_records() == 2);
    write(file, whole.substr(0, at));
    REQUIRE(sound_records() == (at >= 68 ? 1 : 0) + (at >= 132 ? 1 : 0));
    filled();
    REQUIRE(sound_records() == 3);
  }
}

TEST_CASE_METHOD(Folder, "a checkpoint of another job or version is refused, and kept") {
  const std::string whole = filled();
  CHECK_THROWS_WITH(open({9, 2}), ContainsSubstring("another input"));
  CHECK_THROWS_WITH(open({1, 9}), ContainsSubstring("rules or options"));
  CHECK(read(file) == whole);

  std::string later = whole.substr(0, 56);
  later[8] = 2;
  for (std::uint64_t sum = checksum(later); later.size() < 64; sum >>= 8U)
    later += static_cast<char>(sum);
  write(file, later);
  CHECK_THROWS_WITH(open(), ContainsSubstring("format version 2"));
}

TEST_CASE_METHOD(Folder, "a deleted folder is made again, and one that cannot be is a warning") {
  Checkpoint checkpoint = open();
  std::filesystem::remove_all(path("c"));
  CHECK(!checkpoint.sync());
  checkpoint.save(2, results[2]);
  CHECK((checkpoint.sync() && sound_records() == 1 && warnings.empty()));

  std::filesystem::remove_all(path("c"));
  write("c", "a file");
  CHECK(!checkpoint.sync());
  checkpoint.save(2, results[2]);
  CHECK_THAT(warnings, EndsWith("the run goes on"));
  CHECK_THROWS_WITH(open(), ContainsSubstring("cannot write a checkpoint"));
}

TEST_CASE_METHOD(Folder, "a record that goes bad during the run is computed again") {
  open().save(1, std::string(100'000, 'x'));
  Checkpoint checkpoint = open();
  Job job{2, {}, {}};
  job.checkpoint = &checkpoint;
  Dispatcher dispatcher(job, 2);
  REQUIRE(dispatcher.hand_out(0).size() == 1);
  write(file, "");
  dispatcher.report(0, {0, Outcome::Kind::done, {}}, 0);
  REQUIRE(dispatcher.next_in_order());
  REQUIRE(!dispatcher.next_in_order());
  CHECK(dispatcher.hand_out(0).at(0).at(0).task == 1);
}
