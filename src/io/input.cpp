#include "io/input.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

namespace gridcheck::io {
namespace {

int close_unless_stdin(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

Input::Input(const std::string& path)
    : name_(path), file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close_unless_stdin) {
  if (!file_) throw std::system_error(errno, std::generic_category(), name_ + ": cannot open");
}

Input::Input(std::string name, std::string bytes)
    : name_(std::move(name)), buffer_(std::move(bytes)), file_(nullptr, close_unless_stdin) {}

std::string_view Input::peek(std::size_t count) {
  // The buffer grows only as bytes arrive, so a header cannot make it take memory for nothing.
  constexpr std::size_t step = std::size_t{1} << 20;
  while (buffer_.size() - start_ < count && file_ && std::feof(file_.get()) == 0) {
    buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + step);
    buffer_.resize(kept + std::fread(buffer_.data() + kept, 1, step, file_.get()));
    if (std::ferror(file_.get()) != 0) {
      throw std::system_error(errno, std::generic_category(), name_ + ": cannot read");
    }
  }
  return std::string_view(buffer_).substr(start_, count);
}

}  // namespace gridcheck::io
