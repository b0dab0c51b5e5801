#pragma once

#include <memory>
#include <optional>

#include <gridcheck/rules.hpp>

#include "solver/candidates.hpp"

namespace gridcheck::detail::solver {

/// Works on the puzzles of one set of rules, on one thread, and chooses the engine. Each method
/// does a bounded amount of work, and the same every time.
class Explorer {
 public:
  /// Throws Error for rules past the limits.
  explicit Explorer(const Rules& rules);

  /// For about a millisecond, which is enough for most puzzles.
  SearchResult quick_search(const Code* puzzle, const Path& path, Index limit,
                            FunctionRef<void()> poll);

  /// For some milliseconds and then, if solutions are rare, by learning clauses.
  SearchResult explore(const Code* puzzle, const Path& path, Index limit, FunctionRef<void()> poll,
                       bool may_split = true);

  /// Breadth-first, until `frontier` sub-boards are left; 0 chooses a number. Neighbours in the
  /// tree stay neighbours.
  SearchResult expand(const Code* puzzle, Index limit, Index frontier, FunctionRef<void()> poll);

 private:
  SearchResult search(const SearchRequest& request);
  bool calls_for_learning(const SearchResult& result, Index nodes) const;

  std::unique_ptr<Model> model_;  ///< Neither, for a 9x9 Sudoku.
  std::optional<Candidates> candidates_;
  Index nodes_;
  Index quick_nodes_;
  Index frontier_;
};

}  // namespace gridcheck::detail::solver
