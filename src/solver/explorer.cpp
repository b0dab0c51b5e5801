#include "solver/explorer.hpp"

#include <gridcheck/config.hpp>

#include "checks/grid/access.hpp"
#include "core/tuning.hpp"
#include "solver/classic.hpp"
#include "solver/learning.hpp"

namespace gridcheck::detail::solver {

Explorer::Explorer(const Rules& rules) {
  const CompiledRules& grid = GridAccess::grid(rules);
  require_solvable_size(grid);
  const Index cells = grid.cell_count();
  if (is_classic(grid)) {
    nodes_ = 1 << 15;
    quick_nodes_ = 1 << 12;
  } else {
    model_ = std::make_unique<Model>(grid);
    candidates_.emplace(*model_);
    // A node costs about as much as a look at each cell, and a descent has a node for each.
    nodes_ = greater(4 * cells, 2'000'000 / greater(cells, 16));
    quick_nodes_ = lesser(1024, nodes_ / 8);
  }
  if (tuning().search_nodes > 0) nodes_ = quick_nodes_ = tuning().search_nodes;
  frontier_ = greater(2, lesser(2048, (Index{1} << 24) / (cells * grid.alphabet().size)));
}

SearchResult Explorer::search(const SearchRequest& request) {
  return candidates_ ? depth_first(*candidates_, request) : search_classic(request);
}

bool Explorer::calls_for_learning(const SearchResult& result, Index nodes) const {
  constexpr Index nodes_a_rare_solution = 256;
  return GRIDCHECK_WITH_CADICAL != 0 && candidates_ && tuning().conflicts > 0 &&
         result.count <= nodes / nodes_a_rare_solution;
}

SearchResult Explorer::quick_search(const Code* puzzle, const Path& path, Index limit,
                                    FunctionRef<void()> poll) {
  return search({puzzle, path, limit, quick_nodes_, poll});
}

SearchResult Explorer::explore(const Code* puzzle, const Path& path, Index limit,
                               FunctionRef<void()> poll, bool may_split) {
  SearchResult result = search({puzzle, path, limit, nodes_, poll, may_split});
#if GRIDCHECK_WITH_CADICAL
  const bool is_resumed =
      std::any_of(path.begin(), path.end(), [](Step step) { return step.is_open; });
  if (is_resumed || result.rest.empty() || !calls_for_learning(result, nodes_)) return result;
  candidates_->start(puzzle);
  for (const Step& step : path) candidates_->apply(step);
  candidates_->settle();
  if (auto learnt = learn(*model_, *candidates_, limit, tuning().conflicts, poll)) return *learnt;
#endif
  return result;
}

SearchResult Explorer::expand(const Code* puzzle, Index limit, Index frontier,
                              FunctionRef<void()> poll) {
  // All other ranks wait for this, so it searches only where learning may finish the puzzle.
  if (calls_for_learning(quick_search(puzzle, {}, limit, poll), quick_nodes_)) {
    if (SearchResult whole = explore(puzzle, {}, limit, poll); whole.rest.empty()) return whole;
  }
  const auto wanted = static_cast<std::size_t>(frontier > 0 ? frontier : frontier_);
  SearchResult all{0, {}, {Path()}};
  // A narrow tree may never get so wide.
  for (Index nodes = 0;
       !all.rest.empty() && all.rest.size() < wanted && nodes < 8 * Index(wanted);) {
    std::vector<Path> level;
    for (std::size_t i = 0; i < all.rest.size(); ++i) {
      if (level.size() + all.rest.size() - i >= wanted) {
        level.push_back(std::move(all.rest[i]));
        continue;
      }
      poll();
      ++nodes;
      SearchResult node = search({puzzle, all.rest[i], limit, 1, poll});
      if (all.count == 0) all.solution = std::move(node.solution);
      if ((all.count += node.count) == limit) return {all.count, all.solution, {}};
      std::move(node.rest.begin(), node.rest.end(), std::back_inserter(level));
    }
    all.rest = std::move(level);
  }
  return all;
}

}  // namespace gridcheck::detail::solver
