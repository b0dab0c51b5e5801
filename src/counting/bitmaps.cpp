#include "counting/bitmaps.hpp"

#include <algorithm>
#include <functional>
#include <new>
#include <numeric>

#include "core/prefetch.hpp"
#include "counting/load_ahead.hpp"
#include "counting/staging.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

namespace {

/// Sets bits, and notes for each whether it was set before.
template <class Bit>
void set_bits(std::uint64_t* bitmap, const Bit* bits, Index count, std::uint64_t* before,
              const Bit* upcoming, bool is_cached) {
  const auto place = [=](Index i) { return static_cast<std::uint64_t>(bits[i]); };
  const auto set = [=](Index i, std::uint64_t bit) {
    const std::uint64_t word = bitmap[bit / 64];
    const std::uint64_t mask = std::uint64_t{1} << bit % 64;
    bitmap[bit / 64] = word | mask;
    before[i] = word & mask;
  };
  if (is_cached) {
    // In eight streams, since each bit of a word must wait for the one before it.
    const Index length = count / 8;
    for (Index i = 0; i < length; ++i) {
      prefetch<true>(upcoming, 8 * i);
      load_ahead<8>(
          8, [=](Index k) { return place(i + k * length); },
          [=](Index k, std::uint64_t bit) { set(i + k * length, bit); });
    }
    for (Index i = 8 * length; i < count; ++i) set(i, place(i));
    return;
  }
  constexpr Index lead = 32;
  const Index led = greater(0, count - lead);
  for (Index i = 0; i < count - led; ++i) prefetch(bitmap, static_cast<Index>(place(i) / 64));
  for (Index i = led; i < count; i += 8) prefetch<true>(upcoming, i);
  load_ahead<8>(led, place, [=](Index i, std::uint64_t bit) {
    if (i % 8 == 0) prefetch<true>(upcoming, i);
    prefetch(bitmap, static_cast<Index>(place(i + lead) / 64));
    set(i, bit);
  });
  load_ahead<8>(
      count - led, [=](Index i) { return place(led + i); },
      [=](Index i, std::uint64_t bit) { set(led + i, bit); });
}

/// Owned IDs are often consecutive, and each of their bits would wait for the one before it.
bool are_consecutive(const Word* codes, Index count) {
  return count > 0 && codes[count - 1] - codes[0] == count - 1 && vectorized([=](auto) {
           Word differences = 0;
           for (Index i = 0; i < count; ++i) differences |= codes[i] ^ (codes[0] + i);
           return differences == 0;
         });
}

/// Keeps the codes that `keep(i)` holds for, less `first`.
template <class Code, class Keep>
Index narrow(const Code* codes, Index count, Word first, Word* kept, const Keep& keep) {
  return vectorized([=](auto) {
    Index size = 0;
    for_each_where(count, keep, [&](Index i) { kept[size++] = codes[i] - first; });
    return size;
  });
}

/// One thread's copy of the bitmaps, which it fills without atomics.
class alignas(Arena::alignment) Filler {
 public:
  Filler(const Bitmaps& bitmaps, const KeyWorkspace::Block& own, void* staging_memory)
      : bitmaps_(bitmaps),
        before_(reinterpret_cast<std::uint64_t*>(own.rows)),
        kept_(own.rows + own.keys.pitch),
        block_size_(own.keys.pitch) {
    if (staging_memory != nullptr) staging_.emplace(staging_memory, 64 * bitmaps.size);
  }

  void add(const Packing::Codes& block, Side side, bool has_all_codes) {
    const Word* const codes = block.codes.words;
    const Index count = block.codes.count;
    const Word first = bitmaps_.first_code;
    const auto is_here = [=, size = static_cast<std::uint64_t>(64 * bitmaps_.size)](Index i) {
      return static_cast<std::uint64_t>(codes[i] - first) < size;
    };
    if (side != Side::counted) {
      if (has_all_codes) return stage(side, codes, count, block.codes.upcoming);
      return stage(side, kept_, narrow(codes, count, first, kept_, is_here), block.codes.upcoming);
    }
    for (int s = 0; s < count_words; ++s) {
      const Word* const weights = block.counts + s * block.codes.pitch;
      for (int copy = 0; copy < bitmaps_.levels; ++copy) {
        const auto counts = [&](Index i) { return is_here(i) && weights[i] > copy; };
        set(static_cast<Side>(s), 0, kept_, narrow(codes, count, first, kept_, counts), kept_);
      }
    }
  }

  void flush(Side side) {
    if (staging_) staging_->flush([&](auto... staged) { set_region(side, staged...); });
  }

 private:
  void stage(Side side, const Word* bits, Index count, const Word* upcoming) {
    if (are_consecutive(bits, count)) return set_run(side, bits[0], bits[0] + count);
    if (!staging_ || count == 0 || (bits[0] ^ bits[count - 1]) < Staging::region_bits() / 64)
      return set(side, 0, bits, count, upcoming);
    staging_->add(bits, count, upcoming, [&](auto... staged) { set_region(side, staged...); });
  }

  void set_run(Side side, Index begin, Index end) {
    for (Index word = begin / 64; 64 * word < end; ++word) {
      const std::uint64_t run = (UINT64_MAX << greater(begin - 64 * word, 0)) &
                                (UINT64_MAX >> greater(64 * word + 64 - end, 0));
      std::uint64_t& once = bitmaps_.at_least(static_cast<int>(side), 1)[word];
      if (bitmaps_.levels > 1) bitmaps_.at_least(static_cast<int>(side), 2)[word] |= once & run;
      once |= run;
    }
  }

  void set_region(Side side, Index first_bit, const std::uint32_t* bits, Index count) {
    const std::uint64_t* const region =
        bitmaps_.at_least(static_cast<int>(side), 1) + first_bit / 64;
    for (Index i = 0, words = lesser(Staging::region_bits() / 64, 8 * count); i < words; i += 8)
      prefetch(region, i);
    for (Index done = 0; done < count; done += block_size_) {
      set(side, first_bit, bits + done, lesser(block_size_, count - done),
          bits + lesser(done + block_size_, count));
    }
  }

  template <class Bit>
  void set(Side side, Index first_bit, const Bit* bits, Index count, const Bit* upcoming) {
    const auto level = [&](int n) {
      return bitmaps_.at_least(static_cast<int>(side), n) + first_bit / 64;
    };
    std::uint64_t* const before = before_;
    const bool is_cached = bitmaps_.size <= 1 << 15 ||
                           (count > 0 && static_cast<Index>(bits[0] ^ bits[count - 1]) < 4096);
    const bool needs_second = vectorized([&](auto) {
      set_bits(level(1), bits, count, before, upcoming, is_cached);
      return bitmaps_.levels > 1 &&
             std::accumulate(before, before + count, std::uint64_t{0}, std::bit_or()) != 0;
    });
    if (!needs_second) return;
    const auto was_set = [=](Index i) { return before[i] != 0; };
    const Index again = narrow(bits, count, 0, kept_, was_set);
    vectorized([&](auto) { set_bits<Word>(level(2), kept_, again, before, kept_, is_cached); });
  }

  Bitmaps bitmaps_;
  std::uint64_t* before_;
  Word* kept_;
  Index block_size_;
  std::optional<Staging> staging_;
};

Bitmaps copy_of(Bitmaps bitmaps, Index copy) {
  bitmaps.words += copy * bitmaps.total_words();
  return bitmaps;
}

void fill_on_host(const Job& job, const Packing& packing, const Bitmaps& bitmaps, int copies,
                  Sink outliers) {
  static const std::string label = "gridcheck::count::bitmap";
  static const std::string flushing = "gridcheck::count::bitmap::staged";
  KeyWorkspace& workspace = job.workspace;
  workspace.space().share(label, copies * bitmaps.total_words(), copies,
                          [&](int, Index begin, Index end) {
                            std::fill(bitmaps.words + begin, bitmaps.words + end, 0);
                          });

  const Arena::Frame frame(workspace.arena());
  auto* const fillers = workspace.arena().take<Filler>(copies);
  const Index staging_bytes = Staging::bytes(64 * bitmaps.size);
  const bool stages =
      64 * bitmaps.size > 16 * Staging::region_bits() && copies * staging_bytes <= workspace.room();
  for (int copy = 0; copy < copies; ++copy) {
    new (fillers + copy) Filler(copy_of(bitmaps, copy), workspace.block(copy),
                                stages ? workspace.arena().take<char>(staging_bytes) : nullptr);
  }

  const bool has_all_codes = bitmaps.first_code == 0 && 64 * bitmaps.size >= packing.code_count();
  for (int p = 0; p < Input::most_parts; ++p) {
    const Side side = job.input.parts[p].side;
    for_blocks(workspace, label, job.input, p, copies, [&](int worker, const KeyBlock& block) {
      fillers[worker].add(packing.encode(workspace, worker, block, side, outliers), side,
                          has_all_codes);
    });
    workspace.space().share(stages ? flushing : label, copies, copies,
                            [&](int, Index begin, Index end) {
                              for (Index copy = begin; copy < end; ++copy)
                                fillers[copy].flush(side);
                            });
  }
}

void merge(const Bitmaps& into, const Bitmaps& from, Index begin, Index end) {
  for (int side = 0; side < into.sides; ++side) {
    std::uint64_t* const once = into.at_least(side, 1);
    const std::uint64_t* const other = from.at_least(side, 1);
    for (Index i = begin; i < end && into.levels == 2; ++i)
      into.at_least(side, 2)[i] |= from.at_least(side, 2)[i] | (once[i] & other[i]);
    for (Index i = begin; i < end; ++i) once[i] |= other[i];
  }
}

bool has_repeats(const Job& job, const Bitmaps& bitmaps, int copies) {
  static const std::string label = "gridcheck::count::bitmap::repeats";
  std::atomic<bool> repeats{false};
  job.workspace.space().share(label, bitmaps.size, copies, [&](int, Index begin, Index end) {
    std::uint64_t twice = 0;
    for (int side = 0; side < bitmaps.sides; ++side) {
      for (Index i = begin; i < end; ++i) {
        std::uint64_t once = 0;
        for (int copy = 0; copy < copies; ++copy) {
          const Bitmaps own = copy_of(bitmaps, copy);
          twice |= own.at_least(side, 2)[i] | (once & own.at_least(side, 1)[i]);
          once |= own.at_least(side, 1)[i];
        }
      }
    }
    if (twice != 0) repeats = true;
  });
  return repeats;
}

/// The first bitmap has the selected codes by now.
void locate(const Job& job, const Packing& packing, const Bitmaps& bitmaps) {
  const auto pick = [&](int, int, const KeyBlock& block, int* picks, std::uint32_t* rows) {
    return vectorized([=, codes = block.words, size = block.count](auto) {
      const auto is_selected = [&](Index i) {
        const auto bit = static_cast<std::uint64_t>(codes[i] - bitmaps.first_code);
        const bool is_here = bit < static_cast<std::uint64_t>(64 * bitmaps.size);
        return bitmaps.words[is_here ? bit / 64 : 0] >> bit % 64 & std::uint64_t{is_here};
      };
      Index count = 0;
      load_ahead<8>(size, is_selected, [&](Index i, std::uint64_t holds) {
        picks[count] = static_cast<int>(i);
        count += static_cast<Index>(holds);
      });
      std::fill_n(rows, count, 0);
      return count;
    });
  };
  packing.for_each_copy(job, job.workspace.workers(), pick);
}

Index search_on_host(const Job& job, const Packing& packing, const Bitmaps& given, int copies) {
  static const std::string label = "gridcheck::count::bitmap::search";
  std::atomic<Index> distinct{0};
  std::atomic<bool> has_selected{false};
  const int width = job.input.width;
  job.workspace.space().share(label, given.size, copies, [&](int worker, Index begin, Index end) {
    const Bitmaps bitmaps = given;
    for (int copy = 1; copy < copies; ++copy) merge(bitmaps, copy_of(bitmaps, copy), begin, end);
    RowBatch batch(job.workspace, worker, width + count_words, job.selected);
    constexpr Index step = 64;
    std::uint16_t picks[64 * step];
    Index count = 0;
    for (Index first = begin; first < end; first += step) {
      const Index words = lesser(step, end - first);
      std::uint64_t selected[step] = {};
      const bool has_any = vectorized([&](auto) {
        bitmaps.for_each_selected_count([&](int a, int b) {
          for (Index i = 0; i < words; ++i) selected[i] |= bitmaps.exactly(a, b, first + i);
        });
        for (Index i = 0; i < words; ++i) count += count_bits(bitmaps.occurring(first + i));
        return std::accumulate(selected, selected + step, std::uint64_t{0}, std::bit_or()) != 0;
      });
      const auto emit = [&](int a, int b) {
        Index picked = 0;
        for (Index i = 0; i < words; ++i) {
          if (selected[i] == 0) continue;
          for (std::uint64_t bits = bitmaps.exactly(a, b, first + i); bits != 0; bits &= bits - 1)
            picks[picked++] = static_cast<std::uint16_t>(64 * i + __builtin_ctzll(bits));
        }
        for (Index done = 0; done < picked;) {
          const Rows rows = batch.next(picked - done);
          packing.decode(rows, [lowest = bitmaps.first_code + 64 * first, some = picks + done](
                                   Index i, int) { return lowest + some[i]; });
          for (Index i = 0; i < rows.count; ++i) {
            rows[i][width] = a;
            rows[i][width + 1] = b;
          }
          done += rows.count;
        }
      };
      if (has_any) bitmaps.for_each_selected_count(emit);
      if (job.locator == nullptr) continue;
      std::copy_n(selected, words, bitmaps.words + first);
      if (has_any && !has_selected) has_selected = true;
    }
    batch.flush();
    distinct += count;
  });
  if (has_selected) locate(job, packing, given);
  return distinct;
}

}  // namespace

Index count_in_bitmaps(const Job& job, const Packing& packing, const RowList& outliers) {
  KeyWorkspace& workspace = job.workspace;
  const bool on_device = workspace.space().on_device();
  Bitmaps bitmaps;
  bitmaps.sides = job.input.sides();
  const bool forbids_repeats = job.criterion.saturation() > 2;
  bitmaps.levels = static_cast<int>(lesser(job.criterion.saturation(), 2));
  for (unsigned counts = 1; counts < 9; ++counts)
    bitmaps.selected |= (job.criterion.selects(counts / 3, counts % 3) ? 1U : 0U) << counts;

  const Index words = divide_up(packing.code_count(), 64);
  const Index room =
      workspace.room() -
      static_cast<Index>(on_device ? sizeof packing : workspace.workers() * sizeof(Filler));
  const Index fitting = room / 8 / (bitmaps.sides * bitmaps.levels);
  if (fitting <= 0 || (forbids_repeats && fitting < words)) return -1;
  bitmaps.size = divide_up(words, divide_up(words, fitting));
  const auto copies = static_cast<int>(
      std::clamp<Index>(lesser(fitting, 2 * job.keys()) / bitmaps.size, 1, workspace.workers()));
  const Arena::Frame frame(workspace.arena());
  bitmaps.words = workspace.arena().take<std::uint64_t>(copies * bitmaps.total_words());

  Index distinct = 0;
  for (; bitmaps.first_code < packing.code_count(); bitmaps.first_code += 64 * bitmaps.size) {
    const auto take_outliers = [&](const Word* rows, Index count) {
      if (bitmaps.first_code == 0) outliers(rows, count);
    };
    on_device ? fill_on_device(job, packing, bitmaps, take_outliers)
              : fill_on_host(job, packing, bitmaps, copies, take_outliers);
    if (outliers.parts() > 1 || (forbids_repeats && has_repeats(job, bitmaps, copies))) return -1;
    distinct += on_device ? search_on_device(job, packing, bitmaps)
                          : search_on_host(job, packing, bitmaps, copies);
  }
  return distinct;
}

}  // namespace gridcheck::detail::counting
