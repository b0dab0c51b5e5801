#include "io/shared_file.hpp"

#include <system_error>

namespace gridcheck::io {

SharedFile::SharedFile(Input& input) : input_(input) {
  int running = 0;
  MPI_Initialized(&running);
  // ROMIO takes what stands before a colon for the name of a file system.
  if (running == 0 || input.name().find(':') != std::string::npos) return;
  if (MPI_File_open(MPI_COMM_SELF, input.name().c_str(), MPI_MODE_RDONLY, MPI_INFO_NULL, &file_) !=
      MPI_SUCCESS)
    file_ = MPI_FILE_NULL;
}

SharedFile::~SharedFile() {
  if (file_ != MPI_FILE_NULL) MPI_File_close(&file_);
}

// One call a stretch. With a strided view, data sieving would read all that lies between them.
std::string_view SharedFile::at(std::int64_t offset, std::size_t count) {
  if (file_ == MPI_FILE_NULL) return input_.at(offset, count);
  if (buffer_.size() < count) buffer_.resize(count);
  MPI_Status status;
  int got = 0;
  if (MPI_File_read_at(file_, offset, buffer_.data(), static_cast<int>(count), MPI_BYTE, &status) !=
          MPI_SUCCESS ||
      MPI_Get_count(&status, MPI_BYTE, &got) != MPI_SUCCESS || got != static_cast<int>(count)) {
    throw std::system_error(EIO, std::generic_category(), input_.name() + ": cannot read");
  }
  return {buffer_.data(), count};
}

}  // namespace gridcheck::io
