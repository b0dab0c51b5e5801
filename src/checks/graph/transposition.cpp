#include "checks/graph/transposition.hpp"

#include <algorithm>
#include <numeric>

#include "checks/graph/naming.hpp"
#include "checks/graph/row_kernels.hpp"
#include "checks/graph/symmetry.hpp"

namespace gridcheck::detail {

using counting::Word;

namespace {

/// More threads would spend their time on clearing their flags.
constexpr int most_workers = 16;

const std::string& label() {
  static const std::string text = "gridcheck::graph::transposition";
  return text;
}

/// Puts each row's lower neighbours first, and counts the lists. An entry that is left to others
/// names the index past the last.
struct Splitting {
  static constexpr bool reads_colors = false;
  static constexpr int sums_used = 1;
  std::uint32_t* named;
  std::uint32_t* sizes;
  bool allows_loops;
  bool alone;

  template <class Reader>
  KOKKOS_FUNCTION void operator()(const Reader& graph, Index begin, Index end, Sums& sums) const {
    const auto none = static_cast<std::uint32_t>(graph.part.rows.count);
    std::uint32_t* const indices = graph.part.indices;
    for (Index row = begin, entry = graph.start(begin); row < end; ++row) {
      const Index last = graph.start(row + 1);
      const Index first = entry;
      Index low = first;
      for (Index high = last - 1; entry < last; ++entry) {
        if (!allows_loops && !GRIDCHECK_LIKELY(indices[entry] != row)) {
          indices[entry] = absent;
          ++sums[0];
        }
        const std::uint32_t taken = indices[entry] < none ? indices[entry] : none;
        named[low] = named[high] = taken;
        const Index is_lower = taken < row ? 1 : 0;
        low += is_lower;
        high += is_lower - 1;
      }
      for (Index k = first; k < low; ++k) advance(sizes + named[k], alone);
    }
  }
};

/// The bits of a vertex's flags, while one row is compared.
constexpr unsigned in_row = 1;   ///< The next bit is for twice.
constexpr unsigned in_list = 4;  ///< Likewise.

template <class Visit>
void for_row_runs(const Space& space, Index rows, int workers, const Visit& visit) {
  constexpr Index length = 2048;
  space.share(label(), divide_up(rows, length), workers, [&](int worker, Index begin, Index end) {
    visit(worker, begin * length, lesser(end * length, rows));
  });
}

}  // namespace

void Transposition::run(GraphPart& graph, bool allows_loops, counting::Sink wrong) {
  if (is_symmetric_in_order(context_, graph, allows_loops, cursors_)) return;
  const Space& space = context_.space();
  Budget& budget = context_.budget();
  const Index rows = graph.rows.count;
  const int workers =
      static_cast<int>(lesser(lesser(space.threads(), most_workers), divide_up(rows, 2048)));
  const bool alone = works_alone(space);
  const Index pitch = round_up(rows + 1, 64);
  std::uint32_t* const named = reuse(named_, budget, graph.neighbors.size);
  std::uint32_t* const lists = reuse(lists_, budget, graph.neighbors.size);
  std::uint32_t* const ends = reuse(ends_, budget, rows + 2) + 1;
  reuse(flags_, budget, workers * pitch);
  ends_.zero();
  flags_.zero();
  graph.cut_count += sum_all_rows(context_.small(), label(), graph,
                                  Splitting{named, ends, allows_loops, alone})[0];
  std::exclusive_scan(ends, ends + rows + 1, ends, 0U);

  const GraphReader reader(graph);
  for_row_runs(space, rows, space.threads(), [=](int, Index begin, Index end) {
    const Index ahead = reader.start(end) - 32;
    for (Index row = begin, last = reader.start(begin); row < end; ++row) {
      for (Index k = std::exchange(last, reader.start(row + 1)); k < last && named[k] < row; ++k) {
        if (k < ahead) prefetch(lists, load_shared(ends + named[k + 32]));
        lists[advance(ends + named[k], alone)] = static_cast<std::uint32_t>(row);
      }
    }
  });

  for_row_runs(space, rows, workers,
               [=, all_flags = flags_.data()](int worker, Index begin, Index end) {
                 std::uint8_t* const flags = all_flags + worker * pitch;
                 constexpr int width = 2 + counting::count_words;
                 Word found[256 * width];
                 Word* next = found;
                 const auto add = [&](Index from, Index to, unsigned own, unsigned reverse) {
                   next[0] = from;
                   next[1] = to;
                   next[2] = (own + 1) / 2;
                   next[3] = reverse != 0 ? 1 : 0;
                   next += own > (reverse & in_row) ? width : 0;  // Kept or not, without a branch.
                   if (next == std::end(found)) wrong(next = found, std::size(found) / width);
                 };
                 const auto raise = [=](Index vertex, unsigned bit) {
                   flags[vertex] |= bit | (flags[vertex] & bit) << 1U;
                 };
                 for (Index row = begin, last = reader.start(begin); row < end; ++row) {
                   const Index start = std::exchange(last, reader.start(row + 1));
                   Index first = last;
                   Index unmatched = 0;
                   for (; first > start && named[first - 1] >= row; --first) {
                     raise(named[first - 1], in_row);
                     unmatched += named[first - 1] < rows ? 1 : 0;
                   }
                   const auto judge = [&](Index vertex, unsigned bits) {
                     add(row, vertex, bits % in_list, vertex == row ? in_row : bits / in_list);
                     add(vertex, row, bits / in_list, bits % in_list);
                   };
                   // If the list has each of the row's higher neighbours once, that clears all
                   // their flags.
                   if (flags[row] == in_row) unmatched -= std::exchange(flags[row], 0);  // A loop.
                   Index k = ends[row - 1];
                   for (; k < ends[row] && flags[lists[k]] == in_row; ++k) flags[lists[k]] = 0;
                   if (k == ends[row] && unmatched == k - ends[row - 1]) continue;
                   for (Index j = ends[row - 1]; j < k; ++j) flags[lists[j]] = in_row | in_list;
                   for (; k < ends[row]; ++k) raise(lists[k], in_list);
                   for (k = first; k < last; ++k) {
                     if (named[k] < rows) judge(named[k], std::exchange(flags[named[k]], 0));
                   }
                   for (k = ends[row - 1]; k < ends[row]; ++k)
                     judge(lists[k], std::exchange(flags[lists[k]], 0));
                 }
                 if (next != found) wrong(found, (next - found) / width);
               });
}

}  // namespace gridcheck::detail
