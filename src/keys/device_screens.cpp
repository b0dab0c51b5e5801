#include "keys/device_screens.hpp"

#include "core/pieces.hpp"
#include "exec/cell_reader.hpp"

namespace gridcheck::detail::device {

namespace {

KOKKOS_INLINE_FUNCTION void suspect(const Buckets& buckets, std::uint64_t hash) {
  // Looking first spares the atomics when one ID is everywhere.
  if (!buckets.is_suspect(hash)) Kokkos::atomic_fetch_or(&buckets.word(hash), Buckets::bit(hash));
}

Index teams_for(Index count) { return lesser(divide_up(count, 4096), most_teams); }

/// Calls `visit(bits)` for each ID of the team's part.
template <class Bits, class Visit>
KOKKOS_INLINE_FUNCTION void for_each_id(const Team& team, const Column& ids, const Visit& visit) {
  const Tile tile{
      ids.data, ids.type, {{}, {{1, 1, 1, 1, ids.size}}}, {{0, 0, 0, 0, ids.stride}}, {}};
  const std::uint64_t sign = is_signed(ids.type) ? std::uint64_t{1} << (8 * sizeof(Bits) - 1) : 0;
  const Region mine = slab(tile.region, last_axis, team.league_size(), team.league_rank());
  for_each_cell<Bits>(team, tile, mine, {}, [&](Bits bits, Index /*place*/) {
    visit(static_cast<std::int64_t>((bits ^ sign) - sign));
  });
}

template <class Bits>
struct TakeCensus {
  IdList list;
  IdCensus* parts;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    IdCensus found;
    for_each_id<Bits>(team, list.ids, [&](std::int64_t bits) { found.add(list, bits); });
    const IdCensus total{team_sum(team, found.live), team_sum(team, found.strays),
                         over_team<Kokkos::Min<Index>>(team, found.lowest),
                         over_team<Kokkos::Max<Index>>(team, found.highest)};
    if (team.team_rank() == 0) parts[team.league_rank()] = total;
  }
};

template <class Bits, class Visit>
struct EachKey {
  IdList list;
  Visit visit;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    for_each_id<Bits>(team, list.ids, [&](std::int64_t bits) {
      if (!list.ignored.is(bits) && list.in_range(bits ^ list.order)) visit(bits ^ list.order);
    });
  }
};

/// Queues `visit(key)` for each live ID.
template <class Visit>
void for_each_key(const Space& space, const std::string& label, const IdList& list,
                  const Visit& visit) {
  with_bits_of(list.ids.type, [&](auto bits) {
    for_teams(space, label, teams_for(list.ids.size), 0,
              EachKey<decltype(bits), Visit>{list, visit});
  });
}

struct Mark {
  std::uint32_t* words;
  std::int64_t first;
  Buckets buckets;

  KOKKOS_FUNCTION void operator()(std::int64_t key) const {
    const auto place = static_cast<std::uint64_t>(key - first);
    const std::uint32_t bit = 1U << place % 32;
    if ((Kokkos::atomic_fetch_or(&words[place / 32], bit) & bit) != 0)
      suspect(buckets, hash_id(key));
  }
};

struct Tag {
  Tags tags;
  Buckets buckets;

  KOKKOS_FUNCTION void operator()(std::int64_t key) const {
    if (!tags.slice.has({0, key}, Key::group_value)) return;
    const std::uint64_t hash = hash_id(key);
    const std::uint32_t tag = static_cast<std::uint32_t>(hash) | 1U;
    Index slot = scale(hash, tags.size);
    // An ID that finds no room is suspect too.
    for (int tries = 0; tries < 256; ++tries, slot = slot + 1 < tags.size ? slot + 1 : 0) {
      const std::uint32_t there = Kokkos::atomic_compare_exchange(&tags.slots[slot], 0U, tag);
      if (there == 0) return;
      if (there == tag) break;
    }
    suspect(buckets, hash);
  }
};

struct TagRecords {
  const Record* records;
  Index count;
  Tag tag;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Index begin = fraction(count, team.league_rank(), team.league_size());
    strided(team, fraction(count, team.league_rank() + 1, team.league_size()) - begin,
            [&](Index i) {
              const Record& record = records[begin + i];
              if (record.count > 1) suspect(tag.buckets, hash_id(record.value));
              tag(record.value);
            });
  }
};

struct Merge {
  Bitmaps bitmaps;
  Buckets buckets;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Index begin = fraction(bitmaps.size, team.league_rank(), team.league_size());
    strided(team, fraction(bitmaps.size, team.league_rank() + 1, team.league_size()) - begin,
            [&](Index i) {
              std::uint64_t seen = 0;
              std::uint64_t twice = 0;
              for (int k = 0; k < bitmaps.count; ++k) {
                const std::uint64_t word = bitmaps.words[k * bitmaps.size + begin + i];
                twice |= seen & word;
                seen |= word;
              }
              for (Index bit = 64 * (begin + i); twice != 0; twice >>= 1U, ++bit) {
                if ((twice & 1U) != 0) suspect(buckets, hash_id(bitmaps.first + bit));
              }
            });
  }
};

}  // namespace

IdCensus screen_census(Arena& arena, const IdList& list) {
  static const std::string label = "gridcheck::screen::team::id_census";
  const Arena::Frame frame(arena);
  const Index teams = lesser(teams_for(list.ids.size), arena.available() / Index{sizeof(IdCensus)});
  auto* const parts = arena.take<IdCensus>(teams);
  with_bits_of(list.ids.type, [&](auto bits) {
    for_teams(arena.space(), label, teams, 0, TakeCensus<decltype(bits)>{list, parts});
  });
  const IdCensus* const found = arena.download(parts, teams);
  IdCensus total;
  for (Index team = 0; team < teams; ++team) total.add(found[team]);
  return total;
}

void mark_ids(const Space& space, const IdList& list, const Bitmaps& bitmaps,
              const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::team::id_bitmap";
  space.zero(bitmaps.words, 8 * bitmaps.size);
  const Mark mark{reinterpret_cast<std::uint32_t*>(bitmaps.words), bitmaps.first, buckets};
  for_each_key(space, label, list, mark);
}

void merge_bitmaps(const Space& space, const Bitmaps& bitmaps, const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::team::id_bitmap::merge";
  if (bitmaps.count > 1)
    for_teams(space, label, teams_for(bitmaps.size), 0, Merge{bitmaps, buckets});
}

void tag_ids(const Space& space, const IdList& list, const Tags& tags, const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::team::id_tags";
  for_each_key(space, label, list, Tag{tags, buckets});
}

void tag_records(const Space& space, const Record* records, Index count, const Tags& tags,
                 const Buckets& buckets) {
  static const std::string label = "gridcheck::screen::team::id_tags";
  for_teams(space, label, teams_for(count), 0, TagRecords{records, count, {tags, buckets}});
}

}  // namespace gridcheck::detail::device
