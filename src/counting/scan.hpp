// Kernels over keys that are written once for the host and for devices. For files that include
// Kokkos.
#pragma once

#include <string>

#include "counting/blocks.hpp"
#include "exec/launch.hpp"

namespace gridcheck::detail::counting {

template <class Reader>
struct ReadRun {
  Reader reader;
  Items items;
  KeyBuffer out;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    if (!reader.read({items[begin], end - begin, items.step}, out.from(begin))) return;
    for (Index i = begin; i < end; ++i) out.live[i] = 1;
  }
};

/// Not for_runs(), whose copy of a large reader would lie on a device thread's stack.
template <class Reader>
struct Reading {
  ReadRun<Reader> run;
  Index length;

  KOKKOS_FUNCTION void operator()(Index k) const {
    run(k * length, lesser((k + 1) * length, run.items.count));
  }
};

template <class Reader>
void SourceOf<Reader>::queue_read(const Space& space, const Items& items,
                                  const KeyBuffer& out) const {
  static const std::string label = "gridcheck::count::read";
  const Reading<Reader> kernel{{reader, items, out}, space.on_device() ? 1 : run_length(space)};
  on(space, items.count, [&](const auto& exec) {
    parallel_for(label, range(exec, divide_up(items.count, kernel.length)), kernel);
  });
}

/// Gives a kernel room for one row per key or index.
struct RowWriter {
  Word* rows;
  Index* size;
  int width;
  bool alone;

  KOKKOS_FUNCTION Word* next() const { return rows + advance(size, alone) * width; }
};

/// Keys that a kernel has read, with what the input says about them.
struct KeyBatch {
  KeyBuffer keys;
  Items items;
  int width;
  WordRange range;
  HashSlice slice;
  bool has_all = false;

  KOKKOS_FUNCTION bool has(Index i) const {
    return has_all || ((keys.live == nullptr || keys.live[i] != 0) && range.has(keys.key(i)) &&
                       slice.has(keys.key(i), width));
  }
};

/// Queues the reading of up to `buffer.pitch` items, unless they can stay where they are.
inline KeyBatch read_batch(const Space& space, const Input& input, int part, Index first,
                           const KeyBuffer& buffer) {
  const Part& from = input.parts[part];
  const Items items{first, lesser(buffer.pitch, from.size() - first)};
  if (const Word* const in_place = from.source->contiguous()) {
    return {{const_cast<Word*>(in_place) + first, buffer.pitch}, items, 1, from.range, input.slice,
            from.range.is_all() && input.slice.is_whole()};
  }
  from.source->queue_read(space, items, buffer);
  return {buffer, items, input.width, from.range, input.slice};
}

template <class Visit>
struct Emitting {
  Visit visit;
  Index first;
  RowWriter out;

  KOKKOS_FUNCTION void operator()(Index i) const { visit(first + i, out); }
};

template <class Visit>
struct Scanning {
  Visit visit;
  KeyBatch batch;

  KOKKOS_FUNCTION void operator()(Index i, const RowWriter& out) const {
    if (batch.has(i)) visit(batch.keys.key(i), batch.items.first + i, out);
  }
};

/// Calls `visit(i, writer)` for `0..count`, and hands the rows of `width` words to the sink.
template <class Visit>
void emit_rows(KeyWorkspace& workspace, const std::string& label, Index count, int width,
               const Visit& visit, Sink sink) {
  const Index step = workspace.block_rows(width);
  if (workspace.space().on_device()) {
    const RowWriter out{workspace.block(0).rows, workspace.counter(), width, false};
    for (Index first = 0; first < count; first += step) {
      workspace.space().zero(out.size, sizeof(Index));
      for_each_index(workspace.space(), label, lesser(step, count - first),
                     Emitting<Visit>{visit, first, out});
      if (const Index size = *workspace.arena().download(out.size, 1)) sink(out.rows, size);
    }
    return;
  }
  const int workers = count < 16384 ? 1 : workspace.workers();
  workspace.space().share(
      label, divide_up(count, step), workers, [&](int worker, Index begin, Index end) {
        for (Index first = begin * step; first < end * step; first += step) {
          Index size = 0;
          const RowWriter out{workspace.block(worker).rows, &size, width, true};
          for (Index i = first, last = lesser(first + step, count); i < last; ++i) visit(i, out);
          if (size > 0) sink(out.rows, size);
        }
      });
}

inline void no_prefetch(const KeyBlock& /*block*/) {}

/// The same with `visit(key, item, writer)`, for the keys of the input's first part. On the host,
/// `prefetch` sees each block first.
template <class Visit, class Prefetch = decltype(no_prefetch)>
void scan(KeyWorkspace& workspace, const std::string& label, const Input& input, int width,
          const Visit& visit, Sink sink, const Prefetch& prefetch = no_prefetch) {
  if (workspace.space().on_device()) {
    for (Index first = 0; first < input.parts[0].size(); first += workspace.block_size()) {
      const KeyBatch batch =
          read_batch(workspace.space(), input, 0, first, workspace.block(0).keys);
      emit_rows(workspace, label, batch.items.count, width, Scanning<Visit>{visit, batch}, sink);
    }
    return;
  }
  for_blocks(workspace, label, input, 0, workspace.workers(), [&](int worker, KeyBlock block) {
    prefetch(block);
    Index size = 0;
    const Visit mine = visit;
    const RowWriter out{workspace.block(worker).rows, &size, width, true};
    for (Index i = 0; i < block.count; ++i) mine(block.key(i), block.item(i), out);
    if (size > 0) sink(out.rows, size);
  });
}

/// Calls `visit(i)` for `0..count` from within a Sink: in a kernel on a device, else on this
/// thread.
template <class Visit>
void for_rows(const Space& space, const std::string& label, Index count, const Visit& visit) {
  if (space.on_device()) return for_each_index(space, label, count, visit);
  for (Index i = 0; i < count; ++i) visit(i);
}

/// Most values change nothing, and need no atomic.
KOKKOS_INLINE_FUNCTION void widen(Word* extremes, Word lowest, Word highest, bool alone = false) {
  if (alone) {
    extremes[0] = lesser(extremes[0], lowest);
    extremes[1] = greater(extremes[1], highest);
    return;
  }
  if (lowest < load_shared(extremes)) Kokkos::atomic_fetch_min(&extremes[0], lowest);
  if (highest > load_shared(extremes + 1)) Kokkos::atomic_fetch_max(&extremes[1], highest);
}

/// Stores the value if the pair has one word for both ends, and else widens it. See
/// Agreement::Widen.
KOKKOS_INLINE_FUNCTION void note_value(Word* pair, int ends, Word value, bool alone = false) {
  ends == 1 ? void(*pair = value) : widen(pair, value, value, alone);
}

}  // namespace gridcheck::detail::counting
