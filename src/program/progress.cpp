#include "program/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "core/text.hpp"

namespace gridcheck::cli {

using Clock = std::chrono::steady_clock;

Progress::Progress(bool is_in_the_way)
    : is_wanted_(!is_in_the_way && isatty(STDERR_FILENO) != 0),
      due_(Clock::now() + std::chrono::seconds(1)) {}

void Progress::show(std::int64_t count, const char* noun, std::int64_t step, std::int64_t steps) {
  if (!is_wanted_ || Clock::now() < due_) return;
  due_ = Clock::now() + std::chrono::milliseconds(200);
  std::string line = detail::counted(count, noun);
  if (steps > 1) line += fmt::format(", {}%", 100 * step / steps);
  std::fprintf(stderr, "\r%-40s", line.c_str());
  is_shown_ = true;
}

void Progress::clear() {
  if (is_shown_) std::fprintf(stderr, "\r%40s\r", "");
  is_shown_ = false;
}

}  // namespace gridcheck::cli
