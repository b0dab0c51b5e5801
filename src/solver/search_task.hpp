// The solver's tasks and their results, and how any rank runs them.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <gridcheck/solve.hpp>

#include "solver/search.hpp"
#include "tasks/job.hpp"

namespace gridcheck::detail::solver {

using tasks::Bytes;

/// Codes travel as bytes where they all fit.
struct PackedBoards {
  Codes codes;
};
void fields(tasks::Packer& wire, PackedBoards& boards);
void fields(tasks::Unpacker& wire, PackedBoards& boards);

/// Says all that its result depends on.
struct SearchTask {
  enum class Type : std::uint8_t {
    batch,       ///< Validate many puzzles, and search each briefly.
    root,        ///< Expand one.
    part,        ///< Explore a sub-board.
    whole_part,  ///< The same, but leave one path at most.
  };
  Type type = Type::batch;
  Bytes rules;  ///< In a form that RulesOf knows.
  PackedBoards puzzles;
  Index limit = 1;
  bool keeps_solutions = true;
  Index frontier = 0;
  Path path = {};
};

/// One element a puzzle. `unknown` is for one that is not finished.
struct Answers {
  std::vector<Answer> answers;
  std::vector<Index> counts;
  PackedBoards solutions;  ///< If they are kept; zeros where the count is 0.
  std::vector<Path> rest;  ///< Of a root or a part.
};

template <class Wire>
void fields(Wire& wire, SearchTask& t) {
  wire(t.type, t.rules, t.puzzles, t.limit, t.keeps_solutions, t.frontier, t.path);
}
template <class Wire>
void fields(Wire& wire, Answers& a) {
  wire(a.answers, a.counts, a.solutions, a.rest);
}

using RulesOf = std::function<Rules(std::string_view)>;

/// On all threads.
tasks::TaskRunner solver_runner(RulesOf rules_of);

/// `invalid` or `unknown` for each puzzle, without any search.
Answers triage(const Rules& rules, const Codes& puzzles, bool keeps_solutions);

}  // namespace gridcheck::detail::solver
