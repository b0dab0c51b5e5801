#include "counting/id_reader.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace gridcheck::detail {

namespace {

/// What all sentinels are turned into. It must be no word of an ID on either side.
std::int64_t padding_of(const IdReader& reader, const IdReader* other) {
  if (other == nullptr || other->ignored_count == 0) other = &reader;
  std::optional<std::int64_t> lowest;
  for (int s = 0; s < reader.ignored_count; ++s) {
    if (std::count(other->ignored, other->ignored + other->ignored_count, reader.ignored[s]) > 0)
      lowest = lesser(reader.ignored[s], lowest.value_or(INT64_MAX));
  }
  if (!lowest)
    fail("unordered IDs are padded with what they ignore: give both sides one ignoring()");
  return *lowest;
}

}  // namespace

void match(IdReader& first, IdReader* second, bool is_unordered) {
  const KeyFormat& format = first.format;
  const std::uint32_t all = UINT32_MAX >> (KeyFormat::most_words - format.words);
  bool has_flags = is_unordered && format.unsigned_words != 0 && format.unsigned_words != all;
  if (second != nullptr) {
    if (second->format.words != format.words) {
      fail("IDs of {} cannot be compared with IDs of {}", counted(format.words, "word"),
           counted(second->format.words, "word"));
    }
    if (second->size() > 0 && second->on_device() != first.on_device())
      fail("the IDs of a comparison must all be on the host or all on the device");
    has_flags = has_flags || second->format.unsigned_words != format.unsigned_words;
  }
  const bool has_rows = is_unordered && format.words > 1;
  for (IdReader* const reader : {&first, second}) {
    if (reader == nullptr) continue;
    reader->is_padded = has_rows && reader->ignored_count > 0;
    if (reader->is_padded)
      reader->padding = padding_of(*reader, reader == &first ? second : &first);
    reader->is_unordered = is_unordered;
    reader->format.has_flags = has_flags;
  }
}

}  // namespace gridcheck::detail
