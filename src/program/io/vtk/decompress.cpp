#include "program/io/vtk/decompress.hpp"

#ifdef GRIDCHECK_HAS_ZLIB
#include <zlib.h>
#endif
#ifdef GRIDCHECK_HAS_LZ4
#include <lz4.h>
#endif
#ifdef GRIDCHECK_HAS_LZMA
#include <lzma.h>
#endif

#include "core/fail.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io::vtk {

bool decompress(const std::string& compressor, [[maybe_unused]] std::string_view block,
                [[maybe_unused]] char* to, [[maybe_unused]] std::int64_t bytes) {
  [[maybe_unused]] const auto* const from = reinterpret_cast<const std::uint8_t*>(block.data());
#ifdef GRIDCHECK_HAS_ZLIB
  if (compressor == "vtkZLibDataCompressor") {
    auto made = static_cast<uLongf>(bytes);
    return uncompress(reinterpret_cast<Bytef*>(to), &made, from, block.size()) == Z_OK &&
           made == static_cast<uLongf>(bytes);
  }
#endif
#ifdef GRIDCHECK_HAS_LZ4
  if (compressor == "vtkLZ4DataCompressor")
    return LZ4_decompress_safe(block.data(), to, static_cast<int>(block.size()),
                               static_cast<int>(bytes)) == bytes;
#endif
#ifdef GRIDCHECK_HAS_LZMA
  if (compressor == "vtkLZMADataCompressor") {
    std::uint64_t memory = 1U << 28U;
    std::size_t used = 0;
    std::size_t made = 0;
    return lzma_stream_buffer_decode(&memory, 0, nullptr, from, &used, block.size(),
                                     reinterpret_cast<std::uint8_t*>(to), &made,
                                     bytes) == LZMA_OK &&
           made == static_cast<std::size_t>(bytes);
  }
#endif
  detail::fail("gridcheck was built without the compressor {}", shown(compressor));
}

}  // namespace gridcheck::io::vtk
