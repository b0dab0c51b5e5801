#pragma once

#include <cstdint>

#include "counting/keys.hpp"

namespace gridcheck::detail {

/// How the words of a key stand for integers, which may be anything from -2^63 to 2^64 - 1.
struct KeyFormat {
  static constexpr int most_words = 32;

  int words = 1;
  std::uint32_t unsigned_words = 0;  ///< One bit for each that is a `uint64_t`.
  /// Where such words are compared with others, their bits alone do not tell -1 from 2^64 - 1. The
  /// key then ends in one more word, with a bit for each number above 2^63 - 1.
  bool has_flags = false;

  GRIDCHECK_INLINE int width() const { return words + (has_flags ? 1 : 0); }

  bool is_huge(const counting::Key& key, int k) const {
    return has_flags ? (key[words] >> k & 1) != 0 : (unsigned_words >> k & 1U) != 0 && key[k] < 0;
  }
};

}  // namespace gridcheck::detail
