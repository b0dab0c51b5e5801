#include "checks/grid/histogram/group_histogram.hpp"

#include <numeric>

#include "checks/grid/plan/sizes.hpp"

namespace gridcheck::detail {

GroupHistogram::GroupHistogram(Workspace& workspace, const Comm& comm, int family,
                               const CellSource& cells, Collector& collector,
                               std::optional<Kind> only_lists)
    : workspace_(workspace),
      comm_(comm),
      index_(family),
      family_(workspace.grid.family(family)),
      cells_(cells),
      collector_(collector),
      only_lists_(only_lists),
      marks_(workspace.request.marks && !only_lists),
      frame_(workspace.arena),
      ids_(workspace.arena.take<Index>(workspace.plan.memory.slots)) {}

void GroupHistogram::add(Index group) {
  const Index size =
      family_.is_list() ? family_.size(group % family_.per_board()) : family_.largest;
  const Index largest = greater(largest_, size);
  const Memory& memory = workspace_.plan.memory;
  // Each row costs as much as the largest, so small lists do not share a table with a large one.
  if (count_ == memory.slots || count_ >= memory.table / row_bytes(largest, family_.values) ||
      count_ * largest / 4 > members_ + 16384)
    flush();
  workspace_.arena.host(ids_)[count_++] = group;
  largest_ = greater(largest_, size);
  members_ += size;
}

void GroupHistogram::add_all(const Region& anchors) {
  Point anchor = anchors.offset;
  for (Index left = anchors.size(); left > 0; --left, anchors.advance(anchor)) {
    for (Index k = 0; k < family_.per_anchor; ++k) {
      if (family_.exists(anchor, k))
        add(anchor[0] * family_.per_board() + family_.number(anchor, k));
    }
  }
}

Members GroupHistogram::members(const Index* ids, Index count, Index largest) const {
  // With several tiles, each run first searches for its group's.
  const Index length = run_length(workspace_.space()) * (cells_.own.tiles.size() > 1 ? 4 : 1);
  const Index runs = divide_up(lesser(largest, workspace_.plan.cells), length);
  return {workspace_.groups(index_), cells_.in_space(), ids, count, largest, greater(runs, 1)};
}

void GroupHistogram::flush() {
  if (count_ == 0) return;
  Arena& arena = workspace_.arena;
  const Arena::Frame frame(arena);
  comm_.attempt([&] { arena.upload(ids_, count_); });
  const Members chosen = members(ids_, count_, largest_);
  count_ = largest_ = members_ = 0;

  const CountTable table =
      take_table(arena, comm_, chosen, is_sparse(chosen.largest, family_.values));
  comm_.attempt([&] { add_cells(workspace_.space(), chosen, table); });
  judge(chosen, table);
}

void GroupHistogram::check_all(FunctionRef<void(const CountTable&)> add_cells) {
  Arena& arena = workspace_.arena;
  const Arena::Frame frame(arena);
  auto* const ids = arena.take<Index>(family_.per_board());
  std::iota(ids, ids + family_.per_board(), 0);
  const Members all = members(ids, family_.per_board(), family_.largest);
  const CountTable table = take_table(arena, comm_, all, false);
  comm_.attempt([&] { add_cells(table); });
  judge(all, table);
}

void GroupHistogram::judge(const Members& members, const CountTable& table) {
  Arena& arena = workspace_.arena;
  merge_counts(arena, comm_, table, marks_);
  if (comm_.rank() != 0 && !marks_) return;
  comm_.attempt([&] {
    Totals* const added = add_up(arena, table, members.groups);
    if (marks_) mark_members(workspace_.space(), members, table, added);
    const Totals* const totals = arena.download(added, table.rows);
    for (Index row = 0; row < table.rows && comm_.rank() == 0; ++row) {
      const Index id = arena.host(members.ids)[row];
      const Index group = id % family_.per_board();
      const Faults faults = family_.judge(group, totals[row]);
      if (const Index board = id / family_.per_board(); !only_lists_) {
        collector_.add_violations(Kind::too_many, faults.too_many, board);
        collector_.add_violations(Kind::too_few, faults.too_few, board);
        collector_.add_violations(Kind::wrong_sum, faults.wrong_sum ? 1 : 0, board);
      }
      const auto lists = [&](Kind kind) { return only_lists_.value_or(kind) == kind; };
      if (faults.too_many > 0 && lists(Kind::too_many)) list(Kind::too_many, table, row, group);
      if (faults.too_few > 0 && lists(Kind::too_few)) list(Kind::too_few, table, row, group);
      if (faults.wrong_sum && lists(Kind::wrong_sum))
        collector_.offer({Kind::wrong_sum, index_, group, totals[row].sum, family_.size(group)});
    }
  });
}

void GroupHistogram::list(Kind kind, const CountTable& table, Index row, Index group) {
  if (!collector_.wants({kind, index_, group, INT64_MIN})) return;
  CountTable line{1, table.width,
                  workspace_.arena.download(table.counts + row * table.width, table.width)};
  if (table.codes != nullptr)
    line.codes = workspace_.arena.download(table.codes + row * table.width, table.width);
  const auto offer = [&](Index code, Index count) {
    return collector_.offer({kind, index_, group, family_.first_value + (code - 1), count});
  };

  if (kind == Kind::too_many) {
    for (Index column = 0; column < line.width; ++column) {
      const Index count = line.counts[column];
      if (count > family_.bounds.at_most && !offer(line.code(0, column), count)) return;
    }
    return;
  }
  // A sparse row has no column for a value that is missing, so go by value.
  for (Index code = 1; code <= family_.values; ++code) {
    const Index column = line.column(0, code);
    const Index count =
        column < line.width && line.code(0, column) == code ? line.counts[column] : 0;
    if (count < family_.bounds.at_least && !offer(code, count)) return;
  }
}

}  // namespace gridcheck::detail
