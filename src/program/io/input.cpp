#include "program/io/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

namespace gridcheck::io {

namespace {

std::int64_t time_of(const struct stat& file) {
#ifdef __APPLE__
  const timespec time = file.st_mtimespec;
#else
  const timespec time = file.st_mtim;
#endif
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
                                   static_cast<std::uint64_t>(time.tv_nsec));
}

}  // namespace

Input::Input(const std::string& path)
    : name_(path), descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
  if (descriptor_ < 0)
    throw std::system_error(errno, std::generic_category(), name_ + ": cannot open");
  // The files of /proc claim to be empty.
  struct stat file {};
  if (path != "-" && fstat(descriptor_, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0) {
    size_ = file.st_size;
    modified_ = time_of(file);
  }
}

Input::Input(std::string name, std::string bytes)
    : name_(std::move(name)),
      size_(bytes.size()),
      buffer_(std::move(bytes)),
      to_(static_cast<std::int64_t>(buffer_.size())) {
  buffer_.resize(buffer_.size() + slack);
}

Input::~Input() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Input::require_unchanged() const {
  if (encoded_) return encoded_->require_unchanged();
  struct stat file {};
  if (descriptor_ >= 0 && size_ &&
      (stat(name_.c_str(), &file) != 0 || file.st_size != size_ || time_of(file) != modified_))
    throw InputError(name_, "it changed during the run");
}

void Input::decode(const std::function<Source(Input&)>& decoder) {
  std::unique_ptr<Input> encoded(new Input);
  const auto hand_over = [&](auto... members) {
    (std::swap(this->*members, *encoded.*members), ...);
  };
  hand_over(&Input::descriptor_, &Input::encoded_, &Input::source_, &Input::size_,
            &Input::modified_, &Input::ended_, &Input::buffer_, &Input::from_, &Input::to_);
  encoded->name_ = name_;
  encoded->holds_ = false;
  encoded_ = std::move(encoded);
  offset_ = 0;
  source_ = decoder(*encoded_);
}

std::string_view Input::load(std::size_t count, std::size_t least) {
  const std::int64_t end =
      std::min(offset_ + static_cast<std::int64_t>(count), size_.value_or(INT64_MAX));
  if (end <= offset_) return {};
  if (size_ && (offset_ < from_ || offset_ > to_)) from_ = to_ = offset_;
  // The buffer grows only as bytes arrive, so a header cannot make it take memory for nothing.
  constexpr std::int64_t longest_read = 1 << 20;
  while (to_ < end && read_more(std::max<std::size_t>(least, std::min(end - to_, longest_read)))) {
  }
  if (to_ <= offset_) return {};
  return {buffer_.data() + (offset_ - from_),
          static_cast<std::size_t>(std::min(end, to_) - offset_)};
}

bool Input::read_more(std::size_t count) {
  if (ended_) return false;
  if (const std::int64_t kept = std::min(offset_, to_); (size_ || !holds_) && kept > from_) {
    std::memmove(buffer_.data(), buffer_.data() + (kept - from_), to_ - kept);
    from_ = kept;
  }
  if (size_) count = std::min<std::size_t>(count, *size_ - to_);
  const auto filled = static_cast<std::size_t>(to_ - from_);
  if (buffer_.size() < filled + count + slack) buffer_.resize(filled + count + slack);
  ssize_t got = 0;
  do {
    got = source_ ? static_cast<ssize_t>(source_(&buffer_[filled], count))
          : size_ ? pread(descriptor_, &buffer_[filled], count, to_)
                  : read(descriptor_, &buffer_[filled], count);
  } while (got < 0 && errno == EINTR);
  if (got < 0) throw std::system_error(errno, std::generic_category(), name_ + ": cannot read");
  if (got == 0 && size_)
    throw std::system_error(EIO, std::generic_category(), name_ + ": it shrank while it was read");
  to_ += got;
  ended_ = got == 0;
  return !ended_;
}

}  // namespace gridcheck::io
