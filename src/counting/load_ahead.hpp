#pragma once

#include "core/index.hpp"

namespace gridcheck::detail::counting {

/// Calls `use(i, load(i))` for `0..count`, with the loads of several steps before their uses.
///
/// Many hosts are hardened so that a load waits until all earlier stores know their addresses. A
/// loop whose stores go where its loads say then runs one step at a time, at a third of its speed.
template <int Steps = 4, class Load, class Use>
[[gnu::always_inline]] inline void load_ahead(Index count, const Load& load, const Use& use) {
  Index i = 0;
  for (; i + Steps <= count; i += Steps) {
    decltype(load(i)) loaded[Steps];
#ifndef __CUDACC__
#pragma GCC unroll 8
#endif
    for (int k = 0; k < Steps; ++k) loaded[k] = load(i + k);
#ifndef __CUDACC__
#pragma GCC unroll 8
#endif
    for (int k = 0; k < Steps; ++k) use(i + k, loaded[k]);
  }
  for (; i < count; ++i) use(i, load(i));
}

}  // namespace gridcheck::detail::counting
