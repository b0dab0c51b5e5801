#include "io/reader.hpp"

namespace gridcheck::io {

bool is_npy(Input& input) { return input.at(0, 6) == "\x93NUMPY"; }

std::unique_ptr<Reader> open_reader(Input& input, const ReadOptions& options) {
  return is_npy(input) ? open_npy(input, options) : open_text(input, options);
}

}  // namespace gridcheck::io
