#include "program/io/writer.hpp"

#include <filesystem>

#include "core/fail.hpp"
#include "program/io/format.hpp"

namespace gridcheck::io {
namespace {

int npy_cell_bytes(std::int64_t side) {
  if (side <= UINT8_MAX) return 1;
  return side <= UINT16_MAX ? 2 : 4;
}

void append_little_endian(std::string& bytes, std::uint32_t value, int size) {
  for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>((value >> (8 * byte)) & 0xFF);
}

/// Version 1.0 of the format: magic, version, length, and a Python dictionary padded with spaces.
std::string npy_header(std::int64_t side, std::int64_t boards) {
  constexpr std::size_t alignment = 64;
  const int size = npy_cell_bytes(side);
  std::string text = fmt::format(
      "{{'descr': '{0}u{1}', 'fortran_order': False, 'shape': ({2}{3}, {3}), }}",
      size == 1 ? '|' : '<', size, boards == 1 ? "" : fmt::format("{}, ", boards), side);
  std::string header("\x93NUMPY\x01\x00", 8);
  while ((header.size() + 2 + text.size() + 1) % alignment != 0) text += ' ';
  text += '\n';
  append_little_endian(header, static_cast<std::uint32_t>(text.size()), 2);
  return header + text;
}

/// Throws if it is not, and the side is too large for text.
bool is_npy_name(const std::string& path, std::int64_t side) {
  if (std::filesystem::path(path).extension() == ".npy") return true;
  if (side > max_text_side) {
    detail::fail("a side of {} is above the limit of {} for text: write a .npy file", side,
                 max_text_side);
  }
  return false;
}

}  // namespace

Writer::Writer(const std::string& path, std::int64_t side, std::int64_t boards)
    : is_npy_(is_npy_name(path, side)), file_(path), side_(side) {
  if (is_npy_) file_.write(npy_header(side, boards));
}

void Writer::write_row(const std::vector<std::uint32_t>& row) {
  const std::int64_t index = rows_written_ % side_;
  if (is_npy_) {
    for (const auto cell : row) append_little_endian(bytes_, cell, npy_cell_bytes(side_));
  } else if (side_ <= max_character_side) {
    for (const auto cell : row) bytes_ += cell == 0 ? '.' : symbols[cell - 1];
    if (index == side_ - 1) bytes_ += '\n';
  } else {
    if (index == 0 && rows_written_ > 0) bytes_ += '\n';
    for (const auto cell : row) bytes_.append(std::to_string(cell)).push_back(' ');
    bytes_.back() = '\n';
  }
  file_.write(bytes_);
  bytes_.clear();
  ++rows_written_;
}

}  // namespace gridcheck::io
