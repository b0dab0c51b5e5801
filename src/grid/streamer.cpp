#include "grid/streamer.hpp"

#include "core/pieces.hpp"
#include "grid/screens/variants.hpp"

namespace gridcheck::detail {

Streamer::Streamer(const Space& host, const Memory& memory)
    : host_(host),
      screen_bytes_(memory.stream_screen),
      streams_{Stream(host, memory.stream), Stream(host, memory.stream)} {}

Seen Streamer::screen(const GroupScreen& job, Index per_tile, Take take) {
  for (Stream& stream : streams_) {
    if (stream.tile) stream.space.fence();  // Left by a call that threw.
    stream.tile.reset();
  }
  Seen total;
  std::size_t turn = 0;
  for_each_piece(job.groups, per_tile, [&](const Region& groups) {
    Stream& stream = streams_[turn++ % 2];
    total += finish(stream, take);
    start(stream, job, groups);
  });
  for (Stream& stream : streams_) total += finish(stream, take);
  return total;
}

/// Nothing here waits for the device.
void Streamer::start(Stream& stream, GroupScreen job, const Region& groups) const {
  Arena& arena = stream.arena;
  stream.tile.emplace(arena);
  const Tile host_cells = job.tile;
  job.groups = groups;
  job.cells = cells_of(groups, job.shape);
  const bool column_major = host_cells.is_column_major();
  const Index bytes = job.cells.size() * code_bytes(host_cells.alphabet.size);
  char* const codes = arena.take<char>(bytes);
  copy_codes(host_, host_cells, job.cells,
             tile_of_codes(arena.host(codes), job.cells, host_cells.alphabet, column_major));
  stream.space.copy(codes, true, arena.host(codes), false, bytes);

  job.tile = tile_of_codes(codes, job.cells, host_cells.alphabet, column_major);
  job.excess = stream.excess = arena.take<Index>(groups.size());
  stream.groups = groups;
  stream.seen = arena.take<Seen>(screen_bytes_ / Index{sizeof(Seen)});
  device::queue_group_screen(stream.space, stream.seen, screen_bytes_, job);
}

Seen Streamer::finish(Stream& stream, Take take) {
  if (!stream.tile) return {};
  const Seen seen = *stream.arena.download(stream.seen, 1);
  take(stream.groups, stream.arena.download(stream.excess, stream.groups.size()));
  stream.tile.reset();
  return seen;
}

}  // namespace gridcheck::detail
