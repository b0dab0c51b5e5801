// Memory for counting by key, which is how IDs and colourings are checked. Pure functions.
#pragma once

#include <cstdint>
#include <vector>

#include "keys/id_list.hpp"

namespace gridcheck::detail {

/// What a rank tells all others about its IDs or vertices.
struct KeyRankInfo {
  Index count = 0;
  Index work = 0;  ///< IDs, or vertices and edges.
  std::uint64_t limit = 0;
  Index taken = 0;  ///< Of the limit, by others.
  int threads = 1;
  bool on_device = false;
};

class KeyPlan {
 public:
  static constexpr Index record_bytes = 32;
  static constexpr Index slot_bytes = record_bytes + 4;
  static constexpr Index least_slots = 64;
  /// For counters and suspects, whatever the input.
  static constexpr Index small_bytes = 16384;

  /// Throws Error, alike on all ranks, if a limit is too low for its RecordStreams and two
  /// tables.
  KeyPlan(std::vector<KeyRankInfo> infos, int streams);

  int ranks() const { return static_cast<int>(infos_.size()); }
  const KeyRankInfo& info(int rank) const { return infos_[rank]; }

  /// The number of a rank's first ID or vertex; for ranks(), how many there are.
  Index first(int rank) const { return firsts_[rank]; }
  int rank_of(Index number) const;
  Index average_work() const { return average_work_; }

  /// How many records a RecordStream moves at a time.
  Index batch() const { return batch_; }

  /// What a rank has for screens, and what for tables beside its RecordStreams.
  Index screen_room(int rank) const;
  Index table_room(int rank) const;

  /// The slots of a table for so many keys.
  static Index slots_for(Index keys) { return keys + keys / 2 + least_slots; }

 private:
  Index budget(int rank) const;
  Index overhead(int rank, Index batch) const;

  std::vector<KeyRankInfo> infos_;
  std::vector<Index> firsts_;
  int streams_;
  Index average_work_ = 0;
  Index batch_ = 0;
};

/// The screen for IDs that fill their range well: one bit an ID, and a copy for each thread.
struct BitmapPlan {
  Index words = 0;  ///< A multiple of the ranks; 0 if this screen does not suit.
  int copies = 1;

  Index bytes(int ranks) const { return 8 * words * (copies + (ranks > 1 ? 1 : 0)); }
};

BitmapPlan plan_bitmap(const KeyPlan& plan, const IdCensus& all, int rank);

/// The screen for other IDs. Their hashes are dealt into bins that fit the cache. In each round of
/// a pass each rank gets `per_round` bins from all. A bin has one segment for each thread that
/// deals.
struct BinPlan {
  struct Segments {
    int count = 1;
    Index words = 0;  ///< Of each: the number of hashes, and room for them.
  };

  Index passes = 0;  ///< 0 if there is no memory for this screen.
  Index rounds = 1;
  Index per_round = 1;
  std::vector<Segments> segments;  ///< For each rank.
  Index table_slots = 0;

  Index bins() const { return rounds * per_round * static_cast<Index>(segments.size()); }
  Index bin_words(int rank) const { return segments[rank].count * segments[rank].words; }
  /// Of one bin's segments from all ranks.
  Index gathered_words = 0;
  Index bytes(int rank) const;
};

BinPlan plan_bins(const KeyPlan& plan);

/// The screen for those IDs on a device: one table of 32-bit tags, for a slice of them at a time.
struct TagPlan {
  Index passes = 1;  ///< A power of two.
  Index slots = 0;
};

TagPlan plan_tags(const KeyPlan& plan);

}  // namespace gridcheck::detail
