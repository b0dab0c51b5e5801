#include "program/io/npy/header.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string>

#include "core/fail.hpp"
#include "program/io/decoding.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

constexpr std::uint64_t max_header_bytes = 65536;

std::uint64_t bits_of(const char* bytes, int size, bool big_endian) {
  std::uint64_t bits = 0;
  for (int i = 0; i < size; ++i)
    bits = bits << 8U | static_cast<unsigned char>(bytes[big_endian ? i : size - 1 - i]);
  return bits;
}

double float_of(std::uint64_t bits, int size) {
  if (size == 2) {
    const auto exponent = static_cast<int>(bits >> 10U & 31U);
    const auto fraction = static_cast<double>(bits & 1023U);
    if (exponent == 31) return fraction == 0 ? HUGE_VAL : std::nan("");
    const double magnitude =
        std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    return bits >> 15U != 0 ? -magnitude : magnitude;
  }
  const auto low = static_cast<std::uint32_t>(bits);
  float narrow = 0;
  double wide = 0;
  std::memcpy(&narrow, &low, sizeof narrow);
  std::memcpy(&wide, &bits, sizeof wide);
  return size == 4 ? narrow : wide;
}

/// What follows a key of the header's dictionary.
std::string_view after_key(std::string_view text, const std::string& key) {
  const std::size_t at = text.find(key);
  const std::size_t colon = text.find(':', at);
  if (colon == npos) detail::fail("the header has no {}", key);
  return trimmed(text.substr(colon + 1));
}

void read_type(std::string_view text, NpyHeader& header) {
  const std::string_view type = text.substr(0, 5);
  const auto is = [&](std::size_t i, std::string_view choices) {
    return choices.find(type[i]) != npos;
  };
  if (type.size() < 5 || !is(0, "'\"") || !is(1, "<>|=") || !is(2, "iuf") ||
      !is(3, type[2] == 'f' ? "248" : "1248") || !is(4, "'\"")) {
    detail::fail("the type {} is neither an integer nor a float of up to 64 bits",
                 shown(text.substr(0, text.find(','))));
  }
  header.big_endian = type[1] == '>';
  header.kind = type[2];
  header.size = type[3] - '0';
}

void read_shape(std::string_view text, NpyHeader& header) {
  const std::size_t end = text.find(')');
  if (!starts_with(text, "(") || end == npos) detail::fail("the shape is no tuple");
  for (const std::string_view field : fields_of(text.substr(1, end - 1))) {
    if (field.empty()) continue;
    std::int64_t extent = -1;
    const auto rest =
        std::from_chars(field.data(), field.data() + field.size(), extent).ptr - field.data();
    if (extent < 0 || (field.substr(rest) != "L" && !field.substr(rest).empty()) ||
        extent > (std::int64_t{1} << 56) / std::max<std::int64_t>(header.count, 1)) {
      detail::fail("the shape {} is impossible", shown(text.substr(0, end + 1)));
    }
    header.shape.push_back(extent);
    header.count *= extent;
  }
}

}  // namespace

std::optional<std::int64_t> NpyHeader::number(const char* element) const {
  const std::uint64_t bits = bits_of(element, size, big_endian);
  if (kind == 'f') {
    const double value = float_of(bits, size);
    if (std::isnan(value)) return -1;
    if (std::abs(value) > 9e18 || value != std::floor(value)) return std::nullopt;
    return static_cast<std::int64_t>(value);
  }
  if (kind == 'u' && bits >> 63U != 0) return std::nullopt;
  const std::uint64_t sign = kind == 'i' ? std::uint64_t{1} << (8 * size - 1) : 0;
  return static_cast<std::int64_t>((bits ^ sign) - sign);
}

std::string_view NpyHeader::bytes_at(Input& input, std::int64_t offset, std::int64_t bytes) const {
  const std::string_view found = input.at(offset, bytes);
  if (static_cast<std::int64_t>(found.size()) == bytes) return found;
  throw InputError(input.name(), fmt::format("the file is cut short of its {} numbers", count));
}

void NpyHeader::require_end(Input& input) const {
  bytes_at(input, start + count * size - 1, 1);
  if (!input.at(start + count * size, 1).empty())
    throw InputError(input.name(), "the file goes on after its array");
}

NpyHeader read_npy_header(Input& input) {
  if (!is_npy(input)) detail::fail("this is no .npy array");
  const std::string_view start = input.peek(12);
  if (start.size() < 12) detail::fail("the header is cut short");
  if (start[6] < 1 || start[6] > 3) detail::fail("this version of .npy is unknown");
  const int length_bytes = start[6] == 1 ? 2 : 4;
  const std::uint64_t length = bits_of(start.data() + 8, length_bytes, false);
  if (length > max_header_bytes) detail::fail("the header is longer than the limit of 65536 bytes");
  input.skip(8 + length_bytes);
  const std::string_view text = input.peek(length);
  if (text.size() < length) detail::fail("the header is cut short");

  NpyHeader header;
  read_type(after_key(text, "descr"), header);
  const std::string_view order = after_key(text, "fortran_order");
  header.fortran_order = starts_with(order, "True");
  if (!header.fortran_order && !starts_with(order, "False"))
    detail::fail("fortran_order is neither True nor False");
  read_shape(after_key(text, "shape"), header);
  header.start = input.offset() + static_cast<std::int64_t>(length);
  return header;
}

}  // namespace gridcheck::io
