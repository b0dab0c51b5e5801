#include "validate/streamer.hpp"

#include "plan/pieces.hpp"
#include "screens/variants.hpp"

namespace gridcheck::detail {

Streamer::Streamer(const Space& host, const Memory& memory)
    : host_(host),
      screen_bytes_(memory.lane_screen),
      lanes_{Lane(host, memory.lane), Lane(host, memory.lane)} {}

Seen Streamer::screen(const GroupScreen& job, Index per_tile, Take take) {
  Seen total;
  std::size_t turn = 0;
  for_each_piece(job.groups, per_tile, [&](const Region& groups) {
    Lane& lane = lanes_[turn++ % 2];
    total += finish(lane, take);
    start(lane, job, groups);
  });
  for (Lane& lane : lanes_) total += finish(lane, take);
  return total;
}

/// Nothing here waits for the device.
void Streamer::start(Lane& lane, GroupScreen job, const Region& groups) const {
  Scratch& scratch = lane.scratch;
  lane.tile.emplace(scratch);
  const Tile host_cells = job.tile;
  job.groups = groups;
  job.cells = cells_of(groups, job.shape);
  const bool column_major = host_cells.is_column_major();
  const Index bytes = job.cells.size() * code_bytes(host_cells.alphabet.size);
  char* const codes = scratch.take<char>(bytes);
  copy_codes(host_, host_cells, job.cells,
             tile_of_codes(scratch.host(codes), job.cells, host_cells.alphabet, column_major));
  lane.space.copy(codes, true, scratch.host(codes), false, bytes);

  job.tile = tile_of_codes(codes, job.cells, host_cells.alphabet, column_major);
  job.excess = lane.excess = scratch.take<Index>(groups.size());
  lane.groups = groups;
  lane.seen = scratch.take<Seen>(screen_bytes_ / Index{sizeof(Seen)});
  device::queue_group_screen(lane.space, lane.seen, screen_bytes_, job);
}

Seen Streamer::finish(Lane& lane, Take take) {
  if (!lane.tile) return {};
  const Seen seen = *lane.scratch.download(lane.seen, 1);
  take(lane.groups, lane.scratch.download(lane.excess, lane.groups.size()));
  lane.tile.reset();
  return seen;
}

}  // namespace gridcheck::detail
