#include "checks/grid/streamer.hpp"

#include "checks/grid/device/group_screen.hpp"
#include "checks/grid/tiling.hpp"
#include "checks/grid/transfer.hpp"

namespace gridcheck::detail {

Streamer::Streamer(const Space& host, const Memory& memory)
    : host_(host),
      screen_bytes_(memory.stream_screen),
      streams_{Stream(host, memory.stream), Stream(host, memory.stream)} {}

bool Streamer::screen(const Tiles& tiles, const Groups& family, const Region& boxes,
                      bool column_major, Index per_tile, Take take) {
  for (Stream& stream : streams_) {
    if (stream.tile) stream.space.fence();  // Left by a call that threw.
    stream.tile.reset();
  }
  bool is_clear = true;
  std::size_t turn = 0;
  for_each_piece(boxes, per_tile, [&](const Region& groups) {
    Stream& stream = streams_[turn++ % 2];
    is_clear = finish(stream, take) && is_clear;
    start(stream, tiles, family, groups, column_major);
  });
  for (Stream& stream : streams_) is_clear = finish(stream, take) && is_clear;
  return is_clear;
}

/// Nothing here waits for the device.
void Streamer::start(Stream& stream, const Tiles& tiles, const Groups& family, const Region& groups,
                     bool column_major) const {
  Arena& arena = stream.arena;
  stream.tile.emplace(arena);
  const Region cells = cells_of(groups, family.shape);
  const Piece piece{cells, cells.size(), -1};
  const Index bytes = piece.end * code_bytes(family.values);
  char* const codes = arena.take<char>(bytes);
  pack_codes(host_, tiles, {&piece, 1, piece.end, column_major}, code_bytes(family.values),
             arena.host(codes));
  stream.space.copy(codes, true, arena.host(codes), false, bytes);

  stream.groups = groups;
  stream.excess = arena.take<Index>(groups.size());
  stream.others = arena.take<Index>(screen_bytes_ / 8);
  const Tile tile = tile_of_codes(codes, cells, {1, family.values}, column_major);
  device::queue_group_screen(stream.space, stream.others, screen_bytes_,
                             {tile, family.shape, groups, stream.excess});
}

bool Streamer::finish(Stream& stream, Take take) {
  if (!stream.tile) return true;
  const bool is_clear = *stream.arena.download(stream.others, 1) == 0;
  take(stream.groups, stream.arena.download(stream.excess, stream.groups.size()));
  stream.tile.reset();
  return is_clear;
}

}  // namespace gridcheck::detail
