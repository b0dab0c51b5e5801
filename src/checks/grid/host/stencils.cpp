// Neighbours and windows. A block of cells is decoded together with its halo, from whichever tiles
// hold that. Each member of the stencil then lies at a fixed distance from its anchor.
#include <algorithm>
#include <cassert>
#include <cstring>

#include "checks/grid/host/box_sums.hpp"
#include "checks/grid/host/worker.hpp"

namespace gridcheck::detail::host {

namespace {

template <class Code>
class StencilChecker : public Worker<Code> {
  using Base = Worker<Code>;
  using Base::codes_, Base::counter_, Base::family_, Base::found_, Base::places_, Base::spare_,
      Base::team_, Base::third_, Base::tiles_;
  using typename Base::Take;

 public:
  using Base::Base;

  void check(const Region& anchors) {
    found_.turn_to(anchors.offset[0]);
    anchors_ = anchors;
    const Region reach = family_.reach(anchors);
    const bool is_scattered = family_.is_scattered(anchors) || reach.size() > this->sizes_.block;
    cells_ = is_scattered ? anchors : reach;
    assert(cells_.size() <= this->sizes_.block);
    stride_ = dense_strides(cells_.extent, team_.column_major);
    first_ = dot(anchors.offset - cells_.offset, stride_);
    lanes_ = dot(anchors.extent - unit_extent, stride_) + 1;
    read(cells_, codes_);
    if (family_.form == Form::windows) return check_windows();

    find_live_lanes();
    note_anchors();
    for (Index k = 0; k < family_.per_anchor; ++k) {
      if (is_scattered) read(anchors + family_.steps[k], spare_);
      check_pairs(k, is_scattered ? spare_ : codes_ + first_ + dot(family_.steps[k], stride_));
    }
  }

 private:
  /// A cell lies in many windows, so the marks for repeats are first collected beside the codes.
  void check_windows() {
    this->note(codes_, cells_.size());
    marks_ = found_.marks() ? reinterpret_cast<std::uint8_t*>(spare_) : nullptr;
    if (marks_ != nullptr) std::fill_n(marks_, cells_.size(), 0);
    const WindowKernel kernel = this->sizes_.windows;
    if (kernel == WindowKernel::comparing) compare_windows();
    if (kernel == WindowKernel::sliding) slide_windows();
    if (kernel == WindowKernel::adding)
      with_unsigned(code_bytes(family_.largest),
                    [&](auto count) { add_windows<decltype(count)>(); });
    if (marks_ != nullptr && std::memchr(marks_, 1, cells_.size()) != nullptr) mark(cells_, marks_);
  }

  /// What lies outside the grid is a blank, like a gap, and so a pair with it has no violation.
  void read(const Region& cells, Code* codes) const {
    std::fill_n(codes, cells.size(), 0);
    family_.for_each_image(cells, [&](const Region& part, const Point& shift) {
      read_codes(tiles_, part, codes + dot(part.offset + shift - cells.offset, stride_), stride_);
    });
  }

  /// The lanes run through the halo too, since that costs less than short loops.
  void find_live_lanes() {
    if (anchors_.extent == live_anchors_ && cells_.extent == live_cells_) return;
    live_anchors_ = anchors_.extent;
    live_cells_ = cells_.extent;
    std::fill_n(third_, round_up(lanes_, cache_line / Index{sizeof(Code)}), 0);
    const Piece piece{{{}, anchors_.extent}, anchors_.size(), -1};
    PieceList{&piece, 1, piece.end, team_.column_major}.for_each_line(
        0, piece.end, [&](const Piece&, const Line& line) {
          Code* const first = third_ + dot(line.first, stride_);
          const Index step = dot(line.step, stride_);
          for (Index i = 0; i < line.length; ++i) first[i * step] = static_cast<Code>(-1);
        });
  }

  /// Each cell is the anchor of some pairs.
  void note_anchors() const {
    if (!team_.are_all_values) return;
    const Code highest =
        vectorized([codes = codes_ + first_, is_live = third_, lanes = lanes_](auto) {
          Code found = 0;
          for (Index i = 0; i < lanes; ++i)
            found = std::max<Code>(found, (codes[i] - 1) & is_live[i]);
          return found;
        });
    if (highest >= static_cast<Code>(family_.values)) team_.are_all_values = false;
  }

  Point anchor_of(Index lane) const { return cells_.point(first_ + lane, team_.column_major); }

  void compare_lanes(const Code* const* members, Index k) {
    const auto number = [&](Index first, Index count, Index* numbers) {
      this->number_anchors(cells_, k, first_ + first, count, numbers);
    };
    const auto cell_of = [&](Index lane, Index member) {
      return family_.cell(anchor_of(lane), k, member);
    };
    this->compare(members,
                  {static_cast<int>(family_.largest), lanes_, number, cell_of,
                   family_.number(anchors_.offset, k), !team_.column_major, third_, marks_});
  }

  void check_pairs(Index k, const Code* others) {
    const Code* const members[] = {codes_ + first_, others};
    if (family_.bounds.at_least > 0) return compare_lanes(members, k);
    if (family_.bounds.at_most > 1) return;
    const auto are_equal = [own = members[0], others, is_live = third_,
                            values = static_cast<Code>(family_.values)](Index i) {
      return static_cast<Code>(is_live[i] & -Code{own[i] == others[i]} &
                               -Code{is_value(own[i], values)}) != 0;
    };
    const Index whole = round_up(lanes_, cache_line / Index{sizeof(Code)});
    const Index equal = vectorized([=](auto) { return count_where<Code>(whole, are_equal); });
    if (equal == 0) return;
    found_.add_violations(Kind::too_many, equal);
    list_lanes(k, are_equal, [&](Index lane) { return std::pair<Code, Index>(others[lane], 2); });
    if (!found_.marks()) return;
    auto* const marks = reinterpret_cast<std::uint8_t*>(places_);
    vectorized([=, lanes = lanes_](auto) {
      for (Index i = 0; i < lanes; ++i) marks[i] = are_equal(i) ? 1 : 0;
    });
    mark(anchors_, marks);
    mark(anchors_ + family_.steps[k], marks);
  }

  /// `excess(lane)` is the code that a wrong lane has too often, and how often.
  template <class IsWrong, class Excess>
  void list_lanes(Index k, const IsWrong& is_wrong, const Excess& excess) {
    if (!found_.wants(Kind::too_many, family_.number(anchors_.offset, k))) return;
    constexpr Index step = 256;
    for (Index first = 0, group = 0; first < lanes_; first += step) {
      const Index end = lesser(first + step, lanes_);
      const auto is_wrong_here = [=](Index i) { return is_wrong(first + i); };
      if (vectorized([=](auto) { return count_where<Code>(end - first, is_wrong_here); }) == 0)
        continue;
      for (Index lane = first; lane < end; ++lane) {
        if (!is_wrong(lane)) continue;
        this->number_anchors(cells_, k, first_ + lane, 1, &group);
        const auto [code, count] = excess(lane);
        const std::int64_t value = family_.first_value + static_cast<Index>(code - 1);
        if (!found_.offer(Kind::too_many, group, {value}, count) && !team_.column_major) return;
      }
    }
  }

  void mark(const Region& cells, const std::uint8_t* marks) const {
    family_.for_each_image(cells, [&](const Region& part, const Point& shift) {
      write_marks(tiles_, part, marks + dot(part.offset + shift - cells.offset, stride_), stride_);
    });
  }

  /// One value after another. Its cells are marked where a window that has too many lies over them.
  template <class Count>
  void add_windows() {
    if constexpr (sizeof(Code) == 1 && sizeof(Count) <= 4) {
      if (family_.bounds.at_most >= family_.largest) return;
      find_live_lanes();
      const Index cells = cells_.size();
      const Index room = 2 * this->sizes_.block;
      Count* const arrays = reinterpret_cast<Count*>(places_);
      const auto most = static_cast<Count>(family_.bounds.at_most);
      for (Code code = 1; code <= static_cast<Code>(family_.values); ++code) {
        vectorized([=, codes = codes_](auto) {
          for (Index i = 0; i < cells; ++i) arrays[i] = codes[i] == code ? 1 : 0;
        });
        const Count* const counts =
            box_sums(arrays, arrays + room, arrays + 2 * room, cells, family_.shape, stride_);
        const auto is_wrong = [=, is_live = third_](Index i) {
          return (is_live[i] & (counts[i] > most ? 1 : 0)) != 0;
        };
        const Index wrong =
            vectorized([=, lanes = lanes_](auto) { return count_where<Count>(lanes, is_wrong); });
        if (wrong == 0) continue;
        found_.add_violations(Kind::too_many, wrong);
        list_lanes(0, is_wrong,
                   [&](Index lane) { return std::pair<Code, Index>(code, counts[lane]); });
        if (!found_.marks()) continue;

        // Shifted by the window, so that the box at a cell has the windows that lie over it.
        Count* const shifted = arrays + (counts == arrays + 2 * room ? 0 : 2 * room);
        const Index shift = cells - lanes_;
        std::fill_n(shifted, shift + cells, 0);
        vectorized([=, lanes = lanes_](auto) {
          for (Index i = 0; i < lanes; ++i) shifted[shift + i] = is_wrong(i) ? 1 : 0;
        });
        const Count* const over =
            box_sums(shifted, arrays + room, arrays + 2 * room - (shifted - arrays), shift + cells,
                     family_.shape, stride_);
        vectorized([=, codes = codes_, marks = marks_](auto) {
          for (Index i = 0; i < cells; ++i) marks[i] |= (codes[i] == code) & (over[i] != 0);
        });
      }
    }
  }

  void compare_windows() {
    find_live_lanes();
    write_places(family_.shape, stride_, false, places_);
    const Code* members[most_compared_in_window];
    for (Index j = 0; j < family_.largest; ++j) members[j] = codes_ + places_[j];
    compare_lanes(members, 0);
  }

  /// Along the window's longest axis, one layer of cells enters the counts and one leaves.
  void slide_windows() {
    const auto axis = static_cast<int>(std::max_element(family_.shape.at, family_.shape.at + axes) -
                                       family_.shape.at);
    const Index size = family_.largest;
    const Index length = family_.shape[axis];
    write_places(family_.shape, stride_, false, places_);
    write_places(Region{{}, family_.shape}.along(axis, 0, 1).extent, stride_, false,
                 places_ + size);

    const Region starts = anchors_.along(axis, anchors_.offset[axis], anchors_.offset[axis] + 1);
    for (Index n = 0; n < starts.size(); ++n) {
      const Point start = starts.point(n, team_.column_major);
      const Index first = dot(start - cells_.offset, stride_);
      const typename TableCounter<Code>::Run run{
          codes_ + first,
          this->sizes_.unmarked > 0 ? marks_ + first : nullptr,
          places_ + size,
          size / length,
          length,
          stride_[axis],
          anchors_.extent[axis],
          family_.number(start),
          dense_strides(family_.lattice)[axis]};
      counter_.slide(run, [&](Index window, const Faults& faults, std::int64_t sum) {
        Point anchor = start;
        anchor[axis] += window;
        counter_.report(run.group + window * run.step, faults, sum, [&](Take take) {
          for (Index i = 0; i < size; ++i) third_[i] = run.codes[window * run.stride + places_[i]];
          take(third_, size, [&](Index member) { return family_.cell(anchor, 0, member); });
        });
      });
    }
  }

  Region anchors_;
  Region cells_;
  Point stride_;
  Index first_ = 0;  ///< The place of the first anchor.
  Index lanes_ = 0;
  std::uint8_t* marks_ = nullptr;
  Point live_anchors_;
  Point live_cells_;
};

/// Halves the anchors until they fit with their halo. Long lines along the fastest axis read best.
Point block_shape(const Team& team, const Region& anchors) {
  Region block = anchors.along(0, 0, 1);
  const auto cells = [&] {
    return team.family.is_scattered(block) ? block.size() : team.family.reach(block).size();
  };
  // A window that slides is counted whole at each start, so it needs a run of twice its length.
  const Point& window = team.family.shape;
  const bool slides = team.sizes.windows == WindowKernel::sliding;
  const auto run = static_cast<int>(std::max_element(window.at, window.at + axes) - window.at);
  while (cells() > team.sizes.block && block.size() > 1) {
    int longest = 0;
    Index most = 0;
    for (int n = 0, weight = 1; n < axes; ++n) {
      const int axis = nth_axis(n, team.column_major);
      const bool is_needed = slides && axis == run && block.extent[axis] < 4 * window[axis] &&
                             block.size() > block.extent[axis];
      if (block.extent[axis] > 1 && !is_needed && block.extent[axis] * weight >= most) {
        longest = axis;
        most = block.extent[axis] * weight;
      }
      if (anchors.extent[axis] > 1) weight = 16;
    }
    block.extent[longest] = divide_up(block.extent[longest], 2);
  }
  return block.extent;
}

}  // namespace

bool check_stencil(const GroupJob& job) {
  static const std::string labels[] = {"gridcheck::stencil::compare", "gridcheck::stencil::table",
                                       "gridcheck::stencil::box_sums"};
  Team team(job);
  const auto shape_of = [&](const Region& anchors) { return block_shape(team, anchors); };
  return with_unsigned(team.sizes.code, [&](auto code) {
    return team.run<StencilChecker<decltype(code)>>(labels[static_cast<int>(team.sizes.windows)],
                                                    shape_of);
  });
}

}  // namespace gridcheck::detail::host
