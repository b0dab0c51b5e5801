#include "checks/grid/locate.hpp"

#include <algorithm>
#include <bitset>
#include <cassert>

#include "checks/grid/tiling.hpp"
#include "checks/grid/transfer.hpp"
#include "exec/for_each_where.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail {

namespace {

using Code = std::uint64_t;

/// A wrong sum names the lowest cells of its group, whatever they hold.
void name_group(const Groups& family, Index quota, Violation& violation) {
  const Point anchor = family.anchor(violation.group);
  const auto add = [&](Index size, const auto& cell_of) {
    for (Index n = 0; n < lesser(size, quota); ++n)
      violation.cells.push_back(family.cell_number(cell_of(n)));
  };
  if (family.is_list())
    return add(violation.count, [&](Index n) { return family.cell(anchor, 0, n); });
  family.for_each_part(anchor, 0, [&](const Region& part) {
    add(part.size(), [&](Index n) { return part.point(n); });
  });
  std::sort(violation.cells.begin(), violation.cells.end());
}

class Locator {
 public:
  Locator(Workspace& workspace, std::uint64_t max_cells, const std::vector<Violation>& violations,
          FoundCells& found, Index* counts)
      : workspace_(workspace),
        violations_(violations),
        found_(found),
        counts_(counts),
        max_cells_(capped(max_size, max_cells)),
        frame_(workspace.arena),
        room_(lesser(workspace.plan.memory.table / 8,
                     workspace.space().on_device() ? 1 << 20 : 4096)),
        codes_(workspace.arena.take<Code>(room_)),
        in_part_(violations.size()) {
    workspace.pieces.clear();
  }

  /// For violations of one kind in one group, whose values ascend.
  void search(Index begin, Index end) {
    const Violation& first = violations_[begin];
    const Groups& family = workspace_.grid.family(first.family);
    const Tiles own{workspace_.cells.own().on_host()};
    const bool counts =
        workspace_.plan.families[first.family].route == Route::keys && first.kind == Kind::too_many;
    if (family.is_list()) return search_list(family, {begin, end, ++parts_, counts});
    family.for_each_part(
        family.anchor(first.group), first.group % family.per_anchor, [&](const Region& cells) {
          own.for_each(cells, [&](const Tile&, const Region& part) {
            const Search wanted{begin, end, ++parts_, counts};
            const Tiling chunks(part, contiguous_shape(part.extent, room_, false), false);
            for (Index n = 0; n < chunks.size() && !is_done(wanted); ++n) {
              if (workspace_.pieces.points() + chunks[n].size() > room_) flush();
              workspace_.pieces.add(chunks[n]);
              searches_.push_back(wanted);
            }
          });
        });
  }

  /// One launch reads the chunks that have been added.
  void flush() {
    const Pieces& pieces = workspace_.pieces;
    if (pieces.size() == 0) return;
    assert(pieces.points() <= room_);
    const Space& space = workspace_.space();
    pack_codes(space, {workspace_.cells.own().in_space()}, workspace_.pieces.upload(space, false),
               sizeof(Code), codes_);
    const Code* const codes = workspace_.arena.download(codes_, pieces.points());
    for (Index i = 0; i < pieces.size(); ++i) {
      const Region& chunk = pieces[i].region;
      match(searches_[i], codes + pieces[i].end - chunk.size(), chunk.size(),
            [&](Index n) { return workspace_.grid.region().number(chunk.point(n)); });
    }
    workspace_.pieces.clear();
    searches_.clear();
  }

 private:
  /// In a part of a group, whose cells come in ascending order.
  struct Search {
    Index begin;
    Index end;
    Index part;
    bool counts;
  };

  Code code_of(const Violation& violation) const {
    return workspace_.grid.alphabet().code({violation.value});
  }
  Index quota(const Search& search, Index i) const {
    return search.counts ? max_cells_ : lesser(violations_[i].count, max_cells_);
  }
  bool is_done(const Search& search) const {
    return search.part == part_ && missing_ == 0 && !search.counts;
  }

  void search_list(const Groups& lists, const Search& wanted) {
    flush();
    const Violation& first = violations_[wanted.begin];
    const Index end = lists.offsets[first.group + 1];
    for (Index member = lists.offsets[first.group]; member < end && !is_done(wanted);
         member += room_) {
      const Index count = lesser(room_, end - member);
      pack_members(workspace_.space(), {workspace_.cells.own().in_space()},
                   workspace_.groups(first.family), member, count, codes_);
      match(wanted, workspace_.arena.download(codes_, count), count,
            [&](Index n) { return lists.members[member + n]; });
    }
  }

  void start(const Search& search) {
    part_ = search.part;
    missing_ = 0;
    filter_.reset();
    for (Index i = search.begin; i < search.end; ++i) {
      in_part_[i] = 0;
      missing_ = lesser(missing_ + quota(search, i), max_size);
      filter_[mix(0, code_of(violations_[i])) % filter_.size()] = true;
    }
  }

  template <class CellOf>
  void match(const Search& search, const Code* codes, Index count, const CellOf& cell_of) {
    if (search.part != part_) start(search);
    const auto begin = violations_.begin() + search.begin;
    const auto end = violations_.begin() + search.end;
    const auto take = [&](Index n) {
      if (!filter_[mix(0, codes[n]) % filter_.size()]) return;
      const auto at = std::partition_point(
          begin, end, [&](const Violation& v) { return code_of(v) < codes[n]; });
      if (code_of(*at) != codes[n]) return;
      const Index i = at - violations_.begin();
      if (search.counts) ++counts_[i];
      if (in_part_[i] == quota(search, i)) return;
      ++in_part_[i];
      --missing_;
      found_.push_back({i, cell_of(n)});
    };
    const FunctionRef<void(Index)> visit = take;
    vectorized([=, lowest = code_of(*begin), highest = code_of(end[-1])](auto) {
      for_each_where(
          count, [=](Index n) { return codes[n] - lowest <= highest - lowest; }, visit);
    });
  }

  Workspace& workspace_;
  const std::vector<Violation>& violations_;
  FoundCells& found_;
  Index* counts_;
  Index max_cells_;
  Arena::Frame frame_;
  Index room_;
  Code* codes_;
  std::vector<Search> searches_;  ///< One for each of the workspace's pieces.
  Index parts_ = 0;

  // Of the part that is being matched.
  Index part_ = 0;
  std::vector<Index> in_part_;
  Index missing_ = 0;
  std::bitset<4096> filter_;
};

}  // namespace

void locate_cells(Workspace& workspace, std::uint64_t max_cells, std::vector<Violation>& violations,
                  FoundCells& found, Index* counts) {
  Locator locator(workspace, max_cells, violations, found, counts);
  const auto count = static_cast<Index>(violations.size());
  for (Index begin = 0, end = 0; begin < count; begin = end) {
    Violation& first = violations[begin];
    Index cells = 0;
    for (end = begin;
         end < count && violations[end].kind == first.kind &&
         violations[end].family == first.family && violations[end].group == first.group;
         ++end)
      cells = greater(cells, violations[end].count);
    if (first.kind == Kind::wrong_sum) {
      name_group(workspace.grid.family(first.family), capped(cells, max_cells), first);
    } else if (first.family >= 0 && cells > 0) {
      locator.search(begin, end);
    }
  }
  locator.flush();
  std::sort(found.begin(), found.end());
}

}  // namespace gridcheck::detail
