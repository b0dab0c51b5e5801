// Sends each screen to its variant.
#include "screens/screens.hpp"

#include "screens/variants.hpp"

namespace gridcheck::detail {

Seen screen_groups(Scratch& scratch, Index bytes, const GroupScreen& job) {
  if (!scratch.space().on_device()) return host::screen_groups(scratch, bytes, job);
  const Scratch::Frame frame(scratch);
  auto* memory = scratch.take<Seen>(bytes / Index{sizeof(Seen)});
  device::queue_group_screen(scratch.space(), memory, bytes, job);
  return *scratch.download(memory, 1);
}

void subtract_bits(const Space& space, const std::uint64_t* bits, Index words, Index rows,
                   Index* excess) {
  (space.on_device() ? device::subtract_bits : host::subtract_bits)(space, bits, words, rows,
                                                                    excess);
}

void screen_cells(const Space& space, const Held& held, const Region& region, int axis, Index count,
                  Seen* slabs) {
  (space.on_device() ? device::screen_cells : host::screen_cells)(space, held, region, axis, count,
                                                                  slabs);
}

void copy_codes(const Space& space, const Tile& from, const Region& region, const Tile& to) {
  (space.on_device() ? device::copy_codes : host::copy_codes)(space, from, region, to);
}

Tally screen_boards(Scratch& scratch, Index bytes, const BoardRules& rules, const Held& held,
                    const Region& boards, Status* statuses, Index* blanks) {
  const auto screen = scratch.space().on_device() ? device::screen_boards : host::screen_boards;
  return screen(scratch, bytes, rules, held, boards, statuses, blanks);
}

void add_keys(const Space& space, const Tile& tile, const Region& region, const std::uint64_t* keys,
              const std::vector<KeySums>& families) {
  (space.on_device() ? device::add_keys : host::add_keys)(space, tile, region, keys, families);
}

}  // namespace gridcheck::detail
