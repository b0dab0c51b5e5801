// The kernels in Highway, which includes this file once for each instruction set.
#include <algorithm>
#include <cstring>
#include <iterator>
#include <type_traits>

#include "checks/grid/host/vector_kernels.hpp"
#include "checks/grid/plan/sizes.hpp"
#include "core/prefetch.hpp"

// Where a -mcpu has SVE, Highway would build that in place of NEON.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "checks/grid/host/vector_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

// The transposes need vectors of a known size, made of 16-byte blocks.
#undef GRIDCHECK_TARGET
#if HWY_TARGET == HWY_AVX3
#define GRIDCHECK_TARGET InstructionSet::avx512
#elif HWY_TARGET == HWY_AVX2
#define GRIDCHECK_TARGET InstructionSet::avx2
#elif HWY_TARGET == HWY_SSE4
#define GRIDCHECK_TARGET InstructionSet::sse4
#elif HWY_TARGET == HWY_NEON
#define GRIDCHECK_TARGET InstructionSet::neon
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_STATIC_TARGET && HWY_TARGET < HWY_AVX3
#define GRIDCHECK_TARGET InstructionSet::avx512  // Compiled with a -march beyond it.
#endif

#ifdef GRIDCHECK_TARGET
HWY_BEFORE_NAMESPACE();
namespace gridcheck::detail::host::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Block k of the vector is the 16 bytes at `data + k * step`.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const hn::TFromD<D>* data, Index step) {
  constexpr Index blocks = hn::MaxLanes(D()) * sizeof(hn::TFromD<D>) / 16;
  if constexpr (blocks == 1) {
    return hn::LoadU(d, data);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, data + blocks / 2 * step, step),
                       load_blocks(half, data, step));
  }
}

/// Reads 16 bytes from each of as many lines as a vector has lanes, and calls
/// `take(i, vector)` with the i-th element of all those lines.
template <class D, class Take>
HWY_INLINE void transpose_blocks(D d, const hn::TFromD<D>* lines, Index pitch, const Take& take) {
  constexpr int n = 16 / sizeof(hn::TFromD<D>);
  hn::Vec<D> v[n];
#pragma GCC unroll 16
  for (int i = 0; i < n; ++i) v[i] = load_blocks(d, lines + i * pitch, n * pitch);
    // A perfect shuffle rotates the bits of (vector, lane) by one: log2(n) of them swap the two.
#pragma GCC unroll 4
  for (int round = 1; round < n; round *= 2) {
    hn::Vec<D> next[n];
#pragma GCC unroll 8
    for (int i = 0; i < n / 2; ++i) {
      next[2 * i] = hn::InterleaveLower(d, v[i], v[i + n / 2]);
      next[2 * i + 1] = hn::InterleaveUpper(d, v[i], v[i + n / 2]);
    }
#pragma GCC unroll 16
    for (int i = 0; i < n; ++i) v[i] = next[i];
  }
#pragma GCC unroll 16
  for (int i = 0; i < n; ++i) take(i, v[i]);
}

template <class Code>
void transpose_as(const void* from, Index count, Index width, void* to, Index pitch) {
  const auto* const lines = static_cast<const Code*>(from);
  auto* const out = static_cast<Code*>(to);
  const hn::ScalableTag<Code> d;
  constexpr Index lanes = hn::MaxLanes(d);
  constexpr Index block = 16 / sizeof(Code);
  for (Index next = 0; next < width; next += block) {
    const Index column = lesser(next, greater(0, width - block));  // The last block overlaps.
    for (Index line = 0; line < count; line += lanes) {
      transpose_blocks(d, lines + line * width + column, width, [&](int i, auto vector) HWY_ATTR {
        if (i < width) hn::StoreU(vector, d, out + (column + i) * pitch + line);
      });
    }
  }
}

void transpose(int bytes, const void* lines, Index count, Index width, void* out, Index pitch) {
  constexpr decltype(&transpose_as<std::uint8_t>) by_size[] = {
      transpose_as<std::uint8_t>, transpose_as<std::uint16_t>, transpose_as<std::uint32_t>,
      transpose_as<std::uint64_t>};
  by_size[__builtin_ctz(bytes)](lines, count, width, out, pitch);
}

using Bytes = hn::ScalableTag<std::uint8_t>;
using Vector = hn::Vec<Bytes>;
constexpr Index lanes = hn::MaxLanes(Bytes());

/// translate() for the first `Rows` times 16 printable characters.
template <int Rows>
Index translate_rows(const std::uint8_t* table, const char* text, Index pitch, Index width,
                     Index lines, std::uint8_t* out) {
  const Bytes d;
  Vector entries[Rows];
  Vector starts[Rows];
  for (int k = 0; k < Rows; ++k) {
    entries[k] = hn::LoadDup128(d, table + ' ' + 16 * k);
    starts[k] = hn::Set(d, static_cast<std::uint8_t>(' ' + 16 * k));
  }
  const auto look_up = [&](Index i) HWY_ATTR {
    const Vector characters = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(text + i));
    Vector found = hn::Zero(d);
#pragma GCC unroll 6
    for (int k = 0; k < Rows; ++k) {
      // A character of another row gets its top bit set, which looks up 0.
      const Vector index = hn::SaturatedAdd(hn::Xor(characters, starts[k]), hn::Set(d, 0x70));
      const Vector lowered = HWY_ARCH_X86 ? index : hn::And(index, hn::Set(d, 0x8f));
      found = hn::Or(found, hn::TableLookupBytesOr0(entries[k], lowered));
    }
    hn::StoreU(hn::Sub(found, hn::Set(d, 1)), d, out + i);
    return hn::Eq(found, hn::Zero(d));
  };
  const Index last = (width - 1) / lanes * lanes;
  const auto within = hn::FirstN(d, width - last);
  for (Index line = 0; line < lines; ++line, text += pitch, out += width) {
    auto foreign = hn::And(within, look_up(last));
    for (Index i = 0; i < last; i += lanes) foreign = hn::Or(foreign, look_up(i));
    if (!hn::AllFalse(d, foreign)) return line;
  }
  return lines;
}

Index translate(const std::uint8_t* table, const char* text, Index pitch, Index width, Index lines,
                std::uint8_t* out) {
  // Digits and the usual blanks are among the first 32, and most lines have nothing else.
  const Index done = translate_rows<2>(table, text, pitch, width, lines, out);
  if (done == lines) return done;
  return done + translate_rows<6>(table, text + done * pitch, pitch, width, lines - done,
                                  out + done * width);
}

#include "checks/grid/host/vector_boards.inc"

}  // namespace
}  // namespace gridcheck::detail::host::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif  // GRIDCHECK_TARGET

// Outside the region above, so that any processor may ask.
namespace gridcheck::detail::host::HWY_NAMESPACE {
const VectorKernels* target_kernels() {
#ifdef GRIDCHECK_TARGET
  static constexpr VectorKernels kernels{GRIDCHECK_TARGET, transpose, screen_stack, translate};
  return (hwy::SupportedTargets() & HWY_TARGET) != 0 ? &kernels : nullptr;
#else
  return nullptr;
#endif
}
}  // namespace gridcheck::detail::host::HWY_NAMESPACE

#if HWY_ONCE
namespace gridcheck::detail::host {

std::vector<const VectorKernels*> highway_kernels() {
  using Ask = const VectorKernels* (*)();
  const Ask targets[] = {HWY_CHOOSE_AVX3(target_kernels), HWY_CHOOSE_AVX2(target_kernels),
                         HWY_CHOOSE_SSE4(target_kernels), HWY_CHOOSE_NEON(target_kernels),
                         &HWY_STATIC_DISPATCH(target_kernels)};
  std::vector<const VectorKernels*> found;
  for (const Ask ask : targets) {
    const VectorKernels* kernels = ask != nullptr ? ask() : nullptr;
    if (kernels != nullptr && std::count(found.begin(), found.end(), kernels) == 0) {
      found.push_back(kernels);
    }
  }
  return found;
}

}  // namespace gridcheck::detail::host
#endif
