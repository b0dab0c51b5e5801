// Tiny groups and stencils on a device: a thread keeps a group's codes in registers, and compares
// each with those before it.
#include "checks/grid/device/kernels.hpp"
#include "checks/grid/histogram/group_histogram.hpp"
#include "checks/grid/histogram/lowest.hpp"
#include "exec/team.hpp"

namespace gridcheck::detail::device {

namespace {

/// For groups of up to `Most` cells.
template <int Most, class Code>
struct CompareCells {
  Groups family;
  Tiles tiles;
  PieceList anchors;
  bool marks;
  Index* totals;  ///< The violations of three kinds, and whether a group holds anything but values.
  Lowest lowest;

  KOKKOS_FUNCTION void operator()(Index begin, Index end) const {
    Index violations[3] = {};
    bool has_other = false;
    const MaskedTile* tile = nullptr;
    anchors.for_each_line(begin, end, [&](const Piece& piece, const Line& line) {
      if (piece.tile >= 0) tile = tiles.own.tiles + piece.tile;
      Point anchor = line.first;
      for (Index i = 0; i < line.length; ++i, anchor = anchor + line.step) {
        for (Index k = 0; k < family.per_anchor; ++k) {
          if (!family.exists(anchor, k)) continue;
          const Faults faults = check(anchor, k, tile, has_other);
          violations[0] += faults.too_many;
          violations[1] += faults.too_few;
          violations[2] += faults.wrong_sum ? 1 : 0;
        }
      }
    });
    if (lowest.buckets > 0) return;
    GRIDCHECK_UNROLL
    for (int kind = 0; kind < 3; ++kind) {
      if (violations[kind] > 0) add_to_total(totals + kind, violations[kind]);
    }
    if (has_other) totals[3] = 1;
  }

  KOKKOS_FUNCTION Code code_at(const Point& cell, const MaskedTile*& likely) const {
    const MaskedTile* const tile = tiles.find(cell, likely);
    if (tile == nullptr) return Alphabet::blank_code;
    likely = tile;
    return static_cast<Code>(tile->code(cell));
  }

  KOKKOS_FUNCTION static int copies_among(const Code (&codes)[Most], Code code) {
    int copies = 0;
    GRIDCHECK_UNROLL
    for (int i = 0; i < Most; ++i) copies += codes[i] == code ? 1 : 0;
    return copies;
  }

  KOKKOS_FUNCTION Faults check(const Point& anchor, Index k, const MaskedTile*& tile,
                               bool& has_other) const {
    const Index group = family.number(anchor, k);
    const Index size = family.size(group);
    const auto is_value = [&](Code code) { return code - 1 < static_cast<Code>(family.values); };
    Code codes[Most] = {};  // They shift along, since an index would put them on the stack.
    Totals counted;
    for (Index n = 0; n < size; ++n) {
      const Code code = code_at(family.cell(anchor, k, n), tile);
      const int before = is_value(code) ? copies_among(codes, code) : -1;
      has_other = has_other || before < 0;
      counted.too_many += before == family.bounds.at_most ? 1 : 0;
      counted.enough += before + 1 == greater(family.bounds.at_least, 1) ? 1 : 0;
      counted.filled += code != Alphabet::blank_code ? 1 : 0;
      if (before >= 0 && family.sums != nullptr)
        counted.sum += family.first_value + static_cast<Index>(code - 1);
      GRIDCHECK_UNROLL
      for (int i = Most - 1; i > 0; --i) codes[i] = codes[i - 1];
      codes[0] = code;
    }
    const Faults faults = family.judge(group, counted);
    if (faults.total() == 0) return faults;
    for (int kind = 0; kind < 3 && lowest.buckets > 0; ++kind) {
      if (kind == 0 ? faults.too_many > 0 : (kind == 1 ? faults.too_few > 0 : faults.wrong_sum))
        lowest.offer(static_cast<Kind>(static_cast<int>(Kind::too_many) + kind), group);
    }
    for (Index n = 0; n < size && marks && lowest.buckets == 0; ++n) {
      const Point cell = family.cell(anchor, k, n);
      const Code code = code_at(cell, tile);
      if (family.is_involved(faults, is_value(code), copies_among(codes, code))) tile->mark(cell);
    }
    return faults;
  }
};

template <int Most, class Code>
void launch(const Workspace& workspace, const Groups& family, const Tiles& tiles,
            const PieceList& anchors, Index* totals, const Lowest& lowest) {
  static const std::string label = "gridcheck::device::compare";
  for_runs(
      workspace.space(), label, 0, anchors.points,
      CompareCells<Most, Code>{family, tiles, anchors, workspace.request.marks, totals, lowest});
}

}  // namespace

bool compare_cells(Workspace& workspace, int family, const CellSource& cells, Regions groups,
                   Collector& collector) {
  const Groups& on_device = workspace.groups(family);
  workspace.pieces.clear();
  for (const Region& anchors : groups) {
    // It spares most threads the search for their first tile.
    const Point corner =
        on_device.form == Form::boxes ? cells_of(anchors, on_device.shape).offset : anchors.offset;
    workspace.pieces.add(anchors, cells.own.on_host().tree.find(corner));
  }
  const PieceList anchors =
      workspace.pieces.upload(workspace.space(), workspace.request.column_major);
  const Arena::Frame frame(workspace.arena);
  auto* const totals = workspace.arena.take_zeros<Index>(4);
  const auto run = [&](const Lowest& lowest) {
    auto kernel = on_device.largest <= 2 ? launch<2, std::uint32_t> : launch<16, std::uint32_t>;
    if (code_bytes(on_device.values) == 8) kernel = launch<16, std::uint64_t>;
    kernel(workspace, on_device, cells.in_space(), anchors, totals, lowest);
  };
  run({});
  const Index* const found = workspace.arena.download(totals, 4);
  collector.add_violations(Kind::too_many, found[0]);
  collector.add_violations(Kind::too_few, found[1]);
  collector.add_violations(Kind::wrong_sum, found[2]);
  if (found[0] + found[1] + found[2] == 0) return found[3] == 0;

  const Comm alone;
  list_lowest(workspace.arena, workspace.plan.memory.slots, collector, family, run,
              [&](Index* keys, Index count) {
                for (const Kind kind : {Kind::too_many, Kind::too_few, Kind::wrong_sum}) {
                  GroupHistogram histogram(workspace, alone, family, cells, collector, kind);
                  for (const Index* key = workspace.arena.host(keys);
                       key < workspace.arena.host(keys) + count; ++key) {
                    if (Lowest::kind_of(*key) == kind) histogram.add(*key % Lowest::places);
                  }
                  histogram.flush();
                }
              });
  return found[3] == 0;
}

}  // namespace gridcheck::detail::device
