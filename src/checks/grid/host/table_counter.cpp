#include "checks/grid/host/table_counter.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "checks/grid/host/reader.hpp"
#include "checks/grid/tiling.hpp"
#include "exec/for_each_where.hpp"

namespace gridcheck::detail::host {

namespace {

/// On a counter, while its value is being listed.
constexpr std::uint32_t listed = 1U << 31U;

/// Sets a flag for each code. It reads them a word at a time, as the stores leave few loads to
/// spare.
template <class Code>
void set_flags(const Code* __restrict codes, Index count, std::uint8_t* __restrict flags) {
  constexpr Index per_word = 8 / sizeof(Code);
  Index i = 0;
  for (; i + 2 * per_word <= count; i += 2 * per_word) {
    std::uint64_t words[2];
    std::memcpy(words, codes + i, sizeof words);
    for (const std::uint64_t word : words) {
      for (Index k = 0; k < per_word; ++k)
        flags[static_cast<Code>(word >> (8 * sizeof(Code) * k))] = 1;
    }
  }
  for (; i < count; ++i) flags[codes[i]] = 1;
}

/// Counts and clears flags.
Index drain(std::uint8_t* flags, Index count) {
  const Index set = vectorized(
      [=](auto) { return count_where<std::uint8_t>(count, [=](Index i) { return flags[i]; }); });
  std::fill_n(flags, count, 0);
  return set;
}

template <class Code>
std::uint64_t sum_of(const Code* codes, Index count, Code values, std::int64_t first_value) {
  return vectorized([=](auto) {
    std::uint64_t sum = 0;
    for (Index i = 0; i < count; ++i)
      sum +=
          is_value(codes[i], values) ? static_cast<std::uint64_t>(first_value) + codes[i] - 1 : 0;
    return sum;
  });
}

}  // namespace

template <class Code>
TableCounter<Code>::TableCounter(const Groups& family, const WorkerSizes& sizes, std::byte*& memory,
                                 Findings& found, bool column_major)
    : family_(family),
      sizes_(sizes),
      found_(found),
      column_major_(column_major),
      values_(static_cast<Code>(family.values)),
      most_(static_cast<std::uint32_t>(lesser(family.bounds.at_most, INT32_MAX))),
      least_(static_cast<std::uint32_t>(std::clamp<Index>(family.bounds.at_least, 1, listed))),
      counts_(reinterpret_cast<std::uint32_t*>(memory)),
      unmarked_(counts_ + sizes.counters),
      flags_(reinterpret_cast<std::uint8_t*>(
          memory + round_up(4 * (sizes.counters + sizes.unmarked), cache_line))),
      keys_(reinterpret_cast<Code*>(flags_)) {
  memory = reinterpret_cast<std::byte*>(flags_) +
           round_up(sizes.is_direct ? sizes.flags : sizes.counters * sizes.code, cache_line);
}

template <class Code>
void TableCounter<Code>::prepare() {
  if (!std::exchange(is_prepared_, true) && (sizes_.is_direct || family_.is_stencil()))
    std::fill_n(counts_, (slots_ = sizes_.counters) + sizes_.unmarked, 0);
}

template <class Code>
template <bool Hashed>
std::uint32_t& TableCounter<Code>::counter(Code code) const {
  if (!Hashed) return counts_[code];
  const HashTable<std::uint32_t> table{counts_, slots_};
  const Index slot =
      table.find(table.start(code), [&](std::uint32_t, Index at) { return keys_[at] == code; });
  keys_[slot] = code;
  return counts_[slot];
}

template <class Code>
std::uint32_t& TableCounter<Code>::counter_of(Code code) const {
  return sizes_.is_direct ? counter<false>(code) : counter<true>(code);
}

/// Most groups that allow each value once are valid, and one store per cell proves that: such a
/// group sets as many flags as it has values.
template <class Code>
bool TableCounter<Code>::is_cleared(Index group, Feed feed) {
  if (!std::exchange(has_flags_, true)) std::fill_n(flags_, sizes_.flags, 0);
  Totals totals;
  Index strays = 0;
  feed([&](const Code* codes, Index count, CellOf) {
    set_flags(codes, count, flags_);
    const auto take = [&](Code code) {
      if (std::exchange(flags_[code], 0) == 0) return Index{0};
      return vectorized([=](auto) {
        return count_where<Code>(count, [=](Index i) { return codes[i] == code; });
      });
    };
    totals.filled += count - take(0);
    strays += take(values_ + 1);
  });
  totals.enough = drain(flags_, sizes_.flags);
  return totals.enough + strays == totals.filled && family_.judge(group, totals).total() == 0;
}

template <class Code>
void TableCounter<Code>::check(Index group, Index held, Feed feed) {
  if (was_valid_ && sizes_.flags > 0 && sizes_.flags <= 32 * held && held >= 32 &&
      is_cleared(group, feed))
    return;
  const Faults faults = count(group, held, feed);
  found_.add(faults);
  was_valid_ = faults.total() == 0;
}

/// It takes the blank and the stray for values.
template <class Code>
template <bool Hashed>
void TableCounter<Code>::count_each(Totals& totals, const Code* codes, Index count) {
  const std::uint32_t most = most_;
  const std::uint32_t least = least_;
  Index too_many = 0;
  Index enough = 0;
  for (Index i = 0; i < count; ++i) {
    const std::uint32_t before = counter<Hashed>(codes[i])++;
    too_many += before == most ? 1 : 0;
    enough += before + 1 == least ? 1 : 0;
  }
  totals.too_many += too_many;
  totals.enough += enough;
}

/// Likewise.
template <class Code>
void TableCounter<Code>::add_up_table(Totals& totals) const {
  vectorized([&, counts = counts_, size = sizes_.counters, most = most_, least = least_](auto) {
    totals.too_many = count_where<std::uint32_t>(size, [=](Index i) { return counts[i] > most; });
    if (family_.bounds.at_least > 0)
      totals.enough = count_where<std::uint32_t>(size, [=](Index i) { return counts[i] >= least; });
  });
}

template <class Code>
Faults TableCounter<Code>::count(Index group, Index held, Feed feed) {
  prepare();
  scans_ = sizes_.is_direct && sizes_.counters <= 8 * held;
  if (!sizes_.is_direct) std::fill_n(counts_, slots_ = WorkerSizes::slots_for(held), 0);
  assert(slots_ <= sizes_.counters);
  Totals totals;
  std::uint64_t sum = 0;
  feed([&](const Code* codes, Index count, CellOf) {
    totals.filled += count;
    if (family_.sums != nullptr) sum += sum_of(codes, count, values_, family_.first_value);
    if (!scans_)
      return sizes_.is_direct ? count_each<false>(totals, codes, count)
                              : count_each<true>(totals, codes, count);
    std::uint32_t* const counts = counts_;
#pragma GCC unroll 4
    for (Index i = 0; i < count; ++i) ++counts[codes[i]];
  });
  if (scans_) add_up_table(totals);
  for (const Code other : {Code{0}, static_cast<Code>(values_ + 1)}) {
    totals.too_many -= counter_of(other) > most_ ? 1 : 0;
    totals.enough -= counter_of(other) >= least_ ? 1 : 0;
  }
  totals.filled -= counter_of(0);
  totals.sum = static_cast<std::int64_t>(sum);

  const Faults faults = family_.judge(group, totals);
  if (faults.total() > 0) report(group, faults, totals.sum, feed);
  if (scans_) std::fill_n(counts_, sizes_.counters, 0);
  if (scans_ || !sizes_.is_direct) return faults;
  feed([counts = counts_](const Code* codes, Index count, CellOf) {
    for (Index i = 0; i < count; ++i) counts[codes[i]] = 0;
  });
  return faults;
}

template <class Code>
bool TableCounter<Code>::offer(Kind kind, Index group, Code code, Index count) {
  return found_.offer(kind, group, {family_.first_value + static_cast<Index>(code - 1)}, count);
}

template <class Code>
void TableCounter<Code>::list_repeats(Index group, Feed feed) {
  if (scans_) {
    bool is_wanted = true;
    return vectorized([&, counts = counts_ + 1, most = most_](auto) {
      for_each_where<std::uint32_t>(
          values_, [=](Index i) { return counts[i] > most; },
          [&](Index i) {
            is_wanted = is_wanted && offer(Kind::too_many, group, i + 1, counts[i]);
          });
    });
  }
  Code wanted = values_;
  feed([&](const Code* codes, Index count, CellOf) {
    for (Index i = 0; i < count; ++i) {
      if (!is_value(codes[i], wanted)) continue;
      std::uint32_t& times = counter_of(codes[i]);
      if (times <= most_ || times >= listed) continue;
      if (!offer(Kind::too_many, group, codes[i], times)) wanted = codes[i] - 1;
      times |= listed;
    }
  });
  feed([&](const Code* codes, Index count, CellOf) {
    for (Index i = 0; i < count; ++i) counter_of(codes[i]) &= ~listed;
  });
}

template <class Code>
void TableCounter<Code>::report(Index group, const Faults& faults, std::int64_t sum, Feed feed) {
  if (faults.too_many > 0 && found_.wants(Kind::too_many, group)) list_repeats(group, feed);
  if (faults.too_few > 0 && found_.wants(Kind::too_few, group)) {
    for (Code code = 1; code <= values_; ++code) {
      const std::uint32_t times = counter_of(code);
      if (times < least_ && !offer(Kind::too_few, group, code, times)) break;
    }
  }
  if (faults.wrong_sum && found_.wants(Kind::wrong_sum, group))
    found_.offer(Kind::wrong_sum, group, {sum}, family_.size(group));
  if (!found_.marks() || (sizes_.unmarked > 0 && faults.too_few == 0 && !faults.wrong_sum)) return;
  feed(
      [&](const Code* codes, Index count, CellOf cell_of) { mark(faults, codes, count, cell_of); });
}

/// Finding one cell costs as much as passing over several, so a box with many faults is marked in
/// one pass.
template <class Code>
void TableCounter<Code>::mark(const Faults& faults, const Code* codes, Index count,
                              CellOf cell_of) {
  if (family_.form != Form::boxes || !scans_ || count <= most_compared ||
      32 * faults.too_many < count) {
    for (Index i = 0; i < count; ++i) {
      if (family_.is_involved(faults, is_value(codes[i], values_), counter_of(codes[i])))
        found_.mark(cell_of(i));
    }
    return;
  }
  constexpr Index most = 2048;
  const Point first = cell_of(0);
  for_each_chunk(
      {first, cell_of(count - 1) - first + unit_extent}, most, column_major_,
      [&](const Region& chunk) {
        std::uint8_t marks[most];
        for (Index i = 0, size = chunk.size(); i < size; ++i)
          marks[i] =
              family_.is_involved(faults, is_value(codes[i], values_), counts_[codes[i]]) ? 1 : 0;
        codes += chunk.size();
        write_marks(found_.tiles(), chunk, marks, dense_strides(chunk.extent, column_major_));
      });
}

/// A code has left the hash table. Those that had to pass its slot move up.
template <class Code>
void TableCounter<Code>::close_gap(Index slot) {
  const HashTable<std::uint32_t> table{counts_, slots_};
  for (Index at = table.next(slot); counts_[at] != 0; at = table.next(at)) {
    if (((at - table.start(keys_[at])) & (slots_ - 1)) < ((at - slot) & (slots_ - 1))) continue;
    keys_[slot] = keys_[at];
    counts_[slot] = std::exchange(counts_[at], 0);
    if (sizes_.unmarked > 0) unmarked_[slot] = std::exchange(unmarked_[at], 0);
    slot = at;
  }
}

template <class Code>
template <bool Hashed, bool OnlyRepeats, bool IsPlainLine>
[[gnu::flatten]] void TableCounter<Code>::slide_as(const Run run, Explain explain) {
  Totals totals;
  const auto move = [&, counts = counts_, values = values_, most = most_](int sign, Index place) {
    const Code code = run.codes[place];
    if (!OnlyRepeats) totals.filled += code != 0 ? sign : 0;
    if (!is_value(code, values)) return;
    std::uint32_t& times = Hashed ? counter<true>(code) : counts[code];
    const std::uint32_t others = sign > 0 ? times++ : --times;
    if (!IsPlainLine && run.marks != nullptr) {
      // Cells leave in the order in which they came, so each can wait for its mark until then.
      std::uint32_t& owed = unmarked_[&times - counts];
      if (sign > 0) owed = others >= most ? others + 1 : owed;
      const std::uint8_t is_owed = sign < 0 && owed > 0 ? 1 : 0;
      if (sign < 0) run.marks[place] |= is_owed;
      owed -= is_owed;
    }
    if (Hashed && times == 0) close_gap(&times - counts);
    totals.too_many += sign * Index{others == most};
    if (OnlyRepeats) return;
    totals.enough += sign * Index{others + 1 == least_};
    if (family_.sums != nullptr)
      totals.sum += sign * (family_.first_value + static_cast<Index>(code - 1));
  };
  const auto move_layer = [&](int sign, Index number) {
    move(sign, number * run.stride);
    for (Index i = 1; !IsPlainLine && i < run.layer; ++i)
      move(sign, number * run.stride + run.places[i]);
  };

  for (Index n = 0; n < run.length - 1; ++n) move_layer(1, n);
  bool explains = true;
  Index too_many = 0;
  for (Index n = 0; n < run.windows; move_layer(-1, n++)) {
    move_layer(1, n + run.length - 1);
    too_many += totals.too_many;
    // Most windows need only this loop, which has no call to spill its registers for.
    while (OnlyRepeats && (!explains || totals.too_many == 0) && n + 1 < run.windows) {
      move_layer(-1, n++);
      move_layer(1, n + run.length - 1);
      too_many += totals.too_many;
    }
    if (OnlyRepeats && (!explains || totals.too_many == 0)) continue;
    const Index group = run.group + n * run.step;
    const Faults faults = family_.judge(group, totals);
    if (faults.total() == 0) continue;
    found_.add({0, faults.too_few, faults.wrong_sum});
    explain(n, faults, totals.sum);
    explains = !OnlyRepeats || (found_.marks() && run.marks == nullptr) ||
               found_.wants(Kind::too_many, group);
  }
  found_.add_violations(Kind::too_many, too_many);
  for (Index n = 0; n < run.length - 1; ++n) move_layer(-1, run.windows + n);
}

template <class Code>
void TableCounter<Code>::slide(const Run& run, Explain explain) {
  prepare();
  scans_ = sizes_.is_direct && sizes_.counters <= 32 * family_.largest;
  const bool only_repeats = family_.bounds.at_least == 0 && family_.sums == nullptr;
  if (only_repeats && run.layer == 1 && run.marks == nullptr)
    return sizes_.is_direct ? slide_as<false, true, true>(run, explain)
                            : slide_as<true, true, true>(run, explain);
  if (only_repeats)
    return sizes_.is_direct ? slide_as<false, true>(run, explain)
                            : slide_as<true, true>(run, explain);
  sizes_.is_direct ? slide_as<false, false>(run, explain) : slide_as<true, false>(run, explain);
}

template class TableCounter<std::uint8_t>;
template class TableCounter<std::uint16_t>;
template class TableCounter<std::uint32_t>;
template class TableCounter<std::uint64_t>;

}  // namespace gridcheck::detail::host
