#include "counting/key_report.hpp"

#include <algorithm>
#include <array>

#include "counting/key_index.hpp"
#include "driver/report_builder.hpp"

namespace gridcheck::detail {

using namespace counting;

namespace {

using Row = KeyCollector::Row;

class KeyReport {
 public:
  KeyReport(KeyWorkspace& workspace, const KeyFormat& format, const KeySides& sides,
            const SortedRows& rows, Listing& listing)
      : workspace_(workspace),
        comm_(workspace.comm()),
        format_(format),
        sources_{&sides.first, sides.before},
        rows_(rows),
        listing_(listing),
        listed_(listing.violations) {}

  /// Each step takes its memory in an agreement, and then communicates.
  void describe() {
    comm_.agree([&] {
      firsts_.resize(comm_.size() + 1);
      list();
    });
    comm_.gather(Sizes{sources_[0]->size(), sources_[1] != nullptr ? sources_[1]->size() : 0},
                 firsts_.data() + 1);
    for (int rank = 0; rank < comm_.size(); ++rank) {
      for (const int side : {0, 1}) firsts_[rank + 1][side] += firsts_[rank][side];
    }
    comm_.attempt([&] { locate(); });
    comm_.sum(counts_.data(), static_cast<Index>(counts_.size()));
    for (Index i = 0; i < size(); ++i) {
      if (listed_[i].kind != Kind::out_of_range) listed_[i].count = counts_[2 * i];
      if (sources_[1] != nullptr) listing_.details[i].numbers[0] = counts_[2 * i + 1];
    }
    merge_cells(comm_, cells_, listed_, [&](Index i) {
      return capped(counts_[2 * i + side_of(i)], workspace_.options().max_cells);
    });
    comm_.agree([&] { add_places(); });
  }

 private:
  Index size() const { return rows_.count; }

  /// The side that a violation's cells are on.
  int side_of(Index i) const {
    return sources_[1] != nullptr && listed_[i].kind == Kind::too_few ? 1 : 0;
  }

  void list() {
    counts_.resize(2 * size());
    for (Index i = 0; i < size(); ++i) {
      std::vector<std::int64_t>& key = listing_.keys.emplace_back();
      Details& details = listing_.details[i];
      std::copy_n(rows_[i + 1] - Row::numbers, Row::numbers, details.numbers.begin());
      for (int k = 0; k < format_.words; ++k) {
        details.huge_words |= static_cast<std::uint32_t>(rows_[i][Row::words + 2 * k]) << k;
        key.push_back(rows_[i][Row::words + 2 * k + 1]);
      }
      const auto kind = static_cast<Kind>(rows_[i][Row::kind]);
      const int group = kind == Kind::out_of_range ? -1 : 0;
      listed_[i] = {kind, group, group, key[0], 1, {}};
    }
  }

  /// One pass over the keys for as many listed ones as the memory holds. Except in same_as(), a key
  /// may be of two kinds, so each kind has passes of its own.
  void locate() {
    const Index fitting = greater(1, workspace_.room() / (8 * format_.width() + 16));
    for (Index first = 0, last = 0; first < size(); first = last) {
      const Kind kind = listed_[first].kind;
      while (last < size() && (listed_[last].kind == kind || sources_[1] != nullptr) &&
             last - first < fitting)
        ++last;
      for (Index i = first; i < last && kind == Kind::out_of_range; ++i) {
        if (rows_[i][Row::rank] != comm_.rank()) continue;
        counts_[2 * i] = 1;
        cells_.push_back({i, firsts_[comm_.rank()][0] + rows_[i][Row::slot]});
      }
      if (kind != Kind::out_of_range) locate(first, last);
    }
  }

  void locate(Index first, Index last) {
    Arena& arena = workspace_.arena();
    const Arena::Frame frame(arena);
    const int width = format_.width();
    const Rows wanted{arena.take<Word>((last - first) * width), last - first, width};
    for (Index i = first; i < last; ++i) {
      Word* const key = arena.host(wanted[i - first]);
      std::copy_n(listing_.keys[i].begin(), format_.words, key);
      if (format_.has_flags) key[format_.words] = listing_.details[i].huge_words;
    }
    arena.upload(wanted.words, wanted.count * width);
    const KeyIndex index{wanted, width};

    std::vector<std::vector<Index>> slots(last - first);  // Heaps of the lowest.
    const std::uint64_t most = workspace_.options().max_cells;
    std::mutex mutex;
    for (int side = 0; side < 2 && sources_[side] != nullptr; ++side) {
      index.for_each_copy(workspace_, *sources_[side], false, [&](const Word* copies, Index count) {
        const Word* copy = workspace_.on_host(copies, count * copy_words);
        const std::lock_guard<std::mutex> lock(mutex);
        for (; count > 0; --count, copy += copy_words) {
          ++counts_[2 * (first + copy[1]) + side];
          std::vector<Index>& heap = slots[copy[1]];
          if (side != side_of(first + copy[1]) || most == 0 ||
              (heap.size() == most && copy[0] > heap[0]))
            continue;
          heap.push_back(copy[0]);
          std::push_heap(heap.begin(), heap.end());
          if (heap.size() <= most) continue;
          std::pop_heap(heap.begin(), heap.end());
          heap.pop_back();
        }
      });
    }
    for (Index i = first; i < last; ++i) {
      std::sort(slots[i - first].begin(), slots[i - first].end());
      for (const Index slot : slots[i - first])
        cells_.push_back({i, firsts_[comm_.rank()][side_of(i)] + slot});
    }
  }

  void add_places() {
    for (Index i = 0; i < size(); ++i) {
      const int side = side_of(i);
      for (const Index cell : listed_[i].cells) {
        const auto above = std::partition_point(firsts_.begin(), firsts_.end(),
                                                [&](const Sizes& s) { return s[side] <= cell; });
        listed_[i].places.push_back(
            {static_cast<int>(above - firsts_.begin()) - 1, cell - above[-1][side]});
      }
    }
  }

  using Sizes = std::array<Index, 2>;

  KeyWorkspace& workspace_;
  const Comm& comm_;
  KeyFormat format_;
  const KeySource* sources_[2];
  SortedRows rows_;
  Listing& listing_;
  std::vector<Violation>& listed_;
  std::vector<Sizes> firsts_;  ///< The number of each rank's first item, on each side.
  std::vector<Index> counts_;  ///< Of each listed key, on each side.
  FoundCells cells_;
};

}  // namespace

Report build_key_report(KeyWorkspace& workspace, KeyCollector& collector, const KeySides& sides,
                        const std::shared_ptr<const Description>& description) {
  return build_report(workspace.context(), collector, description,
                      [&](const SortedRows& rows, Listing& listing) {
                        KeyReport(workspace, collector.format(), sides, rows, listing).describe();
                      });
}

}  // namespace gridcheck::detail
