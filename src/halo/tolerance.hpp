#pragma once

#include <cmath>

#include "counting/keys.hpp"

namespace gridcheck::detail::counting {

/// How far the values of one key may lie apart. It judges a row with the lowest and the highest
/// word of each view of each component.
///
/// The first view is the value itself. With a period, the others are its remainder in two ranges
/// that start half a period apart. Copies that agree cannot lie across the ends of both.
struct Tolerance {
  Index components = 1;
  bool is_real = false;
  double real = 0;
  std::uint64_t integer = 0;
  double relative = 0;
  bool is_unsigned = false;
  int views = 1;
  double periods[16] = {};

  GRIDCHECK_INLINE Index pairs() const { return components * views; }

  GRIDCHECK_INLINE Word view(Word value, Index component, int number) const {
    if (number == 0 || periods[component] == 0) return value;
    const double period = periods[component];
    double near = real_of(value);
    if (!is_real) {  // Not all integers are doubles, but their remainders are.
      const auto whole = static_cast<Word>(period);
      near = static_cast<double>(
          is_unsigned ? static_cast<Word>(static_cast<std::uint64_t>(value ^ INT64_MIN) % whole)
                      : value % whole);
    }
    const double rest = ::remainder(near, period);
    return ordered(number == 1 ? rest : rest + (rest < 0 ? period : -period) / 2);
  }

  /// Whether a component's `extremes` are too far apart. If so, sets `shown` to the component and
  /// two values that are. If those are remainders, the component is complemented.
  GRIDCHECK_INLINE bool is_exceeded(const Word* extremes, Index component, Word* shown) const {
    shown[0] = component;
    const Word lowest = shown[1] = extremes[0];
    const Word highest = shown[2] = extremes[1];
    if (highest <= lowest) return false;
    const double low = number_of(lowest);
    const double high = number_of(highest);
    const double largest = high > -low ? high : -low;
    const bool is_finite = 0 * low == 0 && 0 * high == 0;
    const double allowed = is_finite ? real + relative * largest : real;
    // Any two numbers are within half a period, so copies that large must agree without it.
    if (views > 1 && allowed < periods[component] / 2) {
      const double period = periods[component];
      if (!is_finite) return true;
      const bool wraps = real_of(extremes[3]) - real_of(extremes[2]) > period / 2;
      const double first = real_of(extremes[wraps ? 4 : 2]);
      const double last = real_of(extremes[wraps ? 5 : 3]);
      const double shift = wraps ? period / 2 : first < 0 && last < 0 ? period : 0;
      shown[0] = ~component;
      shown[1] = word_of(first + shift);
      shown[2] = word_of(last + shift);
      return last - first > allowed;
    }
    if (is_real) return highest == INT64_MAX || high - low > allowed;
    const std::uint64_t apart =
        static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
    return apart > integer && (relative == 0 || static_cast<double>(apart) > allowed);
  }

 private:
  GRIDCHECK_INLINE double number_of(Word word) const {
    if (is_real) return real_of(word);
    return is_unsigned ? static_cast<double>(static_cast<std::uint64_t>(word ^ INT64_MIN))
                       : static_cast<double>(word);
  }
  /// Remainders of integers are shown as signed numbers.
  GRIDCHECK_INLINE Word word_of(double number) const {
    return is_real ? ordered(number) : static_cast<Word>(number);
  }
};

}  // namespace gridcheck::detail::counting
