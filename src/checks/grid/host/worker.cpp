#include "checks/grid/host/worker.hpp"

#include <cassert>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "checks/grid/host/lanes.hpp"
#include "exec/for_each_where.hpp"

namespace gridcheck::detail::host {

namespace {

constexpr Kind kinds[] = {Kind::too_many, Kind::too_few, Kind::wrong_sum};

template <Index Step, class Code>
void copy_every(const Code* __restrict from, Index count, Code* __restrict to) {
  for (Index i = 0; i < count; ++i) to[i] = from[i * Step];
}

/// How often each lane has its `own` code. It reads and writes whole vectors.
template <int Bytes, class Code>
void count_copies(const Code* own, const Code* const* members, int size, Index first, Index count,
                  Code* times) {
  using Vector __attribute__((vector_size(Bytes))) = Code;
  for (Index i = 0; i < count; i += Bytes / Index{sizeof(Code)}) {
    Vector mine;
    Vector other;
    Vector copies = {};
    std::memcpy(&mine, own + i, Bytes);
    for (int k = 0; k < size; ++k) {
      std::memcpy(&other, members[k] + first + i, Bytes);
      copies -= reinterpret_cast<Vector>(other == mine);
    }
    std::memcpy(times + i, &copies, Bytes);
  }
}

}  // namespace

template <class Code>
Worker<Code>::Worker(Team& team, std::byte* memory)
    : team_(team),
      family_(team.family),
      tiles_(team.job.tiles),
      sizes_(team.sizes),
      found_(team.job.collector, team.mutex, team.job.family, tiles_,
             team.job.workspace.request.marks),
      codes_(reinterpret_cast<Code*>(memory)),
      spare_(reinterpret_cast<Code*>(memory + sizes_.buffer_bytes())),
      third_(reinterpret_cast<Code*>(memory + 2 * sizes_.buffer_bytes())),
      places_(reinterpret_cast<std::uint32_t*>(memory + 3 * sizes_.buffer_bytes())),
      rest_(memory + 3 * sizes_.buffer_bytes() + round_up(4 * sizes_.places, cache_line)),
      counter_(family_, sizes_, rest_, found_, team.column_major) {
  assert(rest_ - memory <= sizes_.least());
}

/// For up to 64 lanes, of which those are wrong that have `too_many`.
template <class Code>
void Worker<Code>::mark_repeats(const Code* const* members, const Lanes& lanes, Index first,
                                Index count, const Code* too_many) {
  const auto most = static_cast<Code>(lesser(family_.bounds.at_most, lanes.size));
  const auto values = static_cast<Code>(family_.values);
  for (int j = 0; j < lanes.size; ++j) {
    std::uint8_t* const marks =
        lanes.marks != nullptr ? lanes.marks + (members[j] - codes_) + first : nullptr;
    std::uint64_t marked = vectorized([=, size = lanes.size](auto bytes) {
      const Code* const own = members[j] + first;
      Code times[64] = {};
      count_copies<(bytes < 32 ? bytes : 32)>(own, members, size, first, count, times);
      for (Index i = 0; i < count; ++i)
        times[i] = int{times[i] > most} & int{too_many[i] != 0} & int{is_value(own[i], values)};
      std::uint64_t bits = 0;
      if (marks != nullptr) {
        for (Index i = 0; i < count; ++i) marks[i] |= static_cast<std::uint8_t>(times[i]);
        return bits;
      }
      for_each_where<std::uint32_t>(
          count, [&](Index i) { return times[i] != 0; },
          [&](Index i) { bits |= std::uint64_t{1} << i; });
      return bits;
    });
    for (; marked != 0; marked &= marked - 1)
      found_.mark(lanes.cell_of(first + __builtin_ctzll(marked), j));
  }
}

template <class Code>
void Worker<Code>::explain(const Code* const* members, const Lanes& lanes, Index lane,
                           Index group) {
  Code codes[most_compared_in_window];
  for (int j = 0; j < lanes.size; ++j) codes[j] = members[j][lane];
  counter_.explain(group, lanes.size, [&](Take take) {
    take(codes, lanes.size, [&](Index member) { return lanes.cell_of(lane, member); });
  });
}

template <class Code>
void Worker<Code>::compare(const Code* const* members, const Lanes& lanes) {
  constexpr Index most = 1024;
  const Index values = family_.values;
  const bool has_lower = family_.bounds.at_least > 0;
  const bool has_sums = family_.sums != nullptr;
  LaneTotals<Code, most> totals;
  Index numbers[most];
  for (Index first = 0; first < lanes.count; first += most) {
    const Index count = lesser(most, lanes.count - first);
    Index faults[3] = {};
    vectorized([&](auto bytes) {
      const auto member = [&](int j) { return members[j] + first; };
      totals.template compare<bytes>(member, lanes.size, count, values, family_.bounds, has_sums);
      if (has_sums) totals.template add_up<bytes>(member, lanes.size, count, values);
      for (Code* const counts :
           {totals.too_many, has_lower || has_sums ? totals.is_full : nullptr}) {
        if (lanes.is_live == nullptr || counts == nullptr) continue;
        const Code* __restrict const is_live = lanes.is_live + first;
        for (Index i = 0; i < count; ++i) counts[i] &= is_live[i];
      }
      std::conditional_t<sizeof(Code) == 1, std::uint16_t, Code> too_many = 0;
      Index too_few = 0;
      for (Index i = 0; i < count; ++i) too_many += totals.too_many[i];
      for (Index i = 0; i < (has_lower ? count : 0); ++i) too_few += totals.too_few(i, values);
      faults[0] = static_cast<Index>(too_many);
      faults[1] = too_few;
    });
    const auto has_wrong_sum = [&](Index i) {
      return has_sums && totals.is_full[i] != 0 &&
             totals.sum(i, family_.first_value) != family_.sums[numbers[i]];
    };
    if (has_sums) lanes.number(first, count, numbers);
    for (Index i = 0; i < count && has_sums; ++i) faults[2] += has_wrong_sum(i) ? 1 : 0;
    for (int k = 0; k < 3; ++k) found_.add_violations(kinds[k], faults[k]);

    // Repeats are marked without a table.
    const bool marks_repeats = found_.marks() && faults[0] > 0;
    for (Index i = 0; i < count && marks_repeats; i += 64) {
      const Code* const too_many = totals.too_many + i;
      const Index some = lesser(64, count - i);
      if (std::accumulate(too_many, too_many + some, Code{0}, std::bit_or<Code>()) != 0)
        mark_repeats(members, lanes, first + i, some, too_many);
    }
    const auto needs_marks = [&](unsigned k) { return k > 0 && found_.marks(); };
    unsigned sought = 0;
    for (unsigned k = 0; k < 3; ++k)
      sought |=
          faults[k] > 0 && (needs_marks(k) || found_.wants(kinds[k], lanes.lowest)) ? 1U << k : 0;
    for (Index i = 0; i < count && sought != 0; ++i) {
      const unsigned has = (totals.too_many[i] != 0 ? 1 : 0) |
                           (has_lower && totals.too_few(i, values) > 0 ? 2 : 0) |
                           (has_wrong_sum(i) ? 4 : 0);
      if ((has & sought) == 0) continue;
      Index group = 0;
      lanes.number(first + i, 1, &group);
      unsigned wanted = has & sought;
      for (unsigned k = 0; k < 3; ++k) {
        if ((wanted >> k & 1U) == 0 || needs_marks(k) || found_.wants(kinds[k], group)) continue;
        wanted ^= 1U << k;
        if (lanes.ascend) sought ^= 1U << k;
      }
      if (wanted != 0) explain(members, lanes, first + i, group);
    }
  }
}

template <class Code>
void Worker<Code>::compare(const Code* codes, const std::uint32_t* anchors, Index step,
                           const std::uint32_t* pattern, const Lanes& lanes) {
  const Index count = lanes.count;
  const Index pitch = round_up(count, cache_line / Index{sizeof(Code)});
  assert(lanes.size <= 16 && lanes.size * pitch * sizes_.code <= sizes_.buffer_bytes());
  const Code* members[16];
  vectorized([&](auto) {
    for (int j = 0; j < lanes.size; ++j) {
      const Code* __restrict const from = codes + pattern[j];
      Code* __restrict const to = spare_ + j * pitch;
      members[j] = step == 1 ? from : to;
      if (step == 2) {
        copy_every<2>(from, count, to);
      } else if (step == 3) {
        copy_every<3>(from, count, to);
      } else if (step == 4) {
        copy_every<4>(from, count, to);
      } else if (step == 8) {
        copy_every<8>(from, count, to);
      } else if (step == 0) {
#pragma GCC unroll 4
        for (Index i = 0; i < count; ++i) to[i] = from[anchors[i]];
      } else if (step != 1) {
#pragma GCC unroll 4
        for (Index i = 0; i < count; ++i) to[i] = from[i * step];
      }
    }
  });
  compare(members, lanes);
}

template <class Code>
void Worker<Code>::number_anchors(const Region& anchors, Index k, Index first, Index count,
                                  Index* numbers) const {
  const Piece piece{anchors, anchors.size(), -1};
  const Point stride = dense_strides(family_.lattice);
  PieceList{&piece, 1, piece.end, team_.column_major}.for_each_line(
      first, first + count, [&](const Piece&, const Line& line) {
        const Index start = family_.number(line.first, k);
        const Index step = dot(line.step, stride) * family_.per_anchor;
        for (Index i = 0; i < line.length; ++i) numbers[line.number - first + i] = start + i * step;
      });
}

template class Worker<std::uint8_t>;
template class Worker<std::uint16_t>;
template class Worker<std::uint32_t>;
template class Worker<std::uint64_t>;

}  // namespace gridcheck::detail::host
