// A run of the program that a test can disturb.
#pragma once

#include <chrono>
#include <csignal>
#include <future>
#include <thread>

#include "catch.hpp"
#include "program/program.hpp"

class Disturbed : public Session {
 public:
  /// About 50 tasks, with invalid boards in several.
  Disturbed() {
    REQUIRE(run("generate --boards 30000 --blanks 0.3 --errors 40 -o boards").status == 0);
    write("rank",
          "export RANK=${PMI_RANK:-${OMPI_COMM_WORLD_RANK:-0}}\n"
          "echo $$ >pid$RANK.new && mv pid$RANK.new pid$RANK\n"
          "export ASAN_OPTIONS=verify_asan_link_order=0 GRIDCHECK_PART_BYTES=50000\n"
          "LD_PRELOAD='" FAULTY_READS "' exec " +
              program + "\"$@\"\n");
  }

  static std::string on(int ranks, const std::string& arguments) {
    return mpiexec(ranks) + "sh rank " + arguments;
  }

  /// Output goes to the file "result".
  std::future<Outcome> start(const std::string& command) const {
    shell("rm -f pid? result");
    return std::async(std::launch::async,
                      [this, command] { return shell(command + " -o result"); });
  }

  template <class Condition>
  static bool eventually(const Condition& holds) {
    for (int tries = 0; tries < 30'000; ++tries) {
      if (holds()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
  }

  bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
  bool is_writing() const {
    return exists("result." + std::to_string(std::atoi(read("pid0").c_str())) + "-0.tmp");
  }
  std::size_t saved_bytes() const { return read("saved/gridcheck.checkpoint").size(); }

  void signal(int rank, int number) const {
    const std::string name = "pid" + std::to_string(rank);
    REQUIRE(eventually([&] { return exists(name); }));
    kill(std::stoi(read(name)), number);
  }
};
