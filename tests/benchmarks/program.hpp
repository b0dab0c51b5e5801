// Running the program, and others, from a benchmark.
#pragma once

#include <cstdlib>
#include <string>

#include "harness.hpp"
#include "program/io/scratch.hpp"

namespace benchmark {

class Shell : public Scratch {
 public:
  /// The start of a command that runs the program.
  static std::string program(int threads, int ranks = 1) {
    return fmt::format("OMP_NUM_THREADS={} {}'{}' ", threads,
                       ranks > 1 ? fmt::format("'{}' -n {} ", GRIDCHECK_MPIEXEC, ranks) : "",
                       GRIDCHECK_PROGRAM);
  }

  /// Without the launcher's variables, which would make the program a rank of this job.
  bool succeeds(const std::string& command, int status = 0) const {
    const std::string line =
        fmt::format(R"(cd '{}' && env -i PATH="$PATH" LD_LIBRARY_PATH="$LD_LIBRARY_PATH" )"
                    R"(HWLOC_PLUGINS_PATH="$HWLOC_PLUGINS_PATH" {} >out; test $? = {})",
                    path(""), command, status);
    return std::system(line.c_str()) == 0;
  }

  /// Runs a command, which must exit with `status` and print something that contains `expected`.
  Work work(const std::string& command, const std::string& expected, int status = 0) const {
    return [this, command, expected, status] {
      require(succeeds(command, status) && read("out").find(expected) != std::string::npos,
              command);
    };
  }
};

}  // namespace benchmark
