#pragma once

#include <array>
#include <optional>

#include "plan/plan.hpp"
#include "screens/screens.hpp"

namespace gridcheck::detail {

/// Screens groups that are in host memory on the device, a tile at a time. Two lanes take turns,
/// each an execution space instance with its own buffers, so that one's copy overlaps the other's
/// kernel while the host packs the next tile.
class Streamer {
 public:
  /// Gets some groups, and their excess on the host.
  using Take = FunctionRef<void(const Region& groups, const Index* excess)>;

  /// Throws Error if the memory cannot be had.
  Streamer(const Space& host, const Memory& memory);

  /// As screen_groups(), for whole groups, `per_tile` at a time. `job.excess` is not used.
  Seen screen(const GroupScreen& job, Index per_tile, Take take);

 private:
  struct Lane {
    Lane(const Space& host, Index bytes) : space(host, Space::NewLane{}), scratch(space, bytes) {}

    Space space;
    Scratch scratch;
    std::optional<Scratch::Frame> tile;  ///< While one is under way, and then:
    Region groups;
    Index* excess = nullptr;
    Seen* seen = nullptr;
  };

  void start(Lane& lane, GroupScreen job, const Region& groups) const;
  static Seen finish(Lane& lane, Take take);

  const Space& host_;
  Index screen_bytes_;
  std::array<Lane, 2> lanes_;
};

}  // namespace gridcheck::detail
