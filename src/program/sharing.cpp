#include "program/sharing.hpp"

#include "program/io/input.hpp"

namespace gridcheck::cli {

std::vector<io::FilePart> share_out(
    const World& world, std::vector<io::FileExtent> extents,
    detail::FunctionRef<io::LineCount(std::size_t, const io::FilePart&)> count) {
  /// Of a rank's parts, only the last can go on in the next rank.
  struct Tail {
    std::size_t extent = SIZE_MAX;
    io::LineCount count;
  };
  Tail mine;
  std::vector<Tail> tails;
  std::vector<std::int64_t> must_stay_whole;
  world.together([&] {
    tails.resize(world.size());
    must_stay_whole.resize(extents.size());
    const std::vector<io::FilePart> parts = io::parts_of(extents, world.rank(), world.size());
    for (std::size_t i = 0; i < extents.size(); ++i) {
      const io::FilePart& whole = extents[i].whole;
      if (extents[i].cut != io::FileExtent::Cut::at_lines || parts[i].empty() ||
          (parts[i].begin == whole.begin && parts[i].end == whole.end))
        continue;
      try {
        mine = {i, count(i, parts[i])};
      } catch (const io::InputError&) {
        must_stay_whole[i] = 1;
      }
    }
  });
  world.max(must_stay_whole.data(), static_cast<std::int64_t>(extents.size()));
  world.gather(mine, tails.data());

  std::vector<io::FilePart> parts;
  world.together([&] {
    for (std::size_t i = 0; i < extents.size(); ++i) {
      if (must_stay_whole[i] != 0) extents[i].cut = io::FileExtent::Cut::never;
    }
    parts = io::parts_of(extents, world.rank(), world.size());
    for (int lower = 0; lower < world.rank(); ++lower) {
      const Tail& tail = tails[lower];
      if (tail.extent == SIZE_MAX || must_stay_whole[tail.extent] != 0) continue;
      parts[tail.extent].before.lines += tail.count.lines;
      parts[tail.extent].before.records += tail.count.records;
    }
  });
  return parts;
}

}  // namespace gridcheck::cli
