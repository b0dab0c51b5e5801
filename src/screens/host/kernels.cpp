#include "screens/host/kernels.hpp"

#include <cstdlib>
#include <limits>
#include <string>

#include <gridcheck/config.hpp>

#include "rules/fail.hpp"

namespace gridcheck::detail::host {

namespace {

const Kernels* forced_kernels = nullptr;

const Kernels& choose() {
  const char* wanted = std::getenv("GRIDCHECK_INSTRUCTION_SET");
  if (wanted == nullptr || *wanted == '\0') return *available_kernels().front();
  std::string names;
  for (const Kernels* kernels : available_kernels()) {
    if (kernels->name == std::string(wanted)) return *kernels;
    names += (names.empty() ? "" : ", ") + std::string(kernels->name);
  }
  fail("GRIDCHECK_INSTRUCTION_SET is \"{}\", but this machine has: {}", wanted, names);
}

}  // namespace

Decoder::Decoder(const Tile& tile) : log_size(static_cast<int>(tile.type) / 2) {
  const Alphabet& alphabet = tile.alphabet;
  const int bits = 8 * size_of(tile.type) - (is_signed(tile.type) ? 1 : 0);
  const Index highest = bits >= 63 ? std::numeric_limits<Index>::max() : (Index{1} << bits) - 1;
  const Index lowest = is_signed(tile.type) ? -highest - 1 : 0;
  const Index first = greater(alphabet.first, lowest);
  const Index last = lesser(alphabet.value(alphabet.size), highest);

  stray_code = low_code = static_cast<std::uint32_t>(alphabet.stray_code());
  if (first <= last) {
    low = first;
    span = last - first;
    low_code = static_cast<std::uint32_t>(alphabet.code({first}));
  }
  // Without a blank that the type can hold, the comparison is made harmless.
  const bool can_be_blank =
      alphabet.has_blank && alphabet.blank >= lowest && alphabet.blank <= highest;
  blank = can_be_blank ? alphabet.blank : low;
  blank_code = can_be_blank ? Alphabet::blank_code : low_code;
}

#if !GRIDCHECK_WITH_HIGHWAY
std::vector<const Kernels*> vector_kernels() { return {}; }
#endif

const std::vector<const Kernels*>& available_kernels() {
  static const std::vector<const Kernels*> available = [] {
    std::vector<const Kernels*> all = vector_kernels();
    all.push_back(&portable_kernels());
    return all;
  }();
  return available;
}

const Kernels& kernels() {
  static const Kernels& chosen = choose();
  return forced_kernels != nullptr ? *forced_kernels : chosen;
}

void force_kernels(const Kernels* forced) { forced_kernels = forced; }

}  // namespace gridcheck::detail::host
