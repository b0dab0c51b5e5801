// Jobs on real ranks and threads.
#include "tasks/task_farm.hpp"

#include <atomic>
#include <ctime>
#include <map>
#include <mutex>
#include <thread>

#include "catch.hpp"
#include "exec/space.hpp"

using namespace gridcheck::detail::tasks;
using gridcheck::Schedule;
using gridcheck::detail::Index;

namespace {

/// Collective. Returns what rank 0 has taken, or the message of its error.
std::string run(Job job, const std::function<Bytes(const Task&)>& work) {
  TaskFarm farm(MPI_COMM_WORLD);
  TaskRunner runner{work, gridcheck::detail::host_threads()};
  std::string all;
  const auto shared = [&](int length) {
    all.resize(length);
    MPI_Bcast(all.data(), length, MPI_CHAR, 0, MPI_COMM_WORLD);
    return all;
  };
  if (!farm.is_manager()) return shared(farm.serve([&](std::string_view) { return runner; }));
  const auto next = job.take;
  job.take = [&](Index task, std::string_view result) {
    all += result;
    return next ? next(task, result) : FollowUp();
  };
  try {
    farm.manage(job, runner);
  } catch (const gridcheck::Error& error) {
    all += error.what();
  }
  farm.stop_workers(static_cast<int>(all.size()));
  return shared(static_cast<int>(all.size()));
}

Bytes packet(const Task& task) { return {static_cast<char>('a' + task.number)}; }

int world_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

}  // namespace

TEST_CASE("results come in order, whatever fails on a thread or a rank") {
  Job job{26, {}, {}};
  job.schedule = GENERATE(Schedule::blocks, Schedule::shuffle, Schedule::dynamic);
  const int rank = world_rank();
  std::mutex mutex;
  std::map<Index, int> runs;
  const auto work = [&](const Task& task) {
    const std::lock_guard<std::mutex> lock(mutex);
    if (rank == 1) throw std::runtime_error("a bad rank");
    if (runs[task.number]++ == 0 && task.number % 2 == 0) throw std::bad_alloc();
    return packet(task);
  };
  CHECK(run(job, work) == "abcdefghijklmnopqrstuvwxyz");
}

TEST_CASE("a task that keeps failing ends the job with its cause, after those before it") {
  const bool is_hopeless = GENERATE(false, true);
  std::atomic<int> runs{0};
  const auto work = [&](const Task& task) {
    if (task.number != 3) return packet(task);
    ++runs;
    if (is_hopeless) throw PermanentError("!");
    throw std::runtime_error("!");
  };
  CHECK(run({9, {}, {}}, work) == "abc!");
  int total = runs;
  MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  CHECK(total == (is_hopeless ? 1 : 6));
}

TEST_CASE("a job can grow, and dropping tasks cancels them") {
  const auto take = [](Index task, std::string_view) {
    return task == 0 ? FollowUp{{"x", "y", "", ""}} : FollowUp{{}, std::vector<Index>(1, task + 2)};
  };
  const auto work = [](const Task& task) {
    while (task.number > 2) task.poll();
    return task.number == 0 ? "first" : Bytes(task.input);
  };
  CHECK(run({1, {}, take}, work) == "firstxy");
}

TEST_CASE("ranks and threads that wait are asleep") {
  const auto work = [](const Task& task) {
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    return packet(task);
  };
  TaskFarm farm(MPI_COMM_WORLD);
  TaskRunner runner{work, gridcheck::detail::host_threads()};
  const std::clock_t start = std::clock();
  if (farm.is_manager()) {
    farm.manage({1, {}, [](Index, std::string_view) { return FollowUp(); }}, runner);
    farm.stop_workers(0);
  } else {
    farm.serve([&](std::string_view) { return runner; });
  }
  CHECK(std::clock() - start < CLOCKS_PER_SEC / 5);
}
