// The dispatcher, with simulated ranks and time.
#include "tasks/dispatcher.hpp"

#include <deque>
#include <random>

#include "catch.hpp"

using namespace gridcheck::detail::tasks;
using gridcheck::Schedule;
using gridcheck::detail::Index;

namespace {

/// Each tick of 10 ms, each rank that is awake answers one order.
struct Simulation {
  Simulation(Index tasks, int ranks, Schedule schedule, std::uint64_t seed = 0)
      : dispatcher({tasks, {}, {}, schedule, seed}, ranks), queues(ranks), ran(ranks) {}

  template <class Awake, class Kind>
  void run(const Awake& is_awake, const Kind& kind_of) {
    for (; !dispatcher.is_finished(); now += 0.01) {
      REQUIRE(now < 100);
      for (auto& [rank, orders] : dispatcher.hand_out(now))
        queues[rank].insert(queues[rank].end(), orders.begin(), orders.end());
      for (int rank = 0; rank < static_cast<int>(queues.size()); ++rank) {
        if (queues[rank].empty() || !is_awake(rank)) continue;
        const Index task = queues[rank].front().task;
        queues[rank].pop_front();
        ran[rank].push_back(task);
        dispatcher.report(rank, {task, kind_of(rank, task), {}}, now);
      }
      while (const auto outcome = dispatcher.next_in_order()) {
        REQUIRE(outcome->task == static_cast<Index>(taken.size()));
        taken.push_back(outcome->kind);
      }
    }
  }

  std::size_t runs_of(Index task, int rank) const {
    return std::count(ran[rank].begin(), ran[rank].end(), task);
  }

  Dispatcher dispatcher;
  std::vector<std::deque<Order>> queues;
  std::vector<std::vector<Index>> ran;
  std::vector<Outcome::Kind> taken;
  double now = 0;
};

const auto awake = [](int) { return true; };
const auto done = [](int, Index) { return Outcome::Kind::done; };

}  // namespace

TEST_CASE("static gives neighbours, shuffle a seeded mix, and dynamic more to the fast") {
  Simulation blocks(7, 3, Schedule::blocks);
  blocks.run(awake, done);
  CHECK(blocks.ran == std::vector<std::vector<Index>>{{0, 1, 2}, {3, 4}, {5, 6}});

  const auto shuffled = [](std::uint64_t seed) {
    Simulation simulation(100, 2, Schedule::shuffle, seed);
    simulation.run(awake, done);
    return simulation.ran[0];
  };
  const std::vector<Index> mix = shuffled(1);
  const auto low = std::count_if(mix.begin(), mix.end(), [](Index task) { return task < 50; });
  CHECK((mix.size() == 50 && low > 15 && low < 35));
  CHECK((mix == shuffled(1) && mix != shuffled(2)));

  Simulation dynamic(110, 2, Schedule::dynamic);
  int tick = 0;
  dynamic.run([&](int rank) { return rank == 0 || ++tick % 10 == 0; }, done);
  CHECK(dynamic.ran[0].size() > 95);
}

TEST_CASE("a trillion tasks are queued at once") {
  const auto schedule = GENERATE(Schedule::blocks, Schedule::shuffle, Schedule::dynamic);
  Dispatcher dispatcher({Index{1} << 40, {}, {}, schedule}, 4);
  CHECK(dispatcher.hand_out(0).at(3).size() == 3);
}

TEST_CASE("a stalled rank delays the results by about the patience") {
  const auto schedule = GENERATE(Schedule::blocks, Schedule::shuffle, Schedule::dynamic);
  Simulation simulation(90, 3, schedule);
  simulation.run([](int rank) { return rank != 1; }, done);
  CHECK(simulation.now < 2.5);
  CHECK(simulation.ran[0].size() + simulation.ran[2].size() == 90);
}

TEST_CASE("a failed task runs again elsewhere, at last on rank 0, and a permanent failure never") {
  Simulation simulation(40, 5, Schedule::blocks);
  simulation.run(awake, [](int, Index task) {
    if (task == 20) return Outcome::Kind::permanent;
    return task == 39 ? Outcome::Kind::failed : Outcome::Kind::done;
  });
  CHECK(simulation.taken[20] == Outcome::Kind::permanent);
  CHECK(simulation.taken[39] == Outcome::Kind::failed);
  std::size_t runs = 0;
  for (int rank = 0; rank < 5; ++rank) {
    runs += simulation.ran[rank].size();
    CHECK(simulation.runs_of(39, rank) <= 1);
  }
  CHECK(runs == 40 + Dispatcher::most_attempts - 1);
  CHECK(simulation.runs_of(39, 0) == 1);
}

TEST_CASE("a task that has failed here is taken back from a rank that stalls") {
  Simulation simulation(8, 2, Schedule::dynamic);
  int runs = 0;
  simulation.run([&](int rank) { return rank == 0 || runs < 3; },
                 [&](int rank, Index) {
                   return rank == 0 && ++runs == 4 ? Outcome::Kind::failed : Outcome::Kind::done;
                 });
  CHECK(simulation.taken == std::vector(8, Outcome::Kind::done));
}

TEST_CASE("whatever the other ranks do, each task is done and taken once") {
  std::mt19937 random(7);
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    const int ranks = 1 + static_cast<int>(random() % 6);
    const Index tasks = random() % 60;
    Simulation simulation(tasks, ranks, static_cast<Schedule>(round % 3), round);
    std::vector<double> wakes(ranks);
    const auto is_awake = [&](int rank) {
      if (rank > 0 && random() % 20 == 0) wakes[rank] = simulation.now + random() % 500;
      return simulation.now >= wakes[rank];
    };
    int slips = static_cast<int>(random() % 30);
    simulation.run(is_awake, [&](int rank, Index) {
      return (rank > 0 ? random() % 3 == 0 : ranks < 3 && slips-- == 0) ? Outcome::Kind::failed
                                                                        : Outcome::Kind::done;
    });
    REQUIRE(simulation.taken == std::vector(tasks, Outcome::Kind::done));
  }
}
