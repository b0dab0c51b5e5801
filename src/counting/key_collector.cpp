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

  void offer(Kind kind, Index rank, Index slot, const Key& key, const Word* numbers = nullptr) {
    if (is_below(static_cast<Index>(kind), slot, key)) keep(kind, rank, slot, key, numbers);
  }

  void count(Kind kind, Index violations) const {
    if (violations == 0) return;
    const std::lock_guard<std::mutex> lock(collector_.mutex_);
    collector_.add_violations(kind, violations);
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

  [[gnu::noinline]] void keep(Kind kind, Index rank, Index slot, const Key& key,
                              const Word* numbers) {
    Index row[Row::widest] = {static_cast<Index>(kind), rank, slot};
    if (numbers != nullptr)
      std::copy_n(numbers, Row::numbers, row + collector_.width() - Row::numbers);
    for (int k = 0; k < format_.words; ++k) {
      row[Row::words + 2 * k] = format_.is_huge(key, k) ? 1 : 0;
      row[Row::words + 2 * k + 1] = key[k];
    }
    const std::lock_guard<std::mutex> lock(collector_.mutex_);
    collector_.offer(row);
    refresh();
  }

  void refresh() {
    row_[Row::kind] = collector_.capacity() > 0 ? INT64_MAX : -1;
    if (collector_.highest() != nullptr)
      std::copy_n(collector_.highest(), collector_.width(), row_);
  }

  KeyCollector& collector_;
  const KeyFormat format_;
  Index row_[Row::widest];
};

void KeyCollector::add(Kind kind, const Criterion& which, const Word* rows, Index count,
                       bool is_counted) {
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
  } else if (which.is_only_difference()) {
    offer_each([sign = which.surplus ? 1 : -1](Index first, Index second) {
      return sign * (first - second) > 0;
    });
  } else {
    offer_each([which](Index first, Index second) { return which.selects(first, second); });
  }
  if (!is_counted) threshold.count(kind, found);
}

void KeyCollector::add_detailed(Kind kind, const Word* rows, Index count) {
  const int width = format_.width() + Row::numbers;
  const Word* row = workspace_.on_host(rows, count * width);
  Threshold threshold(*this);
  for (Index i = 0; i < count; ++i, row += width)
    threshold.offer(kind, 0, 0, {row}, row + format_.width());
  threshold.count(kind, count);
}

void KeyCollector::add_out_of_range(const Word* copies, Index count) {
  const int width = copy_words + format_.width();
  const Word* copy = workspace_.on_host(copies, count * width);
  Threshold threshold(*this);
  for (Index i = 0; i < count; ++i, copy += width)
    threshold.offer(Kind::out_of_range, workspace_.comm().rank(), copy[0], {copy + copy_words});
  threshold.count(Kind::out_of_range, count);
}

}  // namespace gridcheck::detail
