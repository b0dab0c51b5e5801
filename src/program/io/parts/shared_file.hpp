#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/function_ref.hpp"
#include "program/io/input.hpp"

namespace gridcheck::io {

/// A file as rank 0 first saw it. Any rank can open it again, and notices if it has changed.
class SharedFile {
 public:
  SharedFile() = default;
  /// "-" is standard input.
  explicit SharedFile(const std::string& path);
  /// For an input that cannot be opened again.
  explicit SharedFile(std::shared_ptr<Input> input);

  const std::string& name() const { return name_; }
  /// Only this process can read it, and only once.
  bool is_pipe() const { return is_pipe_; }
  /// Its bytes are not encoded, so a reader can start anywhere.
  bool is_seekable() const { return is_seekable_; }
  bool is_hdf5() const { return is_hdf5_; }
  /// In bytes as stored, or 0 if that is unknown.
  std::int64_t size() const { return size_; }

  /// Lends `reader` the decoded contents. An Error from it becomes an InputError, and a change of
  /// the file is reported in place of whatever else it has caused.
  void read(detail::FunctionRef<void(Input&)> reader) const;

  void require_unchanged() const { open(); }

  template <class Wire>
  friend void fields(Wire& wire, SharedFile& file) {
    wire(file.name_, file.size_, file.modified_, file.is_pipe_, file.is_seekable_, file.is_hdf5_);
  }

 private:
  std::shared_ptr<Input> open() const;

  std::string name_;
  std::int64_t size_ = 0;
  std::int64_t modified_ = 0;
  bool is_pipe_ = true;
  bool is_seekable_ = false;
  bool is_hdf5_ = false;
  std::shared_ptr<Input> pipe_;  ///< Others are closed, since there may be thousands.
};

}  // namespace gridcheck::io
