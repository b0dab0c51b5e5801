// A hash table with probing mispredicts a branch for every few keys. Here each code only writes its
// number into its slot, and then looks whose number stayed there: that is its leader. A code that
// equals its leader gives it its count. The few that do not, try again with another hash.
#include "counting/bin_counter.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "counting/load_ahead.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

int table_bits(Index codes) { return 64 - __builtin_clzll(static_cast<std::uint64_t>(3 * codes)); }

}  // namespace

Index BinCounter::bytes(Index capacity, int code_width, int sides) {
  const Index table = Index{2} << table_bits(capacity);
  return round_up(capacity * (8 * (code_width + sides) + 12) + table, Arena::alignment);
}

BinCounter::BinCounter(void* memory, Index capacity, int code_width, int sides)
    : capacity_(capacity),
      width_(code_width),
      sides_(sides),
      codes_(static_cast<Word*>(memory)),
      counts_{codes_ + capacity * code_width, codes_ + capacity * (code_width + sides - 1)},
      slots_(reinterpret_cast<std::uint32_t*>(counts_[1] + capacity)),
      table_(reinterpret_cast<std::uint16_t*>(slots_ + capacity) + 4 * capacity),
      others_(table_ - capacity),
      leaders_(others_ - capacity),
      equals_(leaders_ - capacity),
      origins_(equals_ - capacity) {}

void BinCounter::clear() { size_ = counted_ = seconds_ = 0; }

void BinCounter::write_counts() {
  const Index second = size_ - std::exchange(seconds_, 0);
  for (int side = 0; side < sides_; ++side) {
    std::fill(counts_[side] + counted_, counts_[side] + second, 1 - side);
    std::fill(counts_[side] + second, counts_[side] + size_, side);
  }
  counted_ = size_;
}

template <class KeyOf, class Weight>
bool BinCounter::add(Index count, Side side, const KeyOf& key_of, const Weight& weight_of) {
  for (Index done = 0; done < count;) {
    if (size_ == capacity_) {
      merge();
      compact();
      if (size_ > capacity_ / 4 * 3) return false;
    }
    const Index part = lesser(count - done, capacity_ - size_);
    const int width = width_;
    Word* const to = codes_ + size_ * width;
    if (width == 1 && side != Side::counted) {
      std::copy_n(key_of(done).words, part, to);
    } else {
      for (int k = 0; k < width; ++k) {
        for (Index i = 0; i < part; ++i) to[i * width + k] = key_of(done + i)[k];
      }
    }
    if (side == Side::counted || (side == Side::first && seconds_ > 0)) write_counts();
    for (int s = 0; s < count_words && side == Side::counted; ++s) {
      Index* const counts = counts_[s] + size_;
      for (Index i = 0; i < part; ++i) counts[i] = weight_of(done + i, s);
    }
    counted_ += side == Side::counted ? part : 0;
    seconds_ += side == Side::second ? part : 0;
    size_ += part;
    done += part;
  }
  return true;
}

bool BinCounter::add(const Word* rows, Index count, Side side) {
  const Index width = width_;
  const Index stride = width + (side == Side::counted ? count_words : 0);
  return add(
      count, side, [=](Index i) { return Key{rows + i * stride}; },
      [=](Index i, int s) { return rows[i * stride + width + s]; });
}

bool BinCounter::add(const Packing::Codes& block, Side side) {
  return add(
      block.codes.count, side, [=](Index i) { return block.codes.key(i); },
      [=](Index i, int s) { return block.counts[s * block.codes.pitch + i]; });
}

/// Most codes of a comparison have a match, and finding it takes half as long as counting both.
/// Only the second side writes to the table. What loses its slot there is left for merge().
template <int Width>
void BinCounter::drop_matches(bool cancels) {
  const int width = Width > 0 ? Width : width_;
  const Index size = size_;
  const Index firsts = size - seconds_;
  Word* const codes = codes_;
  std::uint32_t* const slots = slots_;
  std::uint16_t* const table = table_;
  std::uint16_t* const is_left = leaders_;
  const auto code = [=](Index i) { return Key{codes + i * width}; };
  const int bits = table_bits(size);
  for (Index i = 0; i < size; ++i)
    slots[i] = static_cast<std::uint32_t>(fold(code(i), width, for_matches) >> (64 - bits));
  // So every slot names some code of the second side.
  std::fill_n(table, Index{1} << bits, firsts);
  load_ahead<8>(
      seconds_, [=](Index k) { return slots[firsts + k]; },
      [=](Index k, std::uint32_t slot) { table[slot] = static_cast<std::uint16_t>(firsts + k); });
  const auto match = [=](Index i) {
    const std::uint32_t other = table[slots[i]];
    return std::pair<std::uint32_t, std::uint16_t>(other, code(i).equals(code(other), width));
  };
  if (cancels) {
    std::fill(is_left + firsts, is_left + size, 1);
    load_ahead(firsts, match, [=](Index i, const auto& found) {
      const std::uint16_t takes = found.second & is_left[found.first];
      is_left[found.first] ^= takes;
      is_left[i] = takes ^ 1U;
    });
  } else {
    // All copies of a code share a slot, so the first side loses all of them or none.
    for (Index i = 0; i < firsts; ++i) is_left[i] = match(i).second ^ 1U;
    for (Index i = firsts; i < size; ++i) is_left[i] = table[slots[i]] != i ? 1 : 0;
  }
  Index left = 0;
  for_each_where<std::uint32_t>(
      size, [=](Index i) { return is_left[i] != 0; },
      [&, origins = origins_](Index i) {
        origins[left] = static_cast<std::uint16_t>(i);
        code(i).copy_to(codes + left++ * width, width);
      });
  seconds_ = origins_ + left - std::lower_bound(origins_, origins_ + left, firsts);
  size_ = left;
}

template <int Width, int Sides>
void BinCounter::merge_as() {
  const int width = Width > 0 ? Width : width_;
  const Word* const codes = codes_;
  std::uint16_t* const table = table_;
  std::uint16_t* const others = others_;
  std::uint16_t* const leaders = leaders_;
  std::uint16_t* const equals = equals_;
  std::uint32_t* const slots = slots_;
  std::iota(equals, equals + size_, std::uint16_t{0});
  const auto code = [=](Index i) { return Key{codes + i * width}; };

  std::uint64_t multiplier = for_slots;
  Index count = size_;
  const auto find_leaders = [&](const auto& number) {
    const int shift = 64 - table_bits(count);
    const std::uint64_t factor = multiplier;
    const Index n = count;
    for (Index k = 0; k < n; ++k)
      slots[k] = static_cast<std::uint32_t>(fold(code(number(k)), width, factor) >> shift);
    const auto slot_of = [&](Index k) { return table + slots[k]; };
    load_ahead<8>(n, slot_of, [&](Index k, std::uint16_t* slot) {
      *slot = static_cast<std::uint16_t>(number(k));
    });
    // Each leader's number takes the place of its slot's.
    load_ahead<8>(
        n, [&](Index k) { return *slot_of(k); },
        [&](Index k, std::uint32_t leader) { slots[k] = leader; });
    Index followers = 0;
    for_each_where<std::uint32_t>(
        n, [&](Index k) { return slots[k] != static_cast<std::uint32_t>(number(k)); },
        [&](Index k) {
          others[followers] = static_cast<std::uint16_t>(number(k));
          leaders[followers++] = static_cast<std::uint16_t>(slots[k]);
        });
    return followers;
  };

  for (bool is_first = true; count > 1; is_first = false) {
    const Index followers = is_first ? find_leaders([](Index k) { return k; })
                                     : find_leaders([=](Index k) { return others[k]; });
    multiplier = multiplier * for_bins + 2;
    count = 0;
    // As long as no two are equal, the counts need not exist.
    if (counted_ < size_) {
      while (count < followers && !code(others[count]).equals(code(leaders[count]), width)) ++count;
      if (count == followers) continue;
      write_counts();
    }
    // A follower that differs from its leader is its own for now.
    for (Index k = 0; k < followers; ++k) {
      const std::uint16_t i = others[k];
      const int same = code(i).equals(code(leaders[k]), width) ? -1 : 0;
      leaders[k] = static_cast<std::uint16_t>(i ^ ((i ^ leaders[k]) & same));
    }
    load_ahead(
        followers,
        [&](Index k) {
          return std::array{others[k], leaders[k]};
        },
        [&, counts = std::array{counts_[0], counts_[1]}](Index, const auto& pair) {
          const auto [i, leader] = pair;
          equals[i] = leader;
          for (int side = 0; side < Sides; ++side)
            counts[side][leader] += std::exchange(counts[side][i], 0);
        });
    count = 0;
    for_each_where<std::uint32_t>(
        followers, [&](Index k) { return others[k] == leaders[k]; },
        [&](Index k) { others[count++] = others[k]; });
  }
}

void BinCounter::merge() {
  vectorized([&](auto) {
    if (width_ == 1) return sides_ == 1 ? merge_as<1, 1>() : merge_as<1, 2>();
    if (width_ == 2) return sides_ == 1 ? merge_as<2, 1>() : merge_as<2, 2>();
    sides_ == 1 ? merge_as<0, 1>() : merge_as<0, 2>();
  });
}

void BinCounter::compact() {
  write_counts();
  Index kept = 0;
  for (Index i = 0; i < size_; ++i) {
    if ((counts_[0][i] | counts_[1][i]) == 0) continue;
    Key{codes_ + i * width_}.copy_to(codes_ + kept * width_, width_);
    for (Index* const counts : counts_) counts[kept] = counts[i];
    ++kept;
  }
  size_ = counted_ = kept;
}

/// Hands over the first so many `others_`.
void BinCounter::select(const Job& job, const Packing& packing, int worker, Index count) {
  has_labels_ = job.locator != nullptr;
  std::uint32_t* const labels = slots_;
  if (has_labels_) std::fill_n(labels, size_, 0);
  const int width = job.input.width;
  const Index* const firsts = counts_[0];
  const Index* const seconds = sides_ == 2 ? counts_[1] : nullptr;
  Rows rows{job.workspace.block(worker).rows, 0, width + count_words};
  for (Index done = 0; done < count; done += rows.count) {
    rows.count = lesser(count - done, job.workspace.block_size());
    const std::uint16_t* const some = others_ + done;
    packing.decode(rows, [some, codes = codes_, code_width = width_](Index i, int k) {
      return codes[some[i] * code_width + k];
    });
    for (Index k = 0, n = rows.count; k < n; ++k) {
      rows[k][width] = firsts[some[k]];
      rows[k][width + 1] = seconds != nullptr ? seconds[some[k]] : 0;
    }
    const Index first = job.select(rows.words, rows.count);
    for (Index k = 0, n = has_labels_ ? rows.count : 0; k < n; ++k)
      labels[some[k]] = static_cast<std::uint32_t>(first + k + 1);
  }
  load_ahead<8>(
      has_labels_ ? size_ : 0, [=, equals = equals_](Index i) { return labels[equals[i]]; },
      [=](Index i, std::uint32_t label) { labels[i] = label; });
}

Index BinCounter::finish(const Job& job, const Packing& packing, int worker) {
  const Criterion criterion = job.criterion;
  const Index added = size_;
  if (counted_ == 0 && seconds_ > 0 && (criterion.cancels || criterion.is_only_unmatched())) {
    vectorized([&](auto) {
      width_ == 1 ? drop_matches<1>(criterion.cancels) : drop_matches<0>(criterion.cancels);
    });
  }
  merge();
  has_labels_ = false;
  const Index size = size_;
  Index distinct = size;
  if (counted_ + seconds_ > 0 || criterion.selects(1, 0)) {
    write_counts();
    const Index* const firsts = counts_[0];
    const Index* const seconds = counts_[1];
    std::uint16_t* const chosen = others_;
    Index count = 0;
    const auto choose = [&](const auto& second_of, const auto& sign_of) {
      const auto selection = [&](Index i) {
        return (-(firsts[i] | second_of(i)) & sign_of(firsts[i], second_of(i))) < 0;
      };
      std::uint64_t occurring = 0;
      for (Index i = 0; i < size; ++i)
        occurring += static_cast<std::uint64_t>(-(firsts[i] | second_of(i))) >> 63U;
      Index found = 0;
      for_each_where(size, selection,
                     [&](Index i) { chosen[found++] = static_cast<std::uint16_t>(i); });
      distinct = static_cast<Index>(occurring);
      count = found;
    };
    const auto none = [](Index) { return Index{0}; };
    const auto in_full = [=](Index a, Index b) { return criterion.sign(a, b); };
    vectorized([&](auto) {
      if (sides_ == 2) {
        choose([=](Index i) { return seconds[i]; }, in_full);
      } else if (criterion.is_only_bounds()) {
        choose(none, [=](Index a, Index) { return criterion.bounds_sign(a); });
      } else {
        choose(none, in_full);
      }
    });

    if (count > 0) select(job, packing, worker, count);
  }
  if (has_labels_ && size < added) {
    std::fill(slots_ + size, slots_ + added, 0);
    for (Index i = size; i-- > 0;) slots_[origins_[i]] = std::exchange(slots_[i], 0);
  }
  clear();
  return distinct;
}

}  // namespace gridcheck::detail::counting
