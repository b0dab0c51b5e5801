#include "program/io/parts/shared_file.hpp"

#include <utility>

#include "program/io/decoding.hpp"

namespace gridcheck::io {
namespace {

/// HDF5's signature may follow a user block, as in MATLAB's files.
bool has_hdf5_signature(Input& input) {
  for (std::int64_t offset = 512; offset < input.size().value_or(0); offset *= 2) {
    if (input.at(offset, 8) == "\x89HDF\r\n\x1A\n") return true;
  }
  return is_hdf5(input);
}

}  // namespace

SharedFile::SharedFile(const std::string& path) : SharedFile(std::make_shared<Input>(path)) {
  is_pipe_ = size_ == 0;
  if (!is_pipe_) pipe_.reset();
}

SharedFile::SharedFile(std::shared_ptr<Input> input)
    : name_(input->name()),
      size_(input->size().value_or(0)),
      modified_(input->modified()),
      pipe_(std::move(input)) {
  // An archive or a user block may hold anything, so the outermost signature decides.
  is_hdf5_ = !is_npz(*pipe_) && !is_npy(*pipe_) && has_hdf5_signature(*pipe_);
  if (!is_hdf5_) decode(*pipe_);
  is_seekable_ = pipe_->size().has_value();
}

std::shared_ptr<Input> SharedFile::open() const {
  if (is_pipe_) return pipe_;
  auto input = std::make_shared<Input>(name_);
  if (input->size() != size_ || input->modified() != modified_)
    throw InputError(name_, "it changed during the run");
  if (!is_seekable_) decode(*input);
  return input;
}

void SharedFile::read(detail::FunctionRef<void(Input&)> reader) const {
  const std::shared_ptr<Input> input = open();
  try {
    in_file(name_, [&] { reader(*input); });
  } catch (const std::runtime_error&) {
    input->require_unchanged();
    throw;
  }
  input->require_unchanged();
}

}  // namespace gridcheck::io
