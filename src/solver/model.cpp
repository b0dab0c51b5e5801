#include "solver/model.hpp"

#include "core/fail.hpp"

namespace gridcheck::detail::solver {
namespace {

constexpr Index most_values = 4096;
constexpr Index most_candidates = Index{1} << 25;
constexpr int most_values_in_sets = 16;

std::vector<std::uint64_t> sets_with(std::size_t size, Index sum, int values) {
  std::vector<std::uint64_t> sets;
  for (std::uint64_t set = 0; set < std::uint64_t{1} << values; ++set) {
    if (static_cast<std::size_t>(__builtin_popcountll(set)) != size) continue;
    Index total = 0;
    for (std::uint64_t rest = set; rest != 0; rest &= rest - 1) total += __builtin_ctzll(rest);
    if (total == sum) sets.push_back(set);
  }
  return sets;
}

}  // namespace

void require_solvable_size(const CompiledRules& grid) {
  const Index values = grid.alphabet().size;
  if (values > most_values) fail("the solver takes at most {} values, not {}", most_values, values);
  Index groups = 0;
  for (const auto& family : grid.families)
    groups += lesser(family->per_board(), most_candidates + 1);
  if (greater(grid.cell_count(), groups) > most_candidates / values) {
    fail("the solver takes at most {} cells, and as many groups, with {} values",
         most_candidates / values, values);
  }
  Index members = 0;
  for (const auto& family : grid.families)
    members += family->is_stencil() ? family->per_board() * family->largest : 0;
  if (members > 4 * most_candidates)
    fail("the solver takes stencils whose groups have at most {} cells in all, not {}",
         4 * most_candidates, members);
}

std::vector<bool> covered_cells(const CompiledRules& grid) {
  std::vector<bool> covered(grid.cell_count());
  for (Index cell = 0; cell < grid.cell_count(); ++cell)
    covered[cell] = grid.cover().contains(cell);
  return covered;
}

Model::Model(const CompiledRules& grid)
    : cells(static_cast<int>(grid.cell_count())),
      values(static_cast<int>(grid.alphabet().size)),
      covered(covered_cells(grid)),
      groups_of(cells) {
  __extension__ using Wide = __int128;
  for (const auto& family : grid.families) {
    for (Index number = 0; number < family->per_board(); ++number) {
      const Point anchor = family->anchor(number);
      if (!family->exists(anchor, number % family->per_anchor)) continue;
      // What the other values cannot fill, this one must, and the other way round.
      const Index size = family->size(number);
      const Index at_least = lesser(family->bounds.at_least, size + 1);
      const Index at_most = lesser(family->bounds.at_most, size);
      const Index least = greater(at_least, size - (values - 1) * at_most);
      const Index most = lesser(at_most, size - (values - 1) * at_least);
      const Wide sum =
          family->sums == nullptr ? 0 : family->sums[number] - Wide{grid.values.first()} * size;
      is_impossible = is_impossible || least > most || sum < 0 || sum > Wide{size} * (values - 1);
      if (is_impossible) return;
      if (least == 0 && most == size && family->sums == nullptr) continue;

      Group group{{}, static_cast<int>(least), static_cast<int>(most), -1, {}};
      for (Index n = 0; n < size; ++n) {
        group.cells.push_back(static_cast<int>(
            family->cell_number(family->cell(anchor, number % family->per_anchor, n))));
        groups_of[group.cells.back()].push_back(static_cast<int>(groups.size()));
      }
      if (family->sums != nullptr) group.sum = static_cast<Index>(sum);
      if (group.sum >= 0 && most == 1 && values <= most_values_in_sets) {
        const auto [known, is_new] = sets.try_emplace({size, group.sum});
        if (is_new) known->second = sets_with(group.cells.size(), group.sum, values);
        group.sets = &known->second;
        is_impossible = group.sets->empty();
      }
      groups.push_back(std::move(group));
    }
  }
}

}  // namespace gridcheck::detail::solver
