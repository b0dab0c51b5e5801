#include "program/io/ids/npy_ids.hpp"

#include <algorithm>
#include <numeric>

#include "core/fail.hpp"
#include "program/io/npy/header.hpp"
#include "program/io/stored_number.hpp"

namespace gridcheck::io {
namespace {

/// Widens `count` elements, `step` bytes apart, to every `words`-th place.
void widen(const NpyHeader& header, const char* from, std::int64_t step, std::int64_t count,
           std::int64_t* to, std::int64_t words) {
  with_integer({header.kind, header.size}, [=,
                                            swaps = header.big_endian != is_big_endian](auto type) {
    for (std::int64_t i = 0; i < count; ++i)
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): these are numbers
      to[i * words] = static_cast<std::int64_t>(from_bytes<decltype(type)>(from + i * step, swaps));
  });
}

}  // namespace

IntegerArray describe_npy(Input& input) {
  const NpyHeader header = read_npy_header(input);
  if (header.count == 0) return {};
  if (header.kind == 'f') detail::fail("it holds floating-point numbers, not integers");
  if (input.size()) header.require_end(input);
  return {{header.shape.begin(), header.shape.end()}, header.size, header.kind == 'i'};
}

void read_npy_rows(Input& input, const IdSource& source, std::int64_t number, const FilePart& part,
                   IdList& ids, const Reached& reached) {
  const NpyHeader header = read_npy_header(input);
  input.hold(false);
  const IntegerArray& array = source.array;
  const ColumnList& columns = source.columns;
  const bool by_column = header.fortran_order && array.width > 1;
  const std::int64_t step = header.size * (by_column ? 1 : array.width);
  const std::int64_t block = std::max<std::int64_t>(1, (1 << 17) / step);

  // A pipe cannot go back, so columns that lie apart are read in the order of the file.
  std::vector<std::int64_t> words(columns.size());
  std::iota(words.begin(), words.end(), 0);
  std::sort(words.begin(), words.end(), [&](auto a, auto b) { return columns[a] < columns[b]; });
  for (std::size_t pass = 0; pass < (by_column ? words.size() : 1); ++pass) {
    const std::int64_t first =
        header.start + (by_column ? columns[words[pass]] * array.rows * step : 0);
    for (std::int64_t row = part.begin; row < part.end; row += block) {
      const std::int64_t count = std::min(block, part.end - row);
      const std::string_view bytes = header.bytes_at(input, first + row * step, count * step);
      // The room grows only as bytes arrive, since the header of a pipe may claim anything.
      const std::int64_t waiting = by_column ? row - part.begin : 0;
      std::int64_t* const to = ids.room_for(waiting + count) + waiting * ids.words();
      for (const std::int64_t word : words) {
        if (by_column && word != words[pass]) continue;
        const char* const from = bytes.data() + (by_column ? 0 : columns[word] * header.size);
        widen(header, from, step, count, to + word, ids.words());
      }
      if (!by_column) ids.add_rows(count, array, {number, row});
      if (reached && pass == 0) reached(row + count);
    }
  }
  if (by_column) ids.add_rows(part.end - part.begin, array, {number, part.begin});
  if (part.end == array.rows) header.require_end(input);
}

}  // namespace gridcheck::io
