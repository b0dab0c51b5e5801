// Tiny groups need no table. With one group in each vector lane, each cell is compared with those
// before it: a value is too frequent if one of its cells has just `at_most` equal ones before it.
#pragma once

#include <cstring>

#include "checks/grid/host/reader.hpp"
#include "checks/grid/rules/groups.hpp"

namespace gridcheck::detail::host {

/// The Totals of some groups of up to 255 cells. `Lanes` is a multiple of 64.
template <class Code, Index Lanes>
struct LaneTotals {
  /// 255 codes fit twice their width, and narrow lanes are many.
  using Sum =
      std::conditional_t<sizeof(Code) == 1, std::uint16_t,
                         std::conditional_t<sizeof(Code) == 2, std::uint32_t, std::uint64_t>>;

  alignas(64) Code too_many[Lanes];
  alignas(64) Code enough[Lanes];   ///< Only after compare() with a lower bound or a sum, like
  alignas(64) Code is_full[Lanes];  ///< this, which is all ones or 0.
  alignas(64) Sum above[Lanes];     ///< After add_up(), like this: how far the values are above the
  alignas(64) Code filled[Lanes];   ///< first, and how many they are.

  /// `member(j)` has the j-th code of each group, and can be read up to a multiple of 64 bytes.
  template <int Bytes, class Member>
  void compare(const Member& member, int size, Index count, Index values, Bounds bounds,
               bool has_sum) {
    // GCC compares wider ones lane by lane, unless the whole file is compiled for AVX-512.
    constexpr int bytes = Bytes < 32 ? Bytes : 32;
    if (bounds.at_least > 0 || has_sum)
      return compare_in<bytes, true>(member, size, count, values, bounds);
    compare_in<bytes, false>(member, size, count, values, bounds);
  }

  /// What a stray or a blank adds is 0.
  template <int Bytes, class Member>
  void add_up(const Member& member, int size, Index count, Index values) {
    constexpr Index step = (Bytes < 32 ? Bytes : 32) / sizeof(Sum);
    using Codes __attribute__((vector_size(step * sizeof(Code)))) = Code;
    using Sums __attribute__((vector_size(step * sizeof(Sum)))) = Sum;
    for (Index first = 0; first < count; first += step) {
      Sums sum = {};
      Codes counted = {};
      for (int j = 0; j < size; ++j) {
        Codes codes;
        std::memcpy(&codes, member(j) + first, sizeof codes);
        const auto counts = reinterpret_cast<Codes>(codes - 1 < static_cast<Code>(values));
        sum += __builtin_convertvector((codes - 1) & counts, Sums);
        counted -= counts;
      }
      std::memcpy(above + first, &sum, sizeof sum);
      std::memcpy(filled + first, &counted, sizeof counted);
    }
  }

  Index sum(Index lane, std::int64_t first_value) const {
    return static_cast<Index>(above[lane]) + static_cast<Index>(filled[lane]) * first_value;
  }

  Index too_few(Index lane, Index values) const {
    return is_full[lane] != 0 ? values - static_cast<Index>(enough[lane]) : 0;
  }

 private:
  template <int Bytes, bool Lower, class Member>
  void compare_in(const Member& member, int size, Index count, Index values, Bounds bounds) {
    using Vector __attribute__((vector_size(Bytes))) = Code;
    constexpr int parts = 64 / Bytes;
    constexpr Index per_part = Bytes / sizeof(Code);
    const auto most = static_cast<Code>(lesser(bounds.at_most, size));
    const auto below_least = static_cast<Code>(lesser(greater(bounds.at_least - 1, 0), size));
    const auto stray = static_cast<Code>(values + 1);
    for (Index first = 0; first < count; first += parts * per_part) {
      Vector many[parts] = {};
      Vector frequent[parts] = {};
      Vector blank[parts] = {};
      for (int j = 0; j < size; ++j) {
        Vector own[parts];
        Vector before[parts] = {};
#pragma GCC unroll 4
        for (int p = 0; p < parts; ++p)
          std::memcpy(own + p, member(j) + first + p * per_part, Bytes);
        for (int i = 0; i < j; ++i) {
#pragma GCC unroll 4
          for (int p = 0; p < parts; ++p) {
            Vector other;
            std::memcpy(&other, member(i) + first + p * per_part, Bytes);
            before[p] -= reinterpret_cast<Vector>(other == own[p]);
          }
        }
#pragma GCC unroll 4
        for (int p = 0; p < parts; ++p) {
          const auto is_blank = reinterpret_cast<Vector>(own[p] == 0);
          const Vector is_other = is_blank | reinterpret_cast<Vector>(own[p] == stray);
          many[p] -= reinterpret_cast<Vector>(before[p] == most) & ~is_other;
          if (Lower) frequent[p] -= reinterpret_cast<Vector>(before[p] == below_least) & ~is_other;
          if (Lower) blank[p] |= is_blank;
        }
      }
#pragma GCC unroll 4
      for (int p = 0; p < parts; ++p) {
        const Vector full = ~blank[p];
        std::memcpy(too_many + first + p * per_part, many + p, Bytes);
        if (Lower) std::memcpy(enough + first + p * per_part, frequent + p, Bytes);
        if (Lower) std::memcpy(is_full + first + p * per_part, &full, Bytes);
      }
    }
  }
};

}  // namespace gridcheck::detail::host
