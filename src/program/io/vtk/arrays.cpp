// In the XML formats, binary data follows a header: its size in bytes or, if it is compressed, the
// number of blocks, their size, that of the last if it is less, and the compressed size of each.
#include "program/io/vtk/arrays.hpp"

#include <fmt/format.h>

#include "program/io/decoding.hpp"
#include "program/io/text/words.hpp"
#include "program/io/vtk/decompress.hpp"

namespace gridcheck::io::vtk {
namespace {

using Encoding = Array::Encoding;

constexpr std::int64_t portion = 8192;

constexpr std::uint8_t padding = 64;
constexpr std::uint8_t space = 65;
constexpr std::array<std::uint8_t, 256> base64_digits = [] {
  std::array<std::uint8_t, 256> digits{};
  for (std::uint8_t& digit : digits) digit = 255;
  std::uint8_t value = 0;
  for (const char c :
       std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="))
    digits[c] = value++;
  for (const char c : {' ', '\t', '\r', '\n'}) digits[c] = space;
  return digits;
}();

template <class Stored, class T>
void convert(const char* from, std::int64_t count, bool swaps, T* to) {
  const auto each = [&](auto is_swapped) {
    for (std::int64_t i = 0; i < count; ++i)
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): these are numbers
      to[i] = static_cast<T>(from_bytes<Stored>(from + i * sizeof(Stored), is_swapped));
  };
  swaps ? each(std::true_type()) : each(std::false_type());
}

}  // namespace

ArrayReader::ArrayReader(Input& input, const Array& array)
    : input_(input),
      array_(array),
      in_(input, array.offset),
      left_(array.exists() ? array.count : 0) {
  in_.is_binary = array.encoding == Encoding::raw;
  if (array.encoding != Encoding::text && left_ < 0) read_header();
}

void ArrayReader::fail(const std::string& cause) const {
  in_.fail(fmt::format("the array {} {}", shown(array_.name), cause));
}

std::int64_t ArrayReader::header_number() {
  const char* const bytes = stored(array_.header_bytes);
  return in_.checked_count(array_.header_bytes == 4
                               ? from_bytes<std::uint32_t>(bytes, array_.swaps)
                               : from_bytes<std::int64_t>(bytes, array_.swaps));
}

void ArrayReader::read_header() {
  std::int64_t bytes = header_number();
  if (!array_.compressor.empty()) {
    const std::int64_t blocks = std::exchange(bytes, 0);
    block_size_ = header_number();
    last_block_size_ = header_number();
    if (last_block_size_ == 0) last_block_size_ = block_size_;
    for (std::int64_t k = 0; k < blocks; ++k) packed_sizes_.push_back(header_number());
    for (std::size_t k = 0; k < packed_sizes_.size(); ++k) {
      if (std::max(block_bytes(k), packed_sizes_[k]) > INT32_MAX) fail("has a damaged header");
      bytes += block_bytes(k);
    }
    if (blocks > 0) limit_unpacking(input_.name(), input_.stored_bytes(), bytes / 8);
  }
  if (bytes % array_.type.bytes != 0) fail("has a damaged header");
  left_ = bytes / array_.type.bytes;
}

std::int64_t ArrayReader::block_bytes(std::size_t block) const {
  return block + 1 == packed_sizes_.size() ? last_block_size_ : block_size_;
}

char* ArrayReader::Queue::grow(std::int64_t by) {
  bytes.erase(0, std::exchange(used, 0));
  bytes.resize(bytes.size() + by);
  return bytes.data() + bytes.size() - by;
}

/// Writers encode the header with the data or apart, so padding may come in the middle.
const char* ArrayReader::stored(std::int64_t bytes) {
  if (array_.encoding == Encoding::raw) return in_.bytes(bytes);
  while (decoded_.left() < bytes) {
    const std::int64_t groups = std::min(portion, (bytes - decoded_.left() + 2) / 3);
    const std::string_view text = in_.ahead(4 * groups + 1024);
    const auto digit = [&](std::size_t at) -> unsigned {
      return base64_digits[static_cast<unsigned char>(text[at])];
    };
    char* to = decoded_.grow(3 * groups);
    std::size_t at = 0;
    for (std::int64_t group = 0; group < groups && at + 4 <= text.size(); ++group) {
      std::size_t next = at + 4;
      unsigned digits[] = {digit(at), digit(at + 1), digit(at + 2), digit(at + 3)};
      int made = 3;
      if ((digits[0] | digits[1] | digits[2] | digits[3]) >= padding) {
        int found = 0;
        for (next = at; found < 4 && next < text.size() && digit(next) <= space; ++next) {
          if (digit(next) != space) digits[found++] = digit(next);
        }
        if (found < 4 || digits[0] == padding || digits[1] == padding) break;
        made = digits[2] == padding ? 1 : digits[3] == padding ? 2 : 3;
      }
      const unsigned bits =
          digits[0] << 18U | digits[1] << 12U | digits[2] % 64 << 6U | digits[3] % 64;
      to[0] = static_cast<char>(bits >> 16U);
      to[1] = static_cast<char>(bits >> 8U);
      to[2] = static_cast<char>(bits);
      to += made;
      at = next;
    }
    decoded_.bytes.resize(to - decoded_.bytes.data());
    if (at == 0) fail("is cut short, or its base64 is damaged");
    in_.skip_bytes(static_cast<std::int64_t>(at));
  }
  return decoded_.take(bytes);
}

void ArrayReader::skip_stored(std::int64_t bytes) {
  if (array_.encoding == Encoding::raw) return in_.skip_bytes(bytes);
  for (; bytes > 0; bytes -= portion) stored(std::min(bytes, portion));
}

const char* ArrayReader::unpacked(std::int64_t bytes) {
  if (array_.compressor.empty()) return stored(bytes);
  for (; unpacked_.left() < bytes; ++next_block_) {
    const std::int64_t packed = packed_sizes_[next_block_];
    const std::string_view block(stored(packed), packed);
    const std::int64_t size = block_bytes(next_block_);
    if (!decompress(array_.compressor, block, unpacked_.grow(size), size))
      fail("has a damaged block");
  }
  return unpacked_.take(bytes);
}

bool ArrayReader::is_at_end() {
  if (left_ >= 0) return left_ == 0;
  const std::int64_t here = in_.offset();
  const bool has_ended = in_.word().empty();
  in_.seek(here);
  return has_ended;
}

void ArrayReader::require_end() {
  if (!is_at_end()) fail("has more numbers than the counts call for");
}

void ArrayReader::take(std::int64_t count) {
  if (left_ < 0) return;
  if (count > left_) fail("has fewer numbers than the counts call for");
  left_ -= count;
}

template <class T>
void ArrayReader::read(std::int64_t count, std::vector<T>& to) {
  const NumberType type = array_.type;
  if (count > 0 && std::is_integral_v<T> && type.kind == 'f') fail("must have integers");
  take(count);
  to.clear();
  for (std::int64_t done = 0; done < count; done += portion) {
    const std::int64_t some = std::min(portion, count - done);
    to.resize(done + some);
    if (array_.encoding != Encoding::text) {
      with_number(type, [&](auto stored) {
        convert<decltype(stored)>(unpacked(some * type.bytes), some, array_.swaps, &to[done]);
      });
      continue;
    }
    for (std::int64_t i = done; i < done + some; ++i) {
      to[i] = in_.number<T>();
      if (type.kind == 'f' && type.bytes == 4) to[i] = static_cast<T>(static_cast<float>(to[i]));
    }
  }
}
template void ArrayReader::read(std::int64_t, Numbers&);
template void ArrayReader::read(std::int64_t, std::vector<double>&);

void ArrayReader::skip(std::int64_t count) {
  take(count);
  if (array_.encoding == Encoding::text) return in_.skip_words(count);
  std::int64_t bytes = count * array_.type.bytes;
  if (array_.compressor.empty()) return skip_stored(bytes);
  const std::int64_t waiting = std::min(bytes, unpacked_.left());
  unpacked_.take(waiting);
  for (bytes -= waiting; bytes > 0 && bytes >= block_bytes(next_block_); ++next_block_) {
    skip_stored(packed_sizes_[next_block_]);
    bytes -= block_bytes(next_block_);
  }
  unpacked(bytes);
}

Numbers ArrayReader::rest() {
  Numbers all;
  for (Numbers some; !is_at_end(); all.insert(all.end(), some.begin(), some.end()))
    read(left_ < 0 ? 1 : left_, some);
  return all;
}

}  // namespace gridcheck::io::vtk
