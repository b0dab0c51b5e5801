#pragma once

#include <chrono>
#include <cstdint>

namespace gridcheck::cli {

/// One line on standard error that is rewritten, if that is a terminal and the run has taken a
/// second.
class Progress {
 public:
  /// `is_in_the_way` of output that goes to the terminal meanwhile.
  explicit Progress(bool is_in_the_way);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// "1200 boards", and a percentage if there are several steps.
  void show(std::int64_t count, const char* noun, std::int64_t step, std::int64_t steps);
  void clear();

 private:
  bool is_wanted_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace gridcheck::cli
