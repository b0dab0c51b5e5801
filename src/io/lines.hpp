#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridcheck::io {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;

/// The lines of a text file, read once from front to back through a buffer of fixed size.
/// Throws std::system_error if the file cannot be read, and InputError if it is not such text.
class Lines {
 public:
  /// "-" is standard input.
  explicit Lines(const std::string& path);

  /// The next line without its end or a byte-order mark, valid until the next call.
  std::optional<std::string_view> next();

  /// Of the line last returned, from 1.
  std::int64_t number() const { return number_; }
  /// What messages call the file.
  const std::string& name() const { return name_; }

 private:
  /// Moves the unread bytes to the front of the buffer, and fills the rest.
  void refill();

  std::string name_;
  std::vector<char> buffer_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string_view unread_;
  std::int64_t number_ = 0;
};

}  // namespace gridcheck::io
