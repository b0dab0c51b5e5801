// VTK's arrays, in each of their encodings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program/io/meshes/piece.hpp"
#include "program/io/meshes/scanner.hpp"

namespace gridcheck::io::vtk {

/// Where an array is, and how it is stored.
struct Array {
  enum class Encoding : std::uint8_t { none, text, raw, base64 };

  std::string name = {};
  Encoding encoding = Encoding::none;
  NumberType type = {};
  std::int64_t offset = 0;
  std::int64_t count = -1;  ///< The legacy format tells it beforehand.
  bool swaps = false;
  int header_bytes = 0;  ///< Of each number in the XML formats' header.
  std::string compressor = {};

  bool exists() const { return encoding != Encoding::none; }
};

/// Goes through an array in portions, so that a false count takes no memory. Throws InputError.
class ArrayReader {
 public:
  ArrayReader(Input& input, const Array& array);

  /// Overwrites `to` with the next numbers. T is std::int64_t or double.
  template <class T>
  void read(std::int64_t count, std::vector<T>& to);
  void skip(std::int64_t count);
  bool is_at_end();
  void require_end();
  /// All that is left.
  Numbers rest();

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void read_header();
  std::int64_t header_number();
  void take(std::int64_t count);
  /// As they are in the file, but for base64.
  const char* stored(std::int64_t bytes);
  void skip_stored(std::int64_t bytes);
  std::int64_t block_bytes(std::size_t block) const;
  const char* unpacked(std::int64_t bytes);

  /// Bytes that are made in larger units than they are used.
  struct Queue {
    std::string bytes;
    std::int64_t used = 0;

    std::int64_t left() const { return static_cast<std::int64_t>(bytes.size()) - used; }
    char* grow(std::int64_t by);
    const char* take(std::int64_t count) { return bytes.data() + (used += count) - count; }
  };

  Input& input_;
  const Array& array_;
  Scanner in_;
  std::int64_t left_;  ///< Numbers, or -1 for text that ends with a tag.
  Queue decoded_;
  Queue unpacked_;
  Numbers packed_sizes_;
  std::int64_t block_size_ = 0;
  std::int64_t last_block_size_ = 0;
  std::size_t next_block_ = 0;
};

}  // namespace gridcheck::io::vtk
