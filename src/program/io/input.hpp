#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <gridcheck/error.hpp>

namespace gridcheck::io {

/// Malformed input. Reading it again cannot help, unlike after a std::system_error.
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& file, const std::string& cause)
      : std::runtime_error(file + ": " + cause) {}

  InputError(const std::string& file, std::int64_t line, const std::string& cause)
      : InputError(file + ":" + std::to_string(line), cause) {}
};

/// Returns what `work` does, and makes an Error from it name the file.
template <class Work>
auto in_file(const std::string& file, const Work& work) try {
  return work();
} catch (const Error& error) {
  throw InputError(file, error.what());
}

/// The bytes of a file or a pipe. Throws std::system_error if they cannot be read.
class Input {
 public:
  /// So many bytes may be loaded from beyond the end of any view.
  static constexpr std::size_t slack = 64;

  /// "-" is standard input, which counts as a pipe.
  explicit Input(const std::string& path);
  /// Bytes that are in memory already.
  Input(std::string name, std::string bytes);
  /// Fills up to `count` bytes and says how many, or 0 at the end.
  using Source = std::function<std::size_t(char* bytes, std::size_t count)>;
  /// Counts as a pipe.
  Input(std::string name, Source source) : name_(std::move(name)), source_(std::move(source)) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  const std::string& name() const { return name_; }
  /// As it was when the file was opened. A pipe has none.
  std::optional<std::int64_t> size() const { return size_; }
  /// Of the file before any decoding, or what a pipe has brought so far.
  std::int64_t stored_bytes() const {
    return encoded_ ? encoded_->stored_bytes() : size_.value_or(to_);
  }
  /// When the file was last written, in nanoseconds.
  std::int64_t modified() const { return modified_; }
  std::int64_t offset() const { return offset_; }
  /// Throws InputError if the file of that name is no longer the one that was opened.
  void require_unchanged() const;

  /// Makes this a pipe of what a decoder makes of its bytes, which it is given from their start.
  void decode(const std::function<Source(Input& encoded)>& decoder);

  /// The next `count` bytes, or all that are left. Valid until the next call.
  std::string_view peek(std::size_t count) { return load(count, read_ahead); }
  void skip(std::size_t count) { offset_ += static_cast<std::int64_t>(count); }

  /// A pipe can go back only to what it holds.
  void seek(std::int64_t offset) { offset_ = offset; }
  /// Whether a pipe keeps the bytes that it has passed. At first it does.
  void hold(bool holds) { holds_ = holds; }

  /// Like seek() and peek(), but reads no more of a file than was asked for.
  std::string_view at(std::int64_t offset, std::size_t count) {
    seek(offset);
    return load(count, size_ ? 0 : read_ahead);
  }

 private:
  /// Small enough to be still in the cache when it is parsed.
  static constexpr std::size_t read_ahead = std::size_t{1} << 17;

  Input() = default;
  std::string_view load(std::size_t count, std::size_t least);
  bool read_more(std::size_t count);

  std::string name_;
  int descriptor_ = -1;
  std::unique_ptr<Input> encoded_;
  Source source_;
  std::optional<std::int64_t> size_;
  std::int64_t modified_ = 0;
  std::int64_t offset_ = 0;
  bool holds_ = true;
  bool ended_ = false;     ///< For a pipe.
  std::string buffer_;     ///< Has the bytes
  std::int64_t from_ = 0;  ///< from this offset
  std::int64_t to_ = 0;    ///< up to this one.
};

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

}  // namespace gridcheck::io
