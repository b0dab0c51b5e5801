#include "counting/key_collector.hpp"

#include <algorithm>

#include "counting/key_index.hpp"

namespace gridcheck::detail {

using namespace counting;

/// One thread's copy of the highest row that is kept, so that most violations take no lock.
class KeyCollector::Threshold {
 public:
  explicit Threshold(KeyCollector& collector) : collector_(collector), format_(collector.format_) {
    const std::lock_guard<std::mutex> lock(collector_.mutex_);
    refresh();
  }

  void offer(Kind kind, Index rank, Index slot, const Key& key) {
    if (is_below(static_cast<Index>(kind), slot, key)) keep(kind, rank, slot, key);
  }

  /// The first words of the keys of a kind that may still be listed, so that a tight loop can drop
  /// the others.
  WordRange candidates(Kind kind) const {
    if (static_cast<Index>(kind) > row_[Row::kind]) return WordRange{}.complement();
    if (static_cast<Index>(kind) < row_[Row::kind] || format_.has_flags) return {};
    const Word highest = row_[Row::words + 1];
    if ((format_.unsigned_words & 1U) == 0) return WordRange::between(0, INT64_MIN, highest);
    if (highest >= 0) return WordRange::between(0, 0, highest);
    return WordRange::between(0, highest + 1, -1).complement();
  }

 private:
  bool is_below(Index kind, Index slot, const Key& key) const {
    if (kind != row_[Row::kind]) return kind < row_[Row::kind];
    if (slot != row_[Row::slot]) return slot < row_[Row::slot];
    for (int k = 0; k < format_.words; ++k) {
      const Index* const word = row_ + Row::words + 2 * k;
      if (const Index huge = format_.is_huge(key, k) ? 1 : 0; huge != word[0])
        return huge < word[0];
      if (key[k] != word[1]) return key[k] < word[1];
    }
    return false;
  }

  [[gnu::noinline]] void keep(Kind kind, Index rank, Index slot, const Key& key) {
    std::vector<Index> row(Row::width(format_));
    row[Row::kind] = static_cast<Index>(kind);
    row[Row::rank] = rank;
    row[Row::slot] = slot;
    for (int k = 0; k < format_.words; ++k) {
      row[Row::words + 2 * k] = format_.is_huge(key, k) ? 1 : 0;
      row[Row::words + 2 * k + 1] = key[k];
    }
    const std::lock_guard<std::mutex> lock(collector_.mutex_);
    auto& lowest = collector_.lowest_;
    lowest.insert(std::move(row));
    if (lowest.size() > collector_.most_) lowest.erase(std::prev(lowest.end()));
    refresh();
  }

  void refresh() {
    const auto& lowest = collector_.lowest_;
    row_[Row::kind] = lowest.size() < collector_.most_ ? INT64_MAX : -1;
    if (!lowest.empty() && lowest.size() == collector_.most_)
      std::copy(lowest.rbegin()->begin(), lowest.rbegin()->end(), row_);
  }

  KeyCollector& collector_;
  const KeyFormat format_;
  Index row_[Row::words + 2 * KeyFormat::most_words];
};

Index KeyCollector::offer(Kind kind, const Criterion& which, const Word* rows, Index count) {
  const int width = format_.width();
  const Word* row = workspace_.on_host(rows, count * (width + count_words));
  Threshold threshold(*this);
  const WordRange candidates = threshold.candidates(kind);
  Index found = 0;
  const auto offer_each = [&](const auto& selects) {
    for (Index i = 0; i < count; ++i, row += width + count_words) {
      if (!selects(row[width], row[width + 1])) continue;
      ++found;
      if (candidates.has({row})) threshold.offer(kind, 0, 0, {row});
    }
  };
  if (which.is_only_bounds()) {
    offer_each([which](Index first, Index) { return which.bounds_sign(first) < 0; });
  } else {
    offer_each([which](Index first, Index second) { return which.selects(first, second); });
  }
  return found;
}

void KeyCollector::add_out_of_range(const Word* copies, Index count) {
  const int width = copy_words + format_.width();
  const Word* copy = workspace_.on_host(copies, count * width);
  Threshold threshold(*this);
  for (Index i = 0; i < count; ++i, copy += width)
    threshold.offer(Kind::out_of_range, workspace_.comm().rank(), copy[0], {copy + copy_words});
  count_ += count;
}

}  // namespace gridcheck::detail
