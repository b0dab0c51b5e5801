// The header has the number of records, and lists of dimensions, attributes and variables. All is
// big-endian, and padded to four bytes.
#include "program/io/netcdf/classic_header.hpp"

#include "program/io/meshes/piece.hpp"
#include "program/io/meshes/scanner.hpp"

namespace gridcheck::io::netcdf {
namespace {

class Header {
 public:
  explicit Header(Input& input) : in_(input) {
    in_.is_binary = true;
    version_ = static_cast<unsigned char>(in_.bytes(4)[3]);
  }

  std::vector<std::int64_t> ends() {
    const std::int64_t records = count();
    Numbers dimensions;
    for (std::int64_t left = list(); left > 0; --left) {
      pass(count());
      dimensions.push_back(count());
    }
    pass_attributes();
    Numbers ends;
    std::vector<std::size_t> with_records;
    std::int64_t record_bytes = 0;
    for (std::int64_t left = list(); left > 0; --left) {
      pass(count());
      std::int64_t size = 1;
      bool has_records = false;
      for (std::int64_t axes = count(); axes > 0; --axes) {
        const auto dimension = static_cast<std::size_t>(count());
        if (dimension >= dimensions.size()) in_.fail("a variable has an unknown dimension");
        has_records = has_records || dimensions[dimension] == 0;
        size = times(size, std::max<std::int64_t>(dimensions[dimension], 1));
      }
      pass_attributes();
      size = times(size, type_bytes());
      count();  // The size again, unless that is too large.
      ends.push_back(number(version_ > 1) + size);
      if (!has_records) continue;
      // A single one is not padded.
      record_bytes =
          with_records.empty() ? size : padded(in_.checked_count(record_bytes)) + padded(size);
      with_records.push_back(ends.size() - 1);
    }
    for (const std::size_t k : with_records)
      ends[k] = records > 0 ? ends[k] + times(records - 1, record_bytes) : 0;
    return ends;
  }

 private:
  static std::int64_t padded(std::int64_t bytes) { return (bytes + 3) / 4 * 4; }
  static std::int64_t times(std::int64_t a, std::int64_t b) {
    return b > 0 && a > most_items / b ? most_items : a * b;
  }

  std::int64_t number(bool is_long) {
    return in_.checked_count(is_long ? from_bytes<std::int64_t>(in_.bytes(8), !is_big_endian)
                                     : from_bytes<std::uint32_t>(in_.bytes(4), !is_big_endian));
  }
  std::int64_t count() { return number(version_ == 5); }
  std::int64_t list() {
    number(false);
    return count();
  }
  void pass(std::int64_t bytes) { in_.skip_bytes(padded(bytes)); }

  std::int64_t type_bytes() {
    constexpr int sizes[] = {1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const std::int64_t type = number(false);
    if (type < 1 || type > 11) in_.fail("the header has an unknown type");
    return sizes[type - 1];
  }

  void pass_attributes() {
    for (std::int64_t left = list(); left > 0; --left) {
      pass(count());
      const std::int64_t bytes = type_bytes();
      pass(bytes * count());
    }
  }

  Scanner in_;
  int version_ = 0;
};

}  // namespace

std::vector<std::int64_t> ends_of_variables(Input& input) { return Header(input).ends(); }

}  // namespace gridcheck::io::netcdf
