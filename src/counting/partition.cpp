#include "counting/partition.hpp"

#include <algorithm>
#include <optional>

#include "core/tuning.hpp"
#include "counting/bin_counter.hpp"
#include "counting/bins.hpp"
#include "counting/counter.hpp"
#include "counting/key_index.hpp"

namespace gridcheck::detail::counting {

namespace {

/// A BinCounter is quickest if the first side comes before the second. Its labels keep that order.
constexpr int parts_by_side[] = {0, 2, 1, 3};

/// The sizes of one pass.
struct Plan {
  Plan(const Job& job, int code_width, Index passes, Index room) {
    Index keys = 0;
    for (int p = 0; p < Input::most_parts; ++p) keys += rows[p] = job.in_pass(p, passes);
    workers = static_cast<int>(std::clamp<Index>(keys / 8192, 1, job.workspace.workers()));
    const int sides = job.input.sides();
    // More bins make the sorting slower, and larger ones the counting.
    Index mean = greater(tuning().bin_bytes / 8 / (code_width + sides), keys / 2048);
    mean = lesser(lesser(mean, BinCounter::most / 4 * 3 - 1024), keys / workers + 1);
    mean = greater(4, lesser(mean, room / 8 / workers / (16 * (code_width + sides) + 40)));
    capacity = lesser(BinCounter::most, 2 * mean + 16);
    counter_bytes = BinCounter::bytes(capacity, code_width, sides);
    bins = divide_up(keys, mean);

    bytes = workers * counter_bytes + round_up(bins, Arena::alignment);
    for (int p = 0; p < Input::most_parts; ++p) {
      if (rows[p] == 0) continue;
      const int row_width = job.input.parts[p].columns(code_width);
      const Index least = divide_up(23, row_width);
      const Index page_rows =
          std::clamp<Index>(rows[p] / bins / workers / 8, least, greater(least, 1024 / row_width));
      shapes[p] = {bins, workers, page_rows, code_width, row_width};
      bytes += shapes[p].bytes_for(rows[p]);
    }
    fits = bytes <= room && bins <= 8192;
  }

  Index rows[Input::most_parts];
  Bins::Shape shapes[Input::most_parts];
  int workers;
  Index bins;
  Index capacity;
  Index counter_bytes;
  Index bytes;
  bool fits;
};

/// Few keys are one bin, and are counted as they are read.
Index count_one_bin(const Job& job) {
  static const std::string label = "gridcheck::count::one_bin";
  KeyWorkspace& workspace = job.workspace;
  const Arena::Frame frame(workspace.arena());
  const Packing packing(job.input.width);
  const int sides = job.input.sides();
  const Index size = job.input.size();
  BinCounter counter(workspace.arena().take<char>(BinCounter::bytes(size, job.input.width, sides)),
                     size, job.input.width, sides);
  Index distinct = 0;
  workspace.space().share(label, 1, 1, [&](int worker, Index, Index) {
    for (const int p : parts_by_side) {
      const Side side = job.input.parts[p].side;
      for (Index number = 0; number < blocks_of(workspace, job.input.parts[p]); ++number) {
        const KeyBlock block = read_block(workspace, worker, job.input, p, number);
        counter.add(packing.encode(workspace, worker, block, side, job.selected), side);
      }
    }
    distinct = counter.finish(job, packing, worker);
  });
  return distinct;
}

class Pass {
 public:
  Pass(const Job& job, const Packing& packing, const Plan& plan)
      : job_(job), packing_(packing), plan_(plan), frame_(job.workspace.arena()) {
    Arena& arena = job.workspace.arena();
    // Memory that is never touched costs nothing, so the pools get all that is to spare.
    const Index spare = (job.workspace.room() - plan.bytes) / Input::most_parts;
    counters_ = arena.take<char>(plan.workers * plan.counter_bytes);
    are_labelled_ = arena.take_zeros<std::uint8_t>(plan.bins);
    for (int p = 0; p < Input::most_parts; ++p) {
      if (plan.rows[p] > 0)
        bins_[p].emplace(arena, plan.shapes[p], plan.shapes[p].bytes_for(plan.rows[p]) + spare);
    }
  }

  /// Returns whether all keys had room. To be located, those of each bin must fit a counter at
  /// once.
  bool sort(Sink outliers) {
    static const std::string label = "gridcheck::count::partition";
    const KeyWorkspace& workspace = job_.workspace;
    for (int p = 0; p < Input::most_parts; ++p) {
      const Side side = job_.input.parts[p].side;
      for_blocks(workspace, label, job_.input, p, plan_.workers,
                 [&](int worker, const KeyBlock& block) {
                   bins_[p]->add(worker, packing_.encode(workspace, worker, block, side, outliers));
                 });
      if (bins_[p] && bins_[p]->overflowed()) return false;
    }
    for (Index bin = 0; bin < plan_.bins && job_.locator != nullptr; ++bin) {
      Index rows = 0;
      for (const std::optional<Bins>& part : bins_) rows += part ? part->rows_in(bin) : 0;
      if (rows > plan_.capacity) return false;
    }
    return true;
  }

  Index count() {
    static const std::string label = "gridcheck::count::bins";
    std::atomic<Index> distinct{0};
    job_.workspace.space().share(
        label, plan_.bins, plan_.workers, [&](int worker, Index begin, Index end) {
          BinCounter counter(counters_ + worker * plan_.counter_bytes, plan_.capacity,
                             packing_.code_width(), job_.input.sides());
          for (Index bin = begin; bin < end; ++bin) {
            distinct += count(bin, {}, counter, worker);
            if (counter.labels() != nullptr) label_rows(bin, counter.labels());
          }
        });
    if (std::count(are_labelled_, are_labelled_ + plan_.bins, 1) > 0) locate();
    return distinct;
  }

 private:
  void label_rows(Index bin, const std::uint32_t* labels) const {
    are_labelled_[bin] = 1;
    for (const int p : parts_by_side) {
      if (!bins_[p]) continue;
      bins_[p]->for_each_page(bin, [&, width = plan_.shapes[p].row_width](Word* rows, Index count) {
        for (Index i = 0, n = job_.locates(p) ? count : 0; i < n; ++i) rows[i * width] = labels[i];
        labels += count;
        return true;
      });
    }
  }

  /// Sorting the keys once more leads each item to the row that it has filled, and so to its label.
  void locate() {
    for (std::optional<Bins>& part : bins_) {
      if (part) part->rewind();
    }
    packing_.for_each_copy(job_, plan_.workers, [&](int p, int worker, auto... block) {
      return bins_[p]->replay(worker, are_labelled_, block...);
    });
  }

  /// A bin has too many different codes only if the sample has misled, and is then cut in two.
  Index count(Index bin, const HashSlice& slice, BinCounter& counter, int worker) const {
    bool fits = true;
    for (const int p : parts_by_side) {
      const Side side = job_.input.parts[p].side;
      const auto add = [&](const Word* rows, Index count) {
        if (slice.is_whole()) return counter.add(rows, count, side);
        for (Index i = 0; i < count; ++i, rows += plan_.shapes[p].row_width) {
          if (slice.has({rows}, packing_.code_width()) && !counter.add(rows, 1, side)) return false;
        }
        return true;
      };
      fits = fits && (!bins_[p] || bins_[p]->for_each_page(bin, add));
    }
    if (fits) return counter.finish(job_, packing_, worker);
    if (slice.span == 0) job_.workspace.refuse();
    counter.clear();
    Index distinct = 0;
    slice.for_each_part(
        2, [&](const HashSlice& half) { distinct += count(bin, half, counter, worker); });
    return distinct;
  }

  const Job& job_;
  const Packing& packing_;
  const Plan& plan_;
  Arena::Frame frame_;
  char* counters_;
  std::uint8_t* are_labelled_;
  std::optional<Bins> bins_[Input::most_parts];
};

}  // namespace

Index passes_for(const Job& job, const Packing& packing, Index room) {
  for (Index passes = 1; passes <= job.keys(); passes += 1 + passes / 16) {
    if (Plan(job, packing.code_width(), passes, room).fits) return passes;
  }
  return 1;
}

Index count_in_bins(const Job& job, const Packing& packing, const RowList& outliers) {
  const Plan plan(job, packing.code_width(), 1, job.workspace.room());
  if (!plan.fits) return -1;
  Pass pass(job, packing, plan);
  return pass.sort(outliers) && outliers.parts() == 1 ? pass.count() : -1;
}

Index count_by_partition(const Job& job) {
  KeyWorkspace& workspace = job.workspace;
  const Index size = job.input.size();
  if (size < lesser(tuning().least_sampled_keys, BinCounter::most) &&
      BinCounter::bytes(size, job.input.width, job.input.sides()) <=
          workspace.room() / (job.locator != nullptr ? 2 : 1) - Arena::alignment)
    return count_and_look_up(job, &count_one_bin);

  const Packing as_they_are(job.input.width);
  const RowList no_outliers(workspace.arena(), 0, 1);
  Index distinct = 0;
  job.for_each_pass(passes_for(job, as_they_are, workspace.room()), [&](const Job& pass) {
    const Index count = count_in_bins(pass, as_they_are, no_outliers);
    // One key may have more copies than there is memory, and a table needs room for it only once.
    distinct += count >= 0                ? count
                : pass.locator != nullptr ? count_and_look_up(pass, &count_by_partition)
                                          : count_in_histogram(pass);
  });
  return distinct;
}

}  // namespace gridcheck::detail::counting
