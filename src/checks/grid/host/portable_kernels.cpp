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

Status judge(const BoardRules& rules, const std::uint8_t* board, Index step) {
  std::uint8_t codes[StackSizes::most_screened];
  std::uint8_t lowest = 0xff;
  std::uint8_t highest = 0;
  for (int cell = 0; cell < rules.cells; ++cell) {
    codes[cell] = board[cell * step];
    lowest = std::min(lowest, codes[cell]);
    highest = std::max(highest, codes[cell]);
  }
  if (highest > rules.values || has_repeats(rules, codes)) return Status::invalid;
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

/// The values' bits add up to their OR, unless one is there twice.
bool has_repeats(const BoardRules& rules, const std::uint8_t* codes) {
  std::uint64_t bits[StackSizes::most_screened + 1];
  vectorized([&, cells = rules.cells](auto) {
    for (int cell = 0; cell < cells; ++cell) bits[cell] = std::uint64_t{1} << codes[cell] >> 1U;
  });
  bits[rules.cells] = 0;
  std::uint64_t carries = 0;
  const std::uint16_t* member = rules.screened_members.data();
  for (const int size : rules.screened_sizes) {
    std::uint64_t any = bits[*member++];
    std::uint64_t sum = any;
    for (const std::uint16_t* end = member + size - 1; member != end; member += 2) {
      any |= bits[member[0]] | bits[member[1]];
      sum += bits[member[0]] + bits[member[1]];
    }
    carries |= any ^ sum;
  }
  return carries != 0;
}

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
