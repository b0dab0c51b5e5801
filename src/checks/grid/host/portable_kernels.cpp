// The kernels in plain C++, for any processor and for builds without Highway.
#include <algorithm>

#include <gridcheck/config.hpp>

#include "checks/grid/host/vector_kernels.hpp"
#include "checks/grid/plan/sizes.hpp"

namespace gridcheck::detail::host {

namespace {

void transpose(int bytes, const void* lines, Index count, Index width, void* out, Index pitch) {
  with_unsigned(bytes, [=](auto code) {
    using Code = decltype(code);
    for (Index column = 0; column < width; ++column) {
      for (Index line = 0; line < count; ++line)
        static_cast<Code*>(out)[column * pitch + line] =
            static_cast<const Code*>(lines)[line * width + column];
    }
  });
}

Status judge(const BoardRules& rules, const std::uint8_t* codes, Index step) {
  std::uint8_t lowest = 0xff;
  std::uint8_t highest = 0;
  for (int cell = 0; cell < rules.cells; ++cell) {
    lowest = std::min(lowest, codes[cell * step]);
    highest = std::max(highest, codes[cell * step]);
  }
  if (highest > rules.values) return Status::invalid;

  std::uint64_t twice = 0;
  const std::uint16_t* member = rules.screened_members.data();
  for (const std::uint16_t size : rules.screened_sizes) {
    std::uint64_t seen = 0;
    for (const std::uint16_t* end = member + size; member != end; ++member) {
      const std::uint64_t bit = std::uint64_t{1}
                                << (*member < rules.cells ? codes[*member * step] : 0);
      twice |= seen & bit;
      seen |= bit;
    }
  }
  if (twice >> 1U != 0) return Status::invalid;  // Bit 0 is the blank's.
  return lowest == 0 ? Status::partial : Status::complete;
}

void screen_stack(const BoardRules& rules, const std::uint8_t* codes, bool is_lined_up,
                  const std::uint8_t* /*next*/, std::uint8_t* /*scratch*/, Status* statuses) {
  for (Index board = 0; board < StackSizes::stack; ++board) {
    statuses[board] = is_lined_up ? judge(rules, codes + board, StackSizes::stack)
                                  : judge(rules, codes + board * rules.cells, 1);
  }
}

Index translate(const std::uint8_t* table, const char* text, Index pitch, Index width, Index lines,
                std::uint8_t* out) {
  for (Index line = 0; line < lines; ++line, text += pitch) {
    for (Index i = 0; i < width; ++i) {
      const auto c = static_cast<std::uint8_t>(text[i]);
      if (c < ' ' || c > 127 || table[c] == 0) return line;
      *out++ = table[c] - 1;
    }
  }
  return lines;
}

}  // namespace

#if !GRIDCHECK_WITH_HIGHWAY
std::vector<const VectorKernels*> highway_kernels() { return {}; }
#endif

const VectorKernels& vector_kernels() {
  static constexpr VectorKernels portable{InstructionSet::portable, transpose, screen_stack,
                                          translate};
  static const std::vector<const VectorKernels*> built = highway_kernels();
  if (forced_kernels != nullptr) return *forced_kernels;
  const auto best = std::find_if(built.begin(), built.end(), [](const VectorKernels* kernels) {
    return kernels->instruction_set <= instruction_set();
  });
  return best != built.end() ? **best : portable;
}

}  // namespace gridcheck::detail::host
