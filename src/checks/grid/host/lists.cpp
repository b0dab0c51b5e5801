// Groups that are given by their cells. A thread decodes some thousand members at a time. The tiny
// groups among them are sorted by size and compared in lanes, and the others counted in a table.
#include <algorithm>
#include <numeric>

#include "checks/grid/host/worker.hpp"

namespace gridcheck::detail::host {

namespace {

constexpr int along = axes - 1;

template <class Code>
class ListChecker : public Worker<Code> {
  using Base = Worker<Code>;
  using Base::codes_, Base::counter_, Base::family_, Base::found_, Base::places_, Base::sizes_;
  using typename Base::Take;
  static constexpr int tiny = 16;

 public:
  ListChecker(Team& team, std::byte* memory, const GatheredLists* gathered)
      : Base(team, memory),
        gathered_(gathered),
        offsets_(gathered != nullptr ? gathered->ends - 1 : family_.offsets),
        is_uniform_(team.family.smallest == family_.largest) {
    std::iota(pattern_, pattern_ + tiny, 0);
  }

  void check(const Region& lists) {
    found_.turn_to(lists.offset[0]);
    for (Index begin = lists.offset[along], end = 0; begin < lists.end(along); begin = end) {
      const Index* const last = offsets_ + lesser(lists.end(along), begin + sizes_.block);
      end = std::upper_bound(offsets_ + begin, last + 1, offsets_[begin] + sizes_.block) -
            offsets_ - 1;
      if (end > begin) {
        check_together(begin, end, read(offsets_[begin], offsets_[end] - offsets_[begin]));
      } else {
        check_in_chunks(end++);
      }
    }
  }

 private:
  Index id(Index list) const { return gathered_ != nullptr ? gathered_->ids[list] : list; }
  Index size(Index list) const { return offsets_[list + 1] - offsets_[list]; }
  Point cell_of(Index list, Index member) const {
    return Region{{}, family_.board}.point(family_.members[family_.offsets[id(list)] + member]);
  }

  const Code* read(Index first, Index count) const {
    const Code* codes = codes_;
    if (gathered_ != nullptr) {
      codes = static_cast<const Code*>(gathered_->codes) + (first - offsets_[0]);
    } else {
      read_members(this->tiles_, family_.board, found_.board(), family_.members + first, count,
                   codes_);
    }
    this->note(codes, count);
    return codes;
  }

  void check_in_chunks(Index list) {
    counter_.check(id(list), size(list), [&](Take take) {
      for (Index done = 0; done < size(list); done += sizes_.block) {
        const Index count = lesser(sizes_.block, size(list) - done);
        take(read(offsets_[list] + done, count), count,
             [&](Index i) { return cell_of(list, done + i); });
      }
    });
  }

  /// `list_of(lane)` ascends.
  template <class ListOf>
  void compare_lists(const Code* codes, Index step, Index count, const ListOf& list_of) {
    const auto number = [&](Index first, Index some, Index* numbers) {
      for (Index i = 0; i < some; ++i) numbers[i] = id(list_of(first + i));
    };
    const auto cell = [&](Index lane, Index member) { return cell_of(list_of(lane), member); };
    this->compare(codes, places_ + sizes_.block, step, pattern_,
                  {static_cast<int>(size(list_of(0))), count, number, cell, id(list_of(0)), true});
  }

  void check_together(Index begin, Index end, const Code* codes) {
    const Index first_size = size(begin);
    Index differences = 0;
    for (Index list = begin; list < end && !is_uniform_; ++list)
      differences |= size(list) ^ first_size;
    if (differences == 0 && first_size <= tiny && first_size > 0)
      return compare_lists(codes, first_size, end - begin,
                           [=](Index lane) { return begin + lane; });

    // A counting sort by size, with all that are not tiny at the end.
    const auto bucket = [&](Index list) { return lesser(size(list), tiny + 1); };
    Index ends[tiny + 3] = {};
    for (Index list = begin; list < end; ++list) ++ends[bucket(list) + 1];
    std::partial_sum(ends, ends + tiny + 3, ends);
    for (Index list = begin; list < end; ++list)
      places_[ends[bucket(list)]++] = static_cast<std::uint32_t>(list - begin);
    for (Index k = 0, first = 0; k <= tiny; first = ends[k++]) {
      const auto list_of = [&](Index lane) { return begin + places_[first + lane]; };
      for (Index lane = 0; lane < ends[k] - first; ++lane)
        places_[sizes_.block + lane] =
            static_cast<std::uint32_t>(offsets_[list_of(lane)] - offsets_[begin]);
      if (ends[k] > first) compare_lists(codes, 0, ends[k] - first, list_of);
    }
    for (Index i = ends[tiny]; i < end - begin; ++i) {
      const Index list = begin + places_[i];
      counter_.check(id(list), size(list), [&](Take take) {
        take(codes + (offsets_[list] - offsets_[begin]), size(list),
             [&](Index member) { return cell_of(list, member); });
      });
    }
  }

  const GatheredLists* gathered_;
  const Index* offsets_;
  bool is_uniform_;
  std::uint32_t pattern_[tiny];
};

}  // namespace

bool check_lists(const GroupJob& job, const GatheredLists* gathered) {
  static const std::string label = "gridcheck::lists";
  Team team(job);
  const Index lists = team.family.per_board();
  const auto shape_of = [&](const Region&) {
    const Index mean = divide_up(team.family.offsets[lists] + 1, lists);
    return Region{{}, unit_extent}.along(along, 0, greater(1, 4 * team.sizes.block / mean)).extent;
  };
  return with_unsigned(team.sizes.code, [&](auto code) {
    return team.run<ListChecker<decltype(code)>>(label, shape_of, gathered);
  });
}

void gather_lists(const Workspace& workspace, int family, const GatheredLists& lists) {
  static const std::string label = "gridcheck::lists::gather";
  const Groups& all = workspace.grid.family(family);
  const Tiles tiles{workspace.cells.own().on_host()};
  const int workers = workers_for(workspace.space(), lists.ends[lists.count - 1] - lists.ends[-1]);
  workspace.space().share(label, lists.count, workers, [&](int, Index begin, Index end) {
    for (Index next = begin; begin < end; begin = next) {
      while (++next < end && lists.ids[next] == lists.ids[next - 1] + 1) {
      }
      with_unsigned(code_bytes(all.values), [&](auto code) {
        read_members(
            tiles, all.board, 0, all.members + all.offsets[lists.ids[begin]],
            lists.ends[next - 1] - lists.ends[begin - 1],
            static_cast<decltype(code)*>(lists.codes) + (lists.ends[begin - 1] - lists.ends[-1]));
      });
    }
  });
}

}  // namespace gridcheck::detail::host
