#pragma once

#include <mpi.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "io/input.hpp"

namespace gridcheck::io {

/// A file that one rank reads with MPI-IO, for its own ends. Throws std::system_error.
class SharedFile {
 public:
  /// Reads through `input` itself where MPI-IO cannot open the file.
  explicit SharedFile(Input& input);
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile();

  /// As Input::at.
  std::string_view at(std::int64_t offset, std::size_t count);

 private:
  Input& input_;
  MPI_File file_ = MPI_FILE_NULL;
  std::string buffer_;
};

}  // namespace gridcheck::io
