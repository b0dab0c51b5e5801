// The kernels in plain C++, for any processor and for builds without Highway.
#include <algorithm>

#include <gridcheck/config.hpp>

#include "checks/grid/host/vector_kernels.hpp"
#include "core/number.hpp"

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
  static constexpr VectorKernels portable{InstructionSet::portable, transpose, nullptr, translate};
  static const std::vector<const VectorKernels*> built = highway_kernels();
  if (forced_kernels != nullptr) return *forced_kernels;
  const auto best = std::find_if(built.begin(), built.end(), [](const VectorKernels* kernels) {
    return kernels->instruction_set <= instruction_set();
  });
  return best != built.end() ? **best : portable;
}

}  // namespace gridcheck::detail::host
