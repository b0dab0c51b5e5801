// A simulation: the real coordinator and dispatcher, with 64 ranks that take each task's measured
// time. Messages and rank 0's own bookkeeping take none.
#include <map>

#include "harness.hpp"
#include "solver/search_coordinator.hpp"
#include "tasks/dispatcher.hpp"

namespace benchmark {
namespace {

using namespace gridcheck;
using namespace gridcheck::detail;

class Simulation {
 public:
  explicit Simulation(const std::string& puzzle) {
    for (const char cell : puzzle) puzzle_.push_back(cell == '.' ? 0 : cell - '0');
  }

  double speed_up(Schedule schedule, int ranks) {
    std::optional<solver::PuzzleBatch> batch({{}, rules_, puzzle_});
    solver::SearchCoordinator coordinator(
        {no_limit, false, {0, schedule}}, [&] { return std::exchange(batch, std::nullopt); },
        [&](const solver::PuzzleBatch& done) { counts.push_back(done.out.counts[0]); });
    const tasks::Job job = coordinator.job();
    tasks::Dispatcher dispatcher(job, ranks);
    dispatcher.add(job.inputs);

    std::multimap<double, std::pair<int, tasks::Outcome>> arrivals;
    std::vector<double> busy_until(ranks);
    double work = 0;
    double now = 0;
    while (!dispatcher.is_finished()) {
      for (const auto& [rank, orders] : dispatcher.hand_out(now)) {
        for (const tasks::Order& order : orders) {
          const Measured& task = measure(order.input);
          work += task.seconds;
          busy_until[rank] = std::max(busy_until[rank], now) + task.seconds;
          arrivals.insert(
              {busy_until[rank], {rank, {order.task, tasks::Outcome::Kind::done, task.result}}});
        }
      }
      const auto arrival = arrivals.extract(arrivals.begin());
      now = arrival.key();
      dispatcher.report(arrival.mapped().first, arrival.mapped().second, now);
      while (const auto outcome = dispatcher.next_in_order())
        dispatcher.add(job.take(outcome->task, outcome->bytes).more);
    }
    return work / now;
  }

  std::size_t tasks() const { return measured_.size(); }
  std::vector<Index> counts;

 private:
  struct Measured {
    tasks::Bytes result;
    double seconds = 0;
  };

  const Measured& measure(const tasks::Bytes& input) {
    const auto [task, is_new] = measured_.try_emplace(input);
    Measured& measured = task->second;
    if (is_new)
      measured.seconds = best_seconds(1, {[&] {
                                        measured.result = runner_.run({0, input, 0, [] {}});
                                      }})[0];
    return measured;
  }

  Rules rules_ = Rules::sudoku(3, 3);
  solver::Codes puzzle_;
  tasks::TaskRunner runner_ = solver::solver_runner([this](std::string_view) { return rules_; });
  std::map<tasks::Bytes, Measured> measured_;
};

}  // namespace

void schedules(Run& run) {
  constexpr int ranks = 64;
  Simulation simulation(sparse_puzzle(run));
  const double blocks = simulation.speed_up(Schedule::blocks, ranks);
  const double shuffle = simulation.speed_up(Schedule::shuffle, ranks);
  const double dynamic = simulation.speed_up(Schedule::dynamic, ranks);
  require(simulation.counts == std::vector(3, simulation.counts[0]), "the schedules' counts");
  fmt::print(
      "simulated speed-up on {} ranks, {} tasks: static {:.1f}, shuffle {:.1f}, dynamic {:.1f}\n",
      ranks, simulation.tasks(), blocks, shuffle, dynamic);
  run.target("dynamic", dynamic, 58);
}

}  // namespace benchmark
