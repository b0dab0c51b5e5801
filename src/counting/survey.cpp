#include "counting/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "counting/counter.hpp"
#include "counting/id_reader.hpp"
#include "counting/rows.hpp"
#include "counting/scan.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::counting {

template class SourceOf<Rows>;
template class SourceOf<IdReader>;

namespace {

/// Up to `most` items, from one end to the other.
Items evenly_spaced(Index size, Index most) {
  if (size == 0) return {};
  // Data often repeats itself after a round number of items, which the step must not follow.
  Index step = divide_up(size, most);
  while (std::gcd(step, Index{2 * 3 * 5 * 7}) != 1) ++step;
  const Index count = divide_up(size, step);
  return {(size - (count - 1) * step) / 2, count, step};
}

struct Widening {
  Word* extremes;

  KOKKOS_FUNCTION void operator()(const Key& key, Index /*item*/, const RowWriter& /*out*/) const {
    widen(extremes, key[0], key[0]);
  }
};

void widen_on_device(KeyWorkspace& workspace, const std::string& label, const Input& input,
                     Word* extremes) {
  scan(workspace, label, input, 1, Widening{extremes}, no_rows);
}

/// Evenly spaced items of a source.
struct Thinned final : KeySource {
  Thinned(const KeySource& all, const Items& some) : source(all), taken(some) {}

  Items of(const Items& items) const {
    return {taken[items.first], items.count, items.step * taken.step};
  }
  Index size() const override { return taken.count; }
  const Word* contiguous() const override { return nullptr; }
  bool read(const Items& items, const KeyBuffer& out) const override {
    return source.read(of(items), out);
  }
  void queue_read(const Space& space, const Items& items, const KeyBuffer& out) const override {
    source.queue_read(space, of(items), out);
  }

  const KeySource& source;
  Items taken;
};

struct IsLive {
  const std::uint8_t* live;
  KOKKOS_FUNCTION Index operator()(Index i) const { return live[i]; }
};

}  // namespace

Sample::Sample(KeyWorkspace& workspace, const Input& input) {
  Arena& arena = workspace.arena();
  const int columns = input.width + count_words;
  const Index fitting = workspace.room() / 8 / Input::most_parts / (8 * columns + 1);
  Items items[Input::most_parts];
  Index counts[Input::most_parts];
  for (int p = 0; p < Input::most_parts; ++p) {
    const Index size = input.parts[p].size();
    items[p] =
        evenly_spaced(size, lesser(greater(fitting, 1), std::clamp<Index>(size / 256, 64, 1024)));
    counts[p] = items[p].count;
  }
  const Index pitch = counts[0] + counts[1] + counts[2] + counts[3];
  const KeyBuffer buffer{arena.take<Word>(pitch * columns), pitch, arena.take<std::uint8_t>(pitch)};
  keys = {arena.host(buffer.words), pitch, arena.host(buffer.live)};
  for (Index p = 0, first = 0; p < Input::most_parts; first += counts[p++]) {
    if (counts[p] > 0)
      input.parts[p].source->queue_read(arena.space(), items[p], buffer.from(first));
  }
  arena.download(buffer.words, pitch * input.width);
  arena.download(buffer.live, pitch);

  for (Index p = 0, first = 0; p < Input::most_parts; first += counts[p++]) {
    const Index before = count;
    for (Index i = first; i < first + counts[p]; ++i) {
      if (keys.live[i] == 0 || !input.parts[p].range.has(keys.key(i))) continue;
      for (int k = 0; k < input.width; ++k) keys.column(k)[count] = keys.column(k)[i];
      ++count;
    }
    if (counts[p] == 0) continue;
    const auto hits = static_cast<double>(count - before);
    const double share = std::min(1.0, (hits + 3 * std::sqrt(hits) + 4) / counts[p]);
    const double mean = share * input.slice.share() / input.parts[p].share *
                        static_cast<double>(input.parts[p].size());
    at_most[p] = lesser(input.parts[p].size(), static_cast<Index>(mean + 4 * std::sqrt(mean)) + 4);
  }
}

double copies_per_key(KeyWorkspace& workspace, int width, const KeySource& of,
                      const KeySource& in) {
  if (of.size() == 0 || in.size() == 0) return 0;
  // Steps without a common divisor meet equally often, wherever two arrays have a run in common.
  const double root = std::sqrt(lesser(of.size(), in.size()));
  const auto step = static_cast<Index>(root / (&of == &in ? 2 : 6)) + 1;
  const Thinned some(of, {0, divide_up(of.size(), step), step});
  const Thinned others(in, {0, divide_up(in.size(), step + 1), step + 1});
  Criterion all;
  all.any = all.surplus = true;
  std::atomic<Index> pairs{0};
  count_keys(workspace, {width, {{&some}, {&others, Side::second}}}, all,
             [&](const Word* rows, Index count) {
               const Rows found{
                   const_cast<Word*>(workspace.on_host(rows, count * (width + count_words))), count,
                   width + count_words};
               Index sum = 0;
               for (Index i = 0; i < count; ++i) sum += found[i][width] * found[i][width + 1];
               pairs += sum;
             });
  return static_cast<double>(pairs) * static_cast<double>(step + 1) /
         static_cast<double>(some.size());
}

Index count_items(KeyWorkspace& workspace, const KeySource& source) {
  static const std::string label = "gridcheck::count::items";
  const Index step = workspace.block_size();
  const auto block = [&](Index k) {
    return Items{k * step, lesser(step, source.size() - k * step)};
  };
  std::atomic<Index> total{0};
  for (Index k = 0; workspace.space().on_device() && k * step < source.size(); ++k) {
    source.queue_read(workspace.space(), block(k), workspace.block(0).keys);
    total += sum_of(workspace.arena(), label, block(k).count, IsLive{workspace.block(0).keys.live});
  }
  if (workspace.space().on_device()) return total;
  workspace.space().share(label, divide_up(source.size(), step), workspace.workers(),
                          [&](int worker, Index begin, Index end) {
                            const KeyBuffer keys = workspace.block(worker).keys;
                            Index count = 0;
                            for (Index k = begin; k < end; ++k)
                              count +=
                                  source.read(block(k), keys)
                                      ? block(k).count
                                      : std::accumulate(keys.live, keys.live + block(k).count, 0);
                            total += count;
                          });
  return total;
}

Extremes extremes_of(KeyWorkspace& workspace, const Input& input) {
  static const std::string label = "gridcheck::count::extremes";
  if (input.parts[0].size() == 0) return {};
  Arena& arena = workspace.arena();
  const Arena::Frame frame(arena);
  Word* const extremes = arena.take<Word>(2);
  arena.host(extremes)[0] = INT64_MAX;
  arena.host(extremes)[1] = INT64_MIN;
  arena.upload(extremes, 2);
  if (workspace.space().on_device()) {
    widen_on_device(workspace, label, input, extremes);
  } else {
    for_blocks(
        workspace, label, input, 0, workspace.workers(),
        [&](int, const KeyBlock& block) {
          Extremes own;
          vectorized([&](auto) { own.add(block.words, block.count); });
          widen(extremes, own.lowest, own.highest);
        },
        true);
  }
  const Word* const found = arena.download(extremes, 2);
  return {found[0], found[1]};
}

}  // namespace gridcheck::detail::counting
