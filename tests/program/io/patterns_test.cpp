// The fast path for a board a line, against the parser.
#include <cmath>
#include <random>

#include "catch.hpp"
#include "reading.hpp"
#include "scratch.hpp"
#include "support/profile.hpp"

using gridcheck::detail::Index;
using gridcheck::detail::host::VectorKernels;

namespace {

const VectorKernels* watched = nullptr;
Index fast_lines = 0;

Index count_and_translate(const std::uint8_t* table, const char* text, Index pitch, Index width,
                          Index lines, std::uint8_t* out) {
  const Index done = watched->translate(table, text, pitch, width, lines, out);
  fast_lines += done;
  return done;
}

template <class Read>
auto without_patterns(const Read& read) {
  const VectorKernels* const usual = gridcheck::detail::host::forced_kernels;
  VectorKernels refusing = *usual;
  refusing.translate = [](const std::uint8_t*, const char*, Index, Index, Index, std::uint8_t*) {
    return Index{0};
  };
  gridcheck::detail::host::forced_kernels = &refusing;
  auto result = read();
  gridcheck::detail::host::forced_kernels = usual;
  return result;
}

/// In the pattern, B is a board and N a number.
std::string random_lines(std::mt19937& random, const std::string& pattern, int side, int count) {
  const std::string symbols = std::string("123456789ABCDEFGHIJKLMNOP").substr(0, side) + "..0-";
  std::string text;
  for (const char c : repeat(pattern, count)) {
    if (c == 'N') text += std::to_string(random() % 120);
    for (int i = 0; c == 'B' && i < side * side; ++i) text += symbols[random() % symbols.size()];
    if (c != 'N' && c != 'B') text += c;
  }
  return text;
}

}  // namespace

TEST_CASE("known lines are read as the parser would, with each instruction set") {
  const std::string patterns[] = {
      "B\n", "B\r\n", "B,B\n", "N,B,N.N\n", "B # N\r\n", "<g d='B' n='N'/>\n", "\"B\";\"B\"\n"};
  std::mt19937 random(1);
  for (const auto set : gridcheck::detail::available_instruction_sets()) {
    const support::Forced forced({}, set);
    watched = &gridcheck::detail::host::vector_kernels();
    VectorKernels counting = *watched;
    counting.translate = count_and_translate;
    gridcheck::detail::host::forced_kernels = &counting;
    for (const std::string& pattern : patterns) {
      for (const int side : {4, 9, 16, 25}) {
        CAPTURE(name_of(set), pattern, side);
        const auto width = std::lround(std::sqrt(side));
        auto options = box(width, width);
        if (pattern.find('B') != pattern.rfind('B')) options.columns = {"1", "2"};
        const std::string text = random_lines(random, pattern, side, 3600 / (side * side) + 40);
        fast_lines = 0;
        const Contents slow = without_patterns([&] { return read_all(text, options); });
        REQUIRE(fast_lines == 0);
        CHECK(read_all(text, options) == slow);
        CHECK(2 * fast_lines > static_cast<Index>(slow.lines.size()));

        for (int round = 0; round < 100 / side; ++round) {
          std::string damaged = text;
          damaged[text.size() / 2 + random() % (text.size() / 2)] =
              static_cast<char>(random() % 128);
          CAPTURE(damaged);
          const std::string verdict = without_patterns([&] { return refusal(damaged, options); });
          REQUIRE(refusal(damaged, options) == verdict);
          if (verdict == "accepted")
            REQUIRE(read_all(damaged, options) ==
                    without_patterns([&] { return read_all(damaged, options); }));
        }
      }
    }
    const std::string line = random_lines(random, "B\n", 9, 1);
    for (int byte = 128; byte < 256; ++byte)
      CHECK(refusal(line + line + static_cast<char>(byte) + line.substr(1)) != "accepted");
  }
}
