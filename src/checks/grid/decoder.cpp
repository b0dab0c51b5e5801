#include "checks/grid/decoder.hpp"

#include <limits>

namespace gridcheck::detail {

Decoder::Decoder(const Tile& tile) {
  const Alphabet& alphabet = tile.alphabet;
  const int bits = 8 * size_of(tile.type) - (is_signed(tile.type) ? 1 : 0);
  const Index highest = bits >= 63 ? std::numeric_limits<Index>::max() : (Index{1} << bits) - 1;
  const Index lowest = is_signed(tile.type) ? -highest - 1 : 0;
  const Index first = greater(alphabet.first, lowest);
  const Index last = lesser(alphabet.value(alphabet.size), highest);

  stray_code = low_code = alphabet.stray_code();
  if (first <= last) {
    low = first;
    span = last - first;
    low_code = alphabet.code({first});
  }
  // Without a blank that the type can hold, the comparison is made harmless.
  const bool can_be_blank =
      alphabet.has_blank && alphabet.blank >= lowest && alphabet.blank <= highest;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - 8 * size_of(tile.type));
  blank = (can_be_blank ? alphabet.blank : low) & mask;
  blank_code = can_be_blank ? Alphabet::blank_code : low_code;
}

}  // namespace gridcheck::detail
