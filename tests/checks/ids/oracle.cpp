#include "checks/ids/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace oracle {

using gridcheck::Kind;

namespace {

using Cells = std::vector<std::int64_t>;

std::optional<Key> key_of(const Keys& keys, std::int64_t cell) {
  Key key = keys.all[cell];
  std::size_t ignored = 0;
  for (Number& word : key) {
    if (std::count(keys.ignored.begin(), keys.ignored.end(), word) == 0) continue;
    word = keys.padding;
    ++ignored;
  }
  if (keys.unordered ? ignored == key.size() : ignored > 0) return {};
  if (keys.unordered) std::sort(key.begin(), key.end());
  return key;
}

/// Takes violations in the order of a report.
class Listing {
 public:
  Listing(const Keys& first, const Keys* second, const Options& options)
      : sides_{&first, second}, options_(options) {
    verdict.marks[0].resize(first.all.size());
    if (second != nullptr) verdict.marks[1].resize(second->all.size());
  }

  /// Where each key is, less those that are out of range, which it lists.
  template <class IsInRange>
  std::map<Key, Cells> cells_by_key(int side, const IsInRange& is_in_range) {
    std::map<Key, Cells> found;
    for (std::int64_t cell = 0; cell < sides_[side]->firsts.back(); ++cell) {
      const std::optional<Key> key = key_of(*sides_[side], cell);
      if (key && is_in_range(*key)) found[*key].push_back(cell);
      if (key && !is_in_range(*key)) add(Kind::out_of_range, *key, {cell});
    }
    return found;
  }
  std::map<Key, Cells> cells_by_key(int side) {
    return cells_by_key(side, [](const Key&) { return true; });
  }

  void mark(int side, const Cells& cells) {
    for (const std::int64_t cell : cells) verdict.marks[side][cell] = 1;
  }

  void add(Kind kind, const Key& key, const Cells& cells) {
    add(kind, key, cells.size(), 0, cells);
  }

  void add(Kind kind, const Key& key, std::size_t count, int side, const Cells& cells) {
    mark(side, cells);
    ++verdict.report.violation_count;
    ++verdict.report.kinds[kind];
    if (verdict.keys.size() == options_.max_violations) return;
    verdict.keys.emplace_back(key.begin(), key.end());
    const int group = kind == Kind::out_of_range ? -1 : 0;
    gridcheck::Violation violation{
        kind, group, group, verdict.keys.back()[0], static_cast<std::int64_t>(count), {}};
    const Cells& firsts = sides_[side]->firsts;
    for (std::size_t i = 0; i < cells.size() && i < options_.max_cells; ++i) {
      int rank = 0;
      while (firsts[rank + 1] <= cells[i]) ++rank;
      violation.cells.push_back(cells[i]);
      violation.places.push_back({rank, cells[i] - firsts[rank]});
    }
    verdict.report.violations.push_back(violation);
  }

  Verdict verdict;

 private:
  const Keys* sides_[2];
  const Options& options_;
};

std::int64_t size(const Cells& cells) { return static_cast<std::int64_t>(cells.size()); }

void add_all_keys(Key key, int words, const Range& range, bool unordered,
                  std::map<Key, Cells>& found) {
  if (static_cast<int>(key.size()) == words) {
    found[key];
    return;
  }
  key.push_back(unordered && !key.empty() ? key.back() : range->first);
  for (; key.back() <= range->second; ++key.back())
    add_all_keys(key, words, range, unordered, found);
}

bool differ(long double a, long double b, double tolerance) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) != std::isnan(b);
  return a != b && std::abs(a - b) > tolerance;
}

std::string text(const std::vector<std::vector<std::int64_t>>& keys) {
  std::string all;
  for (const auto& key : keys) {
    for (const std::int64_t word : key) all += std::to_string(word) + ' ';
    all += '\n';
  }
  return all;
}

}  // namespace

Verdict bounds(const Keys& ids, int words, std::int64_t at_least, std::int64_t at_most,
               const Range& range, const Options& options) {
  Listing listing(ids, nullptr, options);
  auto found = listing.cells_by_key(0, [&](const Key& key) {
    const auto [lowest, highest] = std::minmax_element(key.begin(), key.end());
    return !range || (*lowest >= range->first && *highest <= range->second);
  });
  if (range) add_all_keys({}, words, range, ids.unordered, found);
  for (const auto& [key, cells] : found) {
    if (size(cells) > at_most) listing.add(Kind::too_many, key, cells);
  }
  for (const auto& [key, cells] : found) {
    if (cells.empty() || size(cells) < at_least) listing.add(Kind::too_few, key, cells);
  }
  return listing.verdict;
}

Verdict within(const Keys& ids, const Keys& owned, const Options& options) {
  Listing listing(ids, &owned, options);
  const auto known = listing.cells_by_key(1);
  listing.cells_by_key(0, [&](const Key& key) { return known.count(key) > 0; });
  return listing.verdict;
}

Verdict same_as(const Keys& after, const Keys& before, const Options& options) {
  Listing listing(after, &before, options);
  auto now = listing.cells_by_key(0);
  auto then = listing.cells_by_key(1);
  for (const auto& [key, cells] : now) {
    if (cells.size() <= then[key].size()) continue;
    listing.add(Kind::too_many, key, cells);
    listing.mark(1, then[key]);
  }
  for (const auto& [key, cells] : then) {
    if (cells.size() <= now[key].size()) continue;
    listing.add(Kind::too_few, key, now[key].size(), 1, cells);
    listing.mark(0, now[key]);
  }
  return listing.verdict;
}

Verdict agreeing_on(const Keys& ids, const Field& field, double tolerance, const Options& options) {
  Listing listing(ids, nullptr, options);
  for (const auto& [key, cells] : listing.cells_by_key(0)) {
    std::vector<long double> values;
    bool differs = false;
    for (std::size_t k = 0; k < field[cells[0]].size(); ++k, values.clear()) {
      for (const std::int64_t cell : cells) {
        const long double value = field[cell][k];
        const auto is_same = [&](long double other) { return !differ(value, other, 0); };
        if (std::any_of(values.begin(), values.end(), is_same)) continue;
        for (const long double other : values) differs = differs || differ(value, other, tolerance);
        values.push_back(value);
      }
    }
    if (differs) listing.add(Kind::mismatch, key, cells);
  }
  return listing.verdict;
}

Verdict graph(const Keys& entries, const Numbers& vertices, bool allows_loops,
              const Options& options) {
  Listing listing(entries, nullptr, options);
  const std::set<Number> owned(vertices.begin(), vertices.end());
  const auto stored = listing.cells_by_key(0, [&](const Key& key) {
    return owned.count(key[1]) > 0 && (allows_loops || key[0] != key[1]);
  });
  for (const auto& [key, cells] : stored) {
    if (cells.size() > 1) listing.add(Kind::too_many, key, cells);
  }
  for (const auto& [key, cells] : stored) {
    if (stored.count({key[1], key[0]}) == 0) listing.add(Kind::too_few, key, cells);
  }
  return listing.verdict;
}

std::string text(const Verdict& verdict) { return text(verdict.report) + text(verdict.keys); }

std::string text_with_keys(const gridcheck::Report& report) {
  return text(report) + text(report.keys());
}

}  // namespace oracle
