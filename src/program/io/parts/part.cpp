#include "program/io/parts/part.hpp"

#include <algorithm>

namespace gridcheck::io {

FileExtent extent_of_text(const SharedFile& file, FilePart body) {
  if (file.is_seekable()) body.end = file.size();
  if (file.is_pipe()) return {body, FileExtent::Cut::pipe};
  return {body, file.is_seekable() ? FileExtent::Cut::at_lines : FileExtent::Cut::never,
          file.size()};
}

std::vector<FilePart> parts_of(const std::vector<FileExtent>& extents, int rank, int ranks) {
  std::size_t first_shared = extents.size();
  while (first_shared > 0 && extents[first_shared - 1].cut != FileExtent::Cut::pipe) --first_shared;
  // The limit keeps the sum from overflowing, whatever the headers claim.
  const std::int64_t heaviest = INT64_MAX / static_cast<std::int64_t>(extents.size() + 1);
  const auto weight = [&](std::size_t i) {
    return i < first_shared ? 0 : std::clamp<std::int64_t>(extents[i].bytes, 1, heaviest);
  };
  std::int64_t total = 0;
  for (std::size_t i = 0; i < extents.size(); ++i) total += weight(i);

  std::vector<FilePart> parts;
  std::int64_t before = 0;
  for (std::size_t i = 0; i < extents.size(); before += weight(i++)) {
    const FilePart& whole = extents[i].whole;
    const auto start_of = [&](std::int64_t reader) {
      const std::int64_t into = total / ranks * reader + total % ranks * reader / ranks - before;
      if (reader == 0 || (into <= 0 && i >= first_shared)) return whole.begin;
      if (into >= weight(i) || extents[i].cut == FileExtent::Cut::never) return whole.end;
      const double share = static_cast<double>(into) / static_cast<double>(weight(i));
      const auto length = static_cast<double>(whole.end - whole.begin);
      return std::min(whole.end, whole.begin + static_cast<std::int64_t>(share * length));
    };
    parts.push_back({start_of(rank), start_of(rank + 1), whole.before});
  }
  return parts;
}

}  // namespace gridcheck::io
