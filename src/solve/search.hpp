// Depth-first search, for any engine that can propagate.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/geometry.hpp"
#include "runtime/function_ref.hpp"

namespace gridcheck::detail::solver {

/// As in the screens: 0 for the blank, 1 to n for the values, n + 1 for anything else.
using Code = std::uint16_t;
using Codes = std::vector<Code>;

/// That a cell holds a value, or that it does not. Values count from 0 here.
struct Step {
  int cell = 0;
  int value = 0;
  bool holds = true;
};

template <class Wire>
void fields(Wire& wire, Step& step) {
  wire(step.cell, step.value, step.holds);
}

/// With its puzzle, a sub-board.
using Path = std::vector<Step>;

/// Work is bounded in nodes, not in time, so that a search always ends in the same place.
struct Quest {
  const Code* puzzle;  ///< Valid. A cell in no group is 0.
  const Path& path;
  Index limit;
  Index nodes;
  FunctionRef<void()> pulse;
};

struct Finding {
  Index count = 0;
  Codes solution;          ///< The first.
  std::vector<Path> rest;  ///< Disjoint sub-boards with all the other solutions, if nodes ran out.
};

enum class State : std::uint8_t { dead, open, solved };

/// An Engine has start(puzzle), apply(step), settle(), choose(), save(), restore() and read().
template <class Engine>
Finding depth_first(Engine& engine, const Quest& quest) {
  engine.start(quest.puzzle);
  for (const Step& step : quest.path) engine.apply(step);
  Finding finding;
  Path taken;  // Each step that holds has a saved state, and its opposite is still to come.
  taken.reserve(64);
  for (Index node = 1; node <= quest.nodes; ++node) {
    if (node % Engine::nodes_a_pulse == 0) quest.pulse();
    const State state = engine.settle();
    if (state == State::open) {
      taken.push_back(engine.choose());
      engine.save();
    } else {
      if (state == State::solved && ++finding.count == 1) finding.solution = engine.read();
      while (!taken.empty() && !taken.back().holds) taken.pop_back();
      if (taken.empty() || finding.count == quest.limit) return finding;
      taken.back().holds = false;
      engine.restore();
    }
    engine.apply(taken.back());
  }
  for (;;) {
    Path& path = finding.rest.emplace_back(quest.path);
    path.insert(path.end(), taken.begin(), taken.end());
    while (!taken.empty() && !taken.back().holds) taken.pop_back();
    if (taken.empty()) return finding;
    taken.back().holds = false;
  }
}

}  // namespace gridcheck::detail::solver
