// Chooses how to count, by the shape of the keys.
#include "counting/counter.hpp"

#include <algorithm>

#include "core/index.hpp"
#include "core/tuning.hpp"
#include "counting/bitmaps.hpp"
#include "counting/key_index.hpp"
#include "counting/partition.hpp"

namespace gridcheck::detail::counting {

namespace {

/// If the keys' first words ascend, returns how many there are, and otherwise -1.
Index count_ascending(KeyWorkspace& workspace, const Input& input) {
  static const std::string label = "gridcheck::count::ascending";
  struct Run {
    Index count;
    Word first;
    Word last;

    bool append(const Run& next) {
      if (next.count == 0) return true;
      const bool follows = count == 0 || last < next.first;
      *this = {count + next.count, count == 0 ? next.first : first, next.last};
      return follows;
    }
  };
  const Arena::Frame frame(workspace.arena());
  const int lanes = workspace.workers();
  Run* const runs = workspace.arena().take<Run>(lanes);
  const Index blocks = blocks_of(workspace, input.parts[0]);
  std::atomic<bool> ascends{true};
  workspace.space().share(label, lanes, lanes, [&](int worker, Index begin, Index end) {
    std::fill(runs + begin, runs + end, Run{});
    Run run{};
    for (Index number = fraction(blocks, begin, lanes), last = fraction(blocks, end, lanes);
         number < last && ascends.load(std::memory_order_relaxed); ++number) {
      const KeyBlock block = read_block(workspace, worker, input, 0, number);
      if (block.count == 0) continue;
      Index i = 1;
#pragma GCC unroll 8
      for (; i < block.count; ++i) {
        if (block.words[i] <= block.words[i - 1]) break;
      }
      if (i < block.count || !run.append({i, block.words[0], block.words[i - 1]})) ascends = false;
    }
    runs[begin] = run;
  });
  Run all{};
  for (int lane = 0; lane < lanes && ascends; ++lane) ascends = all.append(runs[lane]);
  return ascends ? all.count : -1;
}

/// For keys of any kind.
Index count_sparse(const Job& job) {
  if (job.workspace.space().on_device()) return count_and_look_up(job, &count_in_histogram);
  return count_by_partition(job);
}

using CountPacked = Index (*)(const Job&, const Packing&, const RowList& outliers);

/// Counts the keys that fit the packing, and then the outliers.
Index count_packed(const Job& job, const Packing& packing, Index samples, CountPacked count) {
  KeyWorkspace& workspace = job.workspace;
  {
    const Arena::Frame frame(workspace.arena());
    const int row = job.input.width + count_words;
    const Index expected = 16 + job.keys() / greater(8, samples / 16);
    const RowList outliers(workspace.arena(), lesser(expected, workspace.room() / 8 / (8 * row)),
                           row);
    if (const Index packed = count(job, packing, outliers); packed >= 0) {
      const RowSource rest(outliers.rows());
      if (rest.size() == 0) return packed;
      return packed + count_and_look_up(job, [&](const Job& pass) {
               const Input input{job.input.width, {{&rest, Side::counted}}, pass.input.slice};
               return count_sparse({workspace, input, {rest.size()}, job.criterion, pass.selected});
             });
    }
  }
  return count_sparse(job);  // The sample has misled.
}

}  // namespace

Index count_keys(KeyWorkspace& workspace, const Input& input, const Criterion& criterion,
                 Sink selected, const Locator& locator) {
  if (input.size() == 0) return 0;
  Job job{
      workspace,
      input,
      {input.parts[0].size(), input.parts[1].size(), input.parts[2].size(), input.parts[3].size()},
      criterion,
      selected,
      &locator};
  if (job.located() == 0) job.locator = nullptr;
  const bool is_plain = workspace.options().engine == Engine::histogram;
  if (input.size() < tuning().least_sampled_keys / 4)
    return is_plain ? count_and_look_up(job, &count_in_histogram) : count_sparse(job);

  const bool on_device = workspace.space().on_device();
  if (!is_plain && !on_device && input.size() == input.parts[0].size() && input.sides() == 1 &&
      !criterion.selects(1, 0)) {
    if (const Index count = count_ascending(workspace, input); count >= 0) return count;
  }

  Index samples = 0;
  const Packing packing = [&] {
    const Arena::Frame frame(workspace.arena());
    const Sample sample(workspace, input);
    std::copy_n(sample.at_most, Input::most_parts, job.at_most);
    samples = sample.count;
    return Packing(sample, input.width);
  }();
  if (is_plain) return count_and_look_up(job, &count_in_histogram);

  // Beyond so many bits per key, clearing and searching a bitmap costs more than a partition.
  const bool counts_to_two = criterion.saturation() <= 2 && packing.code_count() / 32 <= job.keys();
  // Most comparisons are of IDs that do not repeat, which bitmaps count exactly too.
  const bool compares = (criterion.surplus || criterion.deficit) && !on_device &&
                        input.width == 1 && packing.code_count() / 8 <= job.keys();
  // Only the bins tell each copy its row.
  const bool needs_rows = locator.list && !on_device && 8 * job.located() > job.keys();
  if ((counts_to_two || compares) && !needs_rows) {
    const auto count = [&](const Job& pass) {
      return count_packed(pass, packing, samples, count_in_bitmaps);
    };
    return on_device || locator.list ? count_and_look_up(job, count) : count(job);
  }
  if (on_device || packing.code_width() == input.width) return count_sparse(job);

  Index distinct = 0;
  job.for_each_pass(passes_for(job, packing, workspace.room() / 8 * 7 - 64), [&](const Job& pass) {
    distinct += count_packed(pass, packing, samples, count_in_bins);
  });
  return distinct;
}

}  // namespace gridcheck::detail::counting
