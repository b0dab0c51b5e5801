#include "program/io/decoding.hpp"

#include <iconv.h>

#include <cerrno>
#include <system_error>

#ifdef GRIDCHECK_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif

namespace gridcheck::io {
namespace {

constexpr std::size_t block = 1 << 16;

Input::Source gunzip(Input& packed) {
#ifdef GRIDCHECK_HAS_ZLIB
  const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* old) {
    inflateEnd(old);
    delete old;
  });
  if (inflateInit2(stream.get(), 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  return [&packed, stream, unpacked = std::int64_t{0}](char* bytes, std::size_t count) mutable {
    stream->next_out = reinterpret_cast<Bytef*>(bytes);
    stream->avail_out = static_cast<uInt>(count);
    while (stream->avail_out == count) {
      const std::string_view next = packed.peek(block);
      if (next.empty() && stream->total_in == 0) break;
      if (stream->total_in == 0 && next[0] == '\0') {  // Padding.
        packed.skip(1);
        continue;
      }
      stream->next_in = reinterpret_cast<const Bytef*>(next.data());
      stream->avail_in = static_cast<uInt>(next.size());
      const int result = inflate(stream.get(), Z_NO_FLUSH);
      packed.skip(next.size() - stream->avail_in);
      if (result == Z_STREAM_END) {
        inflateReset(stream.get());  // Another member may follow.
      } else if (result != Z_OK) {
        throw InputError(packed.name(),
                         std::string("the gzip data is damaged: ") +
                             (stream->msg != nullptr ? stream->msg : "it is cut short"));
      }
    }
    unpacked += static_cast<std::int64_t>(count - stream->avail_out);
    limit_unpacking(packed.name(), packed.offset(), unpacked);
    return count - stream->avail_out;
  };
#else
  throw InputError(packed.name(), "gridcheck was built without zlib: unpack this file first");
#endif
}

Input::Source to_utf8(Input& text, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw std::system_error(errno, std::generic_category(), text.name() + ": " + encoding);
  const std::shared_ptr<void> converter(opened, iconv_close);
  return [&text, converter, encoding](char* bytes, std::size_t count) {
    const std::string_view next = text.peek(block);
    char* from = const_cast<char*>(next.data());
    std::size_t left = next.size();
    std::size_t room = count;
    if (left > 0) iconv(converter.get(), &from, &left, &bytes, &room);
    if (left > 0 && room == count)
      throw InputError(text.name(), "the " + encoding + " text is damaged or cut short");
    text.skip(next.size() - left);
    return count - room;
  };
}

/// Without a byte-order mark, the zero half of the first character gives UTF-16 away.
const char* encoding_of(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.size() < 2) return nullptr;
  if (start == "\xFF\xFE\0\0"sv) return "UTF-32LE";
  if (start == "\0\0\xFE\xFF"sv) return "UTF-32BE";
  if (starts_with(start, "\xFE\xFF") || start[0] == '\0') return "UTF-16BE";
  return starts_with(start, "\xFF\xFE") || start[1] == '\0' ? "UTF-16LE" : nullptr;
}

}  // namespace

void limit_unpacking(const std::string& file, std::int64_t packed, std::int64_t unpacked) {
  if (unpacked <= 32 << 20 || unpacked / 100 <= packed) return;
  throw InputError(file,
                   "it unpacks to more than 32 MiB and 100 times its size, which is the limit: "
                   "unpack it first");
}

void decode(Input& input) {
  if (input.at(0, 2) == "\x1F\x8B") input.decode(gunzip);
  if (const char* const encoding = encoding_of(input.at(0, 4)))
    input.decode([&](Input& text) { return to_utf8(text, encoding); });
}

}  // namespace gridcheck::io
