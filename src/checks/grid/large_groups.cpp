#include "checks/grid/large_groups.hpp"

#include <algorithm>

#include "checks/grid/tiling.hpp"
#include "counting/selection.hpp"

namespace gridcheck::detail {

using namespace counting;

namespace {

/// Selects every key, with its exact counts.
constexpr Criterion every_key{0, INT64_MAX, false, true, false, true};

}  // namespace

class LargeGroups::Check {
 public:
  Check(LargeGroups& owner, Workspace& workspace, int family, Collector& collector)
      : owner_(owner),
        comm_(owner.comm_),
        workspace_(workspace),
        index_(family),
        family_(workspace.grid.family(family)),
        collector_(collector) {
    comm_.attempt([&] {
      workspace.pieces.clear();
      const std::vector<MaskedTile>& tiles = workspace.cells.own().tiles;
      for (std::size_t i = 0; i < tiles.size(); ++i)
        workspace.pieces.add(tiles[i].region, static_cast<int>(i));
      const PieceList pieces =
          workspace.pieces.upload(workspace.space(), workspace.request.column_major);
      cells_.reader.items =
          family_.is_list() ? family_.offsets[family_.per_board()] : pieces.points;
      cells_.reader.pieces = pieces;
    });
    cells_.reader.family = workspace.groups(family);
    cells_.reader.tiles = {workspace.cells.own().in_space()};
    width_ = cells_.reader.width();
  }

  void run() {
    const Criterion too_many{0, family_.bounds.at_most};
    const auto add_repeats = [&](const Word* rows, Index count) { add(rows, count, false); };
    if (family_.bounds.at_least == 0 && family_.sums == nullptr)
      return select(cells_, too_many, add_repeats);

    add_up_groups();
    if (workspace_.request.marks) select(cells_, too_many, no_rows);
    const auto [too_few, wrong_sums] = judge_groups();
    if (too_few > 0 && collector_.capacity() > 0) list_too_few();
    if (!workspace_.request.marks || too_few + wrong_sums == 0) return;
    SourceOf<CellKeys> lacking = cells_;
    comm_.agree([&, has_wrong_sums = wrong_sums > 0] {
      lacking.reader.states = owner_.state_copy_.of(workspace_.space(), owner_.states_);
      if (has_wrong_sums) mark_wrong_sums(workspace_.space(), cells_.reader, lacking.reader.states);
    });
    if (too_few > 0) select(lacking, {family_.bounds.at_least}, no_rows);
  }

 private:
  /// Hands over the keys that meet the criterion, and marks their cells.
  void select(const SourceOf<CellKeys>& cells, const Criterion& criterion, Sink selected) {
    const Query query{width_, &cells, nullptr, criterion};
    if (!workspace_.request.marks)
      return static_cast<void>(owner_.exchange_.count(query, selected));
    const auto mark = [&](const Word* copies, Index count) {
      mark_copied_cells(workspace_.space(), cells.reader, copies, count);
    };
    select_with_copies(owner_.exchange_, query, selected, {{mark}});
  }

  /// Calls `visit(group, code, counts)` under the lock.
  template <class Visit>
  void for_each_row(const Word* rows, Index count, const Visit& visit) {
    const Word* row = owner_.keys_.on_host(rows, count * (width_ + count_words));
    const std::lock_guard<std::mutex> lock(mutex_);
    for (Index i = 0; i < count; ++i, row += width_ + count_words)
      visit(width_ == 2 ? row[0] : 0, row[width_ - 1], row + width_);
  }

  void offer(Kind kind, Index group, Index code, Index count) {
    std::pair<Index, Index>& refused = refused_[kind == Kind::too_many ? 0 : 1];
    if (std::pair(group, code) < refused &&
        !collector_.offer({kind, index_, group, family_.first_value + (code - 1), count}))
      refused = {group, code};
  }

  void add(const Word* rows, Index count, bool adds_up) {
    for_each_row(rows, count, [&](Index group, Index code, const Word* counts) {
      if (adds_up) owner_.totals_[group].filled += counts[0];
      if (code > family_.values) return;
      if (counts[0] > family_.bounds.at_most) {
        collector_.add_violations(Kind::too_many, 1);
        offer(Kind::too_many, group, code, counts[0]);
      }
      if (!adds_up) return;
      Totals& totals = owner_.totals_[group];
      totals.enough += counts[0] >= family_.bounds.at_least ? 1 : 0;
      if (family_.sums != nullptr) totals.sum += counts[0] * (family_.first_value + (code - 1));
    });
  }

  void add_up_groups() {
    comm_.agree([&] {
      owner_.totals_.assign(family_.per_board(), {});
      owner_.states_.assign(family_.per_board(), 0);
    });
    SourceOf<CellKeys> filled = cells_;
    filled.reader.with_strays = true;
    owner_.exchange_.count({width_, &filled, nullptr, every_key},
                           [&](const Word* rows, Index count) { add(rows, count, true); });
    comm_.sum(reinterpret_cast<Index*>(owner_.totals_.data()),
              family_.per_board() * Index{sizeof(Totals) / sizeof(Index)});
  }

  /// Returns the same on all ranks.
  std::pair<Index, Index> judge_groups() {
    Index too_few = 0;
    Index wrong_sums = 0;
    for (Index group = 0; group < family_.per_board(); ++group) {
      const Faults faults = family_.judge(group, owner_.totals_[group]);
      too_few += faults.too_few;
      wrong_sums += faults.wrong_sum ? 1 : 0;
      owner_.states_[group] = (faults.too_few > 0 ? CellKeys::has_too_few : 0) |
                              (faults.wrong_sum ? CellKeys::has_wrong_sum : 0);
      if (!faults.wrong_sum || comm_.rank() != 0) continue;
      comm_.attempt([&] {
        collector_.offer(
            {Kind::wrong_sum, index_, group, owner_.totals_[group].sum, family_.size(group)});
      });
    }
    if (comm_.rank() == 0) collector_.add_violations(Kind::too_few, too_few);
    if (comm_.rank() == 0) collector_.add_violations(Kind::wrong_sum, wrong_sums);
    return {too_few, wrong_sums};
  }

  /// A group's lowest rare values are among a few more than its frequent ones, however many there
  /// are.
  void list_too_few() {
    SourceOf<CellKeys> range;
    comm_.agree([&] {
      owner_.range_.clear();
      Index left = capped(max_size, collector_.capacity());
      for (Index group = 0; group < family_.per_board() && left > 0; ++group) {
        const Totals& totals = owner_.totals_[group];
        const Index listed = lesser(left, family_.judge(group, totals).too_few);
        const Region keys{{{0, 0, 0, group, 1}}, {{1, 1, 1, 1, totals.enough + listed}}};
        if (listed > 0) owner_.range_.add(slab(keys, axes - 1, comm_.size(), comm_.rank()));
        left -= listed;
      }
      range.reader = {cells_.reader.family,
                      {},
                      owner_.range_.upload(workspace_.space(), false),
                      owner_.range_.points()};
      range.reader.is_range = true;
    });
    owner_.exchange_.count(
        {width_, &range, &cells_, every_key}, [&](const Word* rows, Index count) {
          for_each_row(rows, count, [&](Index group, Index code, const Word* counts) {
            if (counts[0] > 0 && counts[1] < family_.bounds.at_least)
              offer(Kind::too_few, group, code, counts[1]);
          });
        });
  }

  LargeGroups& owner_;
  const Comm& comm_;
  Workspace& workspace_;
  int index_;
  const Groups& family_;  ///< On the host.
  Collector& collector_;
  SourceOf<CellKeys> cells_;
  int width_;
  std::mutex mutex_;
  std::pair<Index, Index> refused_[2] = {{INT64_MAX, 0}, {INT64_MAX, 0}};
};

LargeGroups::LargeGroups(const Context& context)
    : comm_(context.comm()), keys_(context, 2), exchange_(keys_) {}

Index LargeGroups::bytes_for(Index cells, Index taken) const {
  return Arena::cost(keys_.space(), keys_.bytes_for(cells, taken));
}

void LargeGroups::check(Workspace& workspace, int family, Collector& collector) {
  if (workspace.grid.family(family).per_board() > 0)
    Check(*this, workspace, family, collector).run();
}

}  // namespace gridcheck::detail
