#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "program/io/scratch.hpp"

inline const std::string complete4 = "1234341221434321\n";
inline const std::string partial4 = "1.34341221434.21\n";
/// Has 1 twice in column 1, and no other violation.
inline const std::string invalid4 = "1...........1...\n";

inline const std::string program = "'" GRIDCHECK_PROGRAM "' ";
inline std::string mpiexec(int ranks) {
  return "'" GRIDCHECK_MPIEXEC "' " GRIDCHECK_MPIEXEC_FLAGS " " + std::to_string(ranks) + " ";
}
inline const std::string three_ranks = mpiexec(3);

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

/// A folder in which to run the program.
class Session : public Scratch {
 public:
  Outcome shell(const std::string& command) const {
    const std::string line = "cd '" + path("") + "' && (" + command + ") </dev/null >.out 2>.err";
    const int result = std::system(line.c_str());
    return {WIFEXITED(result) ? WEXITSTATUS(result) : -1, read(".out"), read(".err")};
  }

  Outcome run(const std::string& arguments) const { return shell(program + arguments); }

  /// How many tasks a run says that it found in its checkpoint.
  static int taken_over(const Outcome& outcome) {
    const std::string words = "took over ";
    const std::size_t at = outcome.err.find(words);
    return at == std::string::npos ? 0 : std::stoi(outcome.err.substr(at + words.size()));
  }
};
