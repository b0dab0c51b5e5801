#pragma once

#include <array>
#include <optional>

#include "checks/grid/plan/plan.hpp"
#include "checks/grid/tiles.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// Screens groups that are in host memory on the device, a tile at a time. Two streams take turns,
/// each an execution space instance with its own buffers, so that one's copy overlaps the other's
/// kernel while the host packs the next tile.
class Streamer {
 public:
  /// Gets some groups, and their excess on the host.
  using Take = FunctionRef<void(const Region& groups, const Index* excess)>;

  /// Throws Error if the memory cannot be had.
  Streamer(const Space& host, const Memory& memory);

  /// Screens some boxes, `per_tile` at a time. Returns whether they hold only different values.
  bool screen(const Tiles& tiles, const Groups& family, const Region& boxes, bool column_major,
              Index per_tile, Take take);

 private:
  struct Stream {
    Stream(const Space& host, Index bytes)
        : space(host, Space::NewStream{}), arena(budget, bytes) {}

    Space space;
    Budget budget{&space};
    Arena arena;
    std::optional<Arena::Frame> tile;  ///< While one is under way, and then:
    Region groups;
    Index* excess = nullptr;
    Index* others = nullptr;
  };

  void start(Stream& stream, const Tiles& tiles, const Groups& family, const Region& groups,
             bool column_major) const;
  static bool finish(Stream& stream, Take take);

  const Space& host_;
  Index screen_bytes_;
  std::array<Stream, 2> streams_;
};

}  // namespace gridcheck::detail
