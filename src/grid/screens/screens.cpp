// Sends each screen to its variant.
#include "grid/screens/screens.hpp"

#include "grid/screens/variants.hpp"

namespace gridcheck::detail {

Seen screen_groups(Arena& arena, Index bytes, const GroupScreen& job) {
  if (!arena.space().on_device()) return host::screen_groups(arena, bytes, job);
  const Arena::Frame frame(arena);
  auto* memory = arena.take<Seen>(bytes / Index{sizeof(Seen)});
  device::queue_group_screen(arena.space(), memory, bytes, job);
  return *arena.download(memory, 1);
}

void subtract_bits(const Space& space, const std::uint64_t* bits, Index words, Index rows,
                   Index* excess) {
  (space.on_device() ? device::subtract_bits : host::subtract_bits)(space, bits, words, rows,
                                                                    excess);
}

void screen_cells(const Space& space, const LocalBlock& block, const Region& region, int axis,
                  Index count, Seen* slabs) {
  (space.on_device() ? device::screen_cells : host::screen_cells)(space, block, region, axis, count,
                                                                  slabs);
}

void copy_codes(const Space& space, const Tile& from, const Region& region, const Tile& to) {
  (space.on_device() ? device::copy_codes : host::copy_codes)(space, from, region, to);
}

Tally screen_boards(Arena& arena, Index bytes, const BoardRules& rules, const LocalBlock& block,
                    const Region& boards, Status* statuses, Index* blanks) {
  const auto screen = arena.space().on_device() ? device::screen_boards : host::screen_boards;
  return screen(arena, bytes, rules, block, boards, statuses, blanks);
}

void add_keys(const Space& space, const Tile& tile, const Region& region, const std::uint64_t* keys,
              const std::vector<KeySums>& families) {
  (space.on_device() ? device::add_keys : host::add_keys)(space, tile, region, keys, families);
}

}  // namespace gridcheck::detail
