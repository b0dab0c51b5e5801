#include "program/time_steps.hpp"

#include <algorithm>

namespace gridcheck::cli {

std::vector<io::TimeStep> time_steps(const World& world, const IdFiles& files) {
  std::vector<io::TimeStep> steps;
  if (files.sources[0].form != io::IdSource::Form::dump) return steps;
  world.together([&] {
    for (const auto& entry : files.mine.steps) steps.push_back(entry.first);
  });
  steps = world.route(std::move(steps), [](io::TimeStep) { return 0; });
  world.from_root(steps, [&] {
    std::sort(steps.begin(), steps.end());
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  });
  return steps;
}

io::IdList ids_of_step(const IdFiles& files, io::TimeStep step) {
  const io::IdList& all = files.mine;
  io::IdList some(all.words());
  std::vector<Literal> id;
  const auto [first, last] = all.steps.equal_range(step);
  for (auto run = first; run != last; ++run) {
    for (std::int64_t slot = run->second.first; slot < run->second.second; ++slot) {
      id.assign(all.data() + slot * all.words(), all.data() + (slot + 1) * all.words());
      some.add(id, all.origin_of(slot));
    }
  }
  return some;
}

}  // namespace gridcheck::cli
