#include "io/reader.hpp"

namespace gridcheck::io {

std::unique_ptr<Reader> open_reader(Input& input, const ReadOptions& options) {
  return input.peek(6) == "\x93NUMPY" ? open_npy(input, options) : open_text(input, options);
}

}  // namespace gridcheck::io
