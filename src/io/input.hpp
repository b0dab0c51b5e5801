#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace gridcheck::io {

/// The bytes of a file or a pipe, once through. Throws std::system_error if they cannot be read.
class Input {
 public:
  /// "-" is standard input.
  explicit Input(const std::string& path);
  /// Bytes that are in memory already.
  Input(std::string name, std::string bytes);

  const std::string& name() const { return name_; }

  /// The next `count` bytes, or all that are left. Valid until the next call.
  std::string_view peek(std::size_t count);
  void skip(std::size_t count) { start_ += count; }

 private:
  std::string name_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

}  // namespace gridcheck::io
