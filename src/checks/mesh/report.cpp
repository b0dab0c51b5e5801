#include "checks/mesh/report.hpp"

#include <algorithm>
#include <cstring>

#include "driver/report_builder.hpp"

namespace gridcheck::detail::mesh {

FaultList::FaultList(Work& work)
    : work_(work),
      key_words_(lesser(work.question.longest, most_key_words)),
      collector_(work.context.options.max_violations,
                 static_cast<int>(1 + key_words_ + tail_words)) {}

const Index* FaultList::row_of(Fault& fault) {
  const Index size = fault.length - Fault::words;
  Index* const tail = row_ + 1 + key_words_;
  row_[0] = fault.kind;
  std::fill(std::copy_n(fault.key(), lesser(size, key_words_), row_ + 1), tail + tail_words,
            INT64_MIN);
  tail[key_size] = size;
  for (Index k = key_words_; k < size; ++k)
    tail[digest] = static_cast<Index>(mix(tail[digest], fault.key()[k]));
  std::copy_n(fault.ties, 2, tail + ties);
  if (fault.kind == static_cast<Word>(Kind::nonconforming))
    std::memcpy(tail + partner, &fault.member.site, sizeof(Site));
  return row_;
}

Wanted FaultList::wanted() const {
  if (const Index* const highest = collector_.highest()) return {highest[0], highest[1], true};
  return {collector_.capacity() > 0 ? INT64_MAX : -1, INT64_MAX, true};
}

void FaultList::offer(const Hit* hits, Index count) {
  if (!work_.reports(Kind::nonconforming)) return;
  for_each_hit(
      work_, hits, count, [&] { return wanted(); },
      [&](Fault& fault) { collector_.offer(row_of(fault)); });
}

/// Finds the members of the listed violations on all ranks.
class FaultList::Locator {
 public:
  Locator(FaultList& list, const SortedRows& rows, Listing& listing)
      : list_(list), work_(list.work_), comm_(work_.comm), rows_(rows), listing_(listing) {}

  void run() {
    comm_.agree([&] {
      firsts_.resize(comm_.size() + 1);
      counts_.resize(rows_.count);
      find_own();
    });
    comm_.gather(Sizes{work_.given.elements, work_.given.boundary, work_.part.nodes},
                 firsts_.data() + 1);
    for (int rank = 0; rank < comm_.size(); ++rank) {
      for (const int k : {0, 1, 2}) firsts_[rank + 1][k] += firsts_[rank][k];
    }
    comm_.sum(counts_.data(), rows_.count);
    Index missing = 0;
    comm_.agree([&] {
      for (Index i = 0; i < rows_.count; ++i) missing += describe(i);
    });
    merge_sorted(
        comm_, {members_.data(), static_cast<Index>(members_.size()) / width, width}, missing,
        [&](const Index* row) {
          return static_cast<Index>(listing_.violations[row[0]].cells.size()) < quota(row[0]);
        },
        [&](const Index* row) { add_member(row[0], row + 1); });
  }

 private:
  using Sizes = std::array<Index, 3>;
  static constexpr int width = 1 + Member::words;

  Index quota(Index i) const { return capped(counts_[i], work_.context.options.max_cells); }

  /// -1 if it is not listed.
  Index violation_of(Fault& fault) {
    const Index* const row = list_.row_of(fault);
    const Index compared = rows_.width - Site::words;
    Index low = 0;
    for (Index high = rows_.count; low < high;) {
      const Index* const middle = rows_[(low + high) / 2];
      const bool is_below =
          std::lexicographical_compare(middle, middle + compared, row, row + compared);
      (is_below ? low : high) = (low + high) / 2 + (is_below ? 1 : 0);
    }
    return low < rows_.count && std::equal(row, row + compared, rows_[low]) ? low : -1;
  }

  void find_own() {
    std::vector<Collector> lowest(rows_.count, Collector(work_.context.options.max_cells, width));
    Wanted wanted{rows_[rows_.count - 1][0], rows_[rows_.count - 1][1]};
    for (Index i = 0; i < rows_.count; ++i) wanted.kinds |= bit_of(static_cast<Kind>(rows_[i][0]));
    for_each_fault(
        work_, [&] { return wanted; },
        [&](Fault& fault) {
          Index row[width] = {violation_of(fault)};
          if (row[0] < 0) return;
          std::memcpy(row + 1, &fault.member, sizeof fault.member);
          ++counts_[row[0]];
          lowest[row[0]].offer(row);
        });
    for (Collector& some : lowest) {
      const std::vector<Index> sorted = some.sorted_rows();
      members_.insert(members_.end(), sorted.begin(), sorted.end());
    }
  }

  /// All but the members, for which it makes room. Returns how many those are.
  Index describe(Index i) {
    const Index* const tail = rows_[i] + 1 + list_.key_words_;
    std::vector<std::int64_t>& key = listing_.keys.emplace_back(
        rows_[i] + 1, rows_[i] + 1 + lesser(tail[key_size], list_.key_words_));
    for (std::int64_t& word : key) word ^= work_.part.order;
    Violation& violation =
        listing_.violations[i] = {static_cast<Kind>(rows_[i][0]), 0, 0, key[0], counts_[i], {}};
    violation.cells.reserve(quota(i));
    violation.places.reserve(quota(i));
    Details& details = listing_.details[i];
    details.huge_words = work_.part.order != 0 ? UINT32_MAX : 0;
    std::copy_n(tail + partner, Site::words, details.numbers.begin());
    details.places.reserve(quota(i) * Member::words);
    return quota(i);
  }

  void add_member(Index i, const Index* words) {
    Violation& violation = listing_.violations[i];
    const Site site{words[0], words[1], words[2]};
    const int side = concerns_nodes(violation.kind) ? 2 : site.is(Site::is_boundary) ? 1 : 0;
    violation.cells.push_back(site.is(Site::has_id) ? site.id
                                                    : firsts_[site.rank()][side] + site.slot());
    violation.places.push_back({site.rank(), site.slot()});
    if (site.id < 0) listing_.details[i].unsigned_cells = site.is(Site::has_unsigned_id);
    listing_.details[i].places.insert(listing_.details[i].places.end(), words,
                                      words + Member::words);
  }

  FaultList& list_;
  Work& work_;
  const Comm& comm_;
  SortedRows rows_;
  Listing& listing_;
  std::vector<Sizes>
      firsts_;  ///< The number of each rank's first element, boundary element and row.
  std::vector<Index> counts_;
  std::vector<Index> members_;
};

Report FaultList::finish(const std::shared_ptr<const Description>& description) {
  work_.comm.attempt([&] {
    for_each_fault(
        work_, [&] { return wanted(); }, [&](Fault& fault) { collector_.offer(row_of(fault)); });
  });
  std::int64_t* statistic = std::copy_n(work_.totals.numbers.data(), Totals::statistics,
                                        collector_.counts.statistics.data());
  for (int k = first_kind; k < kind_count; ++k) {
    const auto kind = static_cast<Kind>(k);
    (work_.reports(kind) ? collector_.counts.kinds[k] : *statistic++) = work_.totals[kind];
  }
  return build_report(
      work_.context, collector_, description,
      [&](const SortedRows& rows, Listing& listing) { Locator(*this, rows, listing).run(); });
}

}  // namespace gridcheck::detail::mesh
