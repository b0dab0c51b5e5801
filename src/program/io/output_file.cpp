#include "program/io/output_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

namespace gridcheck::io {
namespace {

/// A handler may run on any thread and at any time, so this is never freed.
std::array<char, 4096> unfinished;

bool is_standard_output(const struct stat& file) {
  struct stat out {};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

}  // namespace

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path), target_(path) {
  struct stat old {};
  const bool exists = path != "-" && stat(path.c_str(), &old) == 0;
  if (path == "-" || (exists && is_standard_output(old))) {
    file_ = stdout;
  } else if (!exists) {
    // A dangling link stays, and its target is made.
    if (errno != ENOENT) fail();
    while (std::filesystem::is_symlink(target_))
      target_ =
          std::filesystem::path(target_).parent_path() / std::filesystem::read_symlink(target_);
    open_temporary();
  } else if (!S_ISREG(old.st_mode)) {
    file_ = std::fopen(path.c_str(), "wb");  // A device or a pipe must not be replaced.
  } else if (access(path.c_str(), W_OK) == 0) {
    target_ = std::filesystem::canonical(path).string();
    open_temporary();
    if (file_ != nullptr) fchmod(fileno(file_), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  }
  if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::open_temporary() {
  // Beside the target, since a rename is atomic only within one file system.
  for (int attempt = 0; file_ == nullptr; ++attempt) {
    std::string name = fmt::format("{}.{}-{}.tmp", target_, getpid(), attempt);
    file_ = std::fopen(name.c_str(), "wbx");
    if (file_ == nullptr && errno != EEXIST) fail();
    if (file_ != nullptr) temporary_ = std::move(name);
  }
  if (temporary_.size() < unfinished.size())
    std::memcpy(unfinished.data(), temporary_.c_str(), temporary_.size() + 1);
}

void OutputFile::remove_unfinished() { unlink(unfinished.data()); }

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

bool OutputFile::is_terminal() const { return isatty(fileno(file_)) != 0; }

void OutputFile::commit() {
  if (std::fflush(file_) != 0 || std::ferror(file_) != 0) fail();
  if (file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), name_ + ": cannot write");
}

void refuse_to_overwrite(const std::string& input, const std::string& output) {
  std::error_code missing;
  if (output != "-" &&
      std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, missing))
    throw std::invalid_argument(input + ": -o would overwrite this input");
}

}  // namespace gridcheck::io
