// Depth-first search, for any engine that can propagate.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "checks/grid/geometry.hpp"
#include "core/function_ref.hpp"

namespace gridcheck::detail::solver {

/// As in the screens: 0 for the blank, 1 to n for the values, n + 1 for anything else.
using Code = std::uint16_t;
using Codes = std::vector<Code>;

/// That a cell holds a value, or that it does not. Values count from 0 here.
struct Step {
  int cell = 0;
  int value = 0;
  bool holds = true;
  bool is_open = false;  ///< The opposite is to be searched too, after the rest of the path.
};

template <class Wire>
void fields(Wire& wire, Step& step) {
  wire(step.cell, step.value, step.holds, step.is_open);
}

/// With its puzzle, a sub-board or, with open steps, a search that has been interrupted.
using Path = std::vector<Step>;

/// Work is bounded in nodes, not in time, so that a search always ends in the same place.
struct SearchRequest {
  const Code* puzzle;  ///< Valid. A cell in no group is 0.
  const Path& path;
  Index limit;
  Index nodes;
  FunctionRef<void()> poll;
  bool may_split = true;  ///< Whether the rest may be more than one path.
};

struct SearchResult {
  Index count = 0;
  Codes solution;          ///< The first.
  std::vector<Path> rest;  ///< Disjoint sub-boards with all the other solutions, if nodes ran out.
};

enum class State : std::uint8_t { dead, open, solved };

/// What is left at the end of a path, in the order of the search. The shallowest open steps, which
/// have the most work behind them, become paths of their own: all of them, unless those are very
/// long.
inline std::vector<Path> split(Path path, bool may_split) {
  constexpr std::size_t most_steps = 1 << 14;
  std::vector<Path> rest;
  std::size_t steps = 0;
  for (auto step = path.begin(); may_split && step != path.end() && steps < most_steps; ++step) {
    if (!std::exchange(step->is_open, false)) continue;
    rest.emplace_back(path.begin(), step + 1).back().holds = false;
    steps += rest.back().size();
  }
  rest.push_back(std::move(path));
  std::reverse(rest.begin(), rest.end());
  return rest;
}

/// An Engine has start(puzzle), apply(step), settle(), choose(), save(), restore() and read().
template <class Engine>
SearchResult depth_first(Engine& engine, const SearchRequest& request) {
  engine.start(request.puzzle);
  Path path;  // Each open step has a saved state.
  path.reserve(request.path.size() + 64);
  for (const Step& step : request.path) {
    if (step.is_open) {
      engine.settle();
      engine.save();
    }
    engine.apply(path.emplace_back(step));
  }
  SearchResult result;
  for (Index node = 1; node <= request.nodes; ++node) {
    if (node % Engine::nodes_per_poll == 0) request.poll();
    const State state = engine.settle();
    if (state == State::open) {
      path.emplace_back(engine.choose()).is_open = true;
      engine.save();
      engine.apply(path.back());
      continue;
    }
    if (state == State::solved && ++result.count == 1) result.solution = engine.read();
    while (!path.empty() && !path.back().is_open) path.pop_back();
    if (path.empty() || result.count == request.limit) return result;
    path.back().holds = path.back().is_open = false;
    engine.restore();
    engine.apply(path.back());
  }
  result.rest = split(std::move(path), request.may_split);
  return result;
}

}  // namespace gridcheck::detail::solver
