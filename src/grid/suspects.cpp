#include "grid/suspects.hpp"

#include <limits>

#include "grid/plan/sizes.hpp"

namespace gridcheck::detail {

Suspects::Suspects(Workspace& workspace, const Comm& comm, int family, const Tile& tile,
                   const Region& cells, ViolationCollector& collector)
    : workspace_(workspace),
      comm_(comm),
      index_(family),
      family_(workspace.grid.family(family)),
      alphabet_(workspace.grid.alphabet()),
      tile_(tile),
      cells_(cells),
      collector_(collector),
      frame_(workspace.arena),
      capacity_(lesser(workspace.plan.memory.slots,
                       workspace.plan.memory.table / row_bytes(family_, alphabet_.size))),
      ids_(workspace.arena.take<Index>(capacity_)) {}

void Suspects::add(const Point& group) {
  workspace_.arena.host(ids_)[count_] = Region{{}, family_.lattice}.number(group);
  if (++count_ == capacity_) flush();
}

void Suspects::add_all(const Region& groups) {
  Point group = groups.offset;
  for (Index left = groups.size(); left > 0; --left, groups.advance(group)) add(group);
}

void Suspects::add_uncleared(const Region& groups, const Index* excess) {
  for (Index i = 0, size = groups.size(); i < size; ++i) {
    if (excess[i] != 0) add(groups.point(i));
  }
}

void Suspects::flush() {
  if (count_ == 0) return;
  Arena& arena = workspace_.arena;
  const Arena::Frame frame(arena);
  comm_.attempt([&] { arena.upload(ids_, count_); });
  const Members members{workspace_.groups(index_), ids_, count_, cells_};
  count_ = 0;

  const CountTable table = count(arena, comm_, members, tile_, is_sparse(family_, alphabet_.size));
  if (comm_.rank() != 0) return;
  comm_.attempt([&] {
    Verdict* judged = judge(arena, table, family_.bounds, alphabet_, !family_.sums.empty());
    const Verdict* verdicts = arena.download(judged, table.rows);
    const Index* blanks = arena.download(table.blanks, table.rows);
    for (Index row = 0; row < table.rows; ++row) enter(table, row, verdicts[row], blanks[row] > 0);
  });
}

void Suspects::enter(const CountTable& table, Index row, const Verdict& verdict, bool has_blank) {
  const Index id = workspace_.arena.host(ids_)[row];
  const Index group = id % family_.count();
  const bool bounded_below = family_.bounds.at_least > 0 && !has_blank;
  const Index too_few = bounded_below ? alphabet_.size - verdict.enough : 0;
  const bool wrong_sum = !family_.sums.empty() && !has_blank && verdict.sum != family_.sums[group];

  collector_.add_violations(id / family_.count(), verdict.too_many + too_few + (wrong_sum ? 1 : 0));
  if (verdict.too_many > 0) list_counts(Kind::too_many, table, row, group);
  if (too_few > 0) list_counts(Kind::too_few, table, row, group);
  if (wrong_sum)
    collector_.offer({Kind::wrong_sum, index_, group, verdict.sum, family_.size(group)});
}

void Suspects::list_counts(Kind kind, const CountTable& table, Index row, Index group) {
  if (!collector_.wants({kind, index_, group, std::numeric_limits<Index>::min(), 0})) return;
  CountTable line{1, table.width,
                  workspace_.arena.download(table.counts + row * table.width, table.width)};
  if (table.codes != nullptr) {
    line.codes = workspace_.arena.download(table.codes + row * table.width, table.width);
  }
  const auto offer = [&](Index code, Index count) {
    return collector_.offer({kind, index_, group, alphabet_.value(code), count});
  };

  if (kind == Kind::too_many) {
    for (Index column = 0; column < line.width; ++column) {
      const Index count = line.counts[column];
      if (count > family_.bounds.at_most && !offer(line.code(0, column), count)) return;
    }
    return;
  }
  // A sparse row has no column for a value that is missing, so go by value.
  for (Index code = 1; code <= alphabet_.size; ++code) {
    const Index column = line.column(0, code);
    const Index count =
        column < line.width && line.code(0, column) == code ? line.counts[column] : 0;
    if (count < family_.bounds.at_least && !offer(code, count)) return;
  }
}

}  // namespace gridcheck::detail
