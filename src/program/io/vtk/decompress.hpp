#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gridcheck::io::vtk {

/// Whether a block gives exactly so many bytes. Throws Error for a compressor that this build
/// lacks.
bool decompress(const std::string& compressor, std::string_view block, char* to,
                std::int64_t bytes);

}  // namespace gridcheck::io::vtk
