// Jobs on real ranks and threads.
#include "tasks/crew.hpp"

#include <atomic>
#include <ctime>
#include <map>
#include <mutex>
#include <thread>

#include "catch.hpp"
#include "runtime/space.hpp"

using namespace gridcheck::detail::tasks;
using gridcheck::Schedule;
using gridcheck::detail::Index;

namespace {

/// Collective. Returns what rank 0 has taken, or the message of its error.
std::string run(Job job, const std::function<Bytes(const Task&)>& work) {
  Crew crew(MPI_COMM_WORLD);
  Labour labour{work, gridcheck::detail::host_threads()};
  if (!crew.leads()) return crew.serve([&](std::string_view) { return labour; });
  std::string all;
  const auto next = job.take;
  job.take = [&](Index task, std::string_view result) {
    all += result;
    return next ? next(task, result) : Sequel();
  };
  try {
    crew.lead(job, labour);
  } catch (const gridcheck::Error& error) {
    all += error.what();
  }
  crew.dismiss(all);
  return all;
}

Bytes letter(const Task& task) { return {static_cast<char>('a' + task.number)}; }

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
    return letter(task);
  };
  CHECK(run(job, work) == "abcdefghijklmnopqrstuvwxyz");
}

TEST_CASE("a task that keeps failing ends the job with its cause, after those before it") {
  const bool is_hopeless = GENERATE(false, true);
  std::atomic<int> runs{0};
  const auto work = [&](const Task& task) {
    if (task.number != 3) return letter(task);
    ++runs;
    if (is_hopeless) throw Hopeless("!");
    throw std::runtime_error("!");
  };
  CHECK(run({9, {}, {}}, work) == "abc!");
  int total = runs;
  MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  CHECK(total == (is_hopeless ? 1 : 6));
}

TEST_CASE("a job can grow, and dropping tasks cancels them") {
  const auto take = [](Index task, std::string_view) {
    return task == 0 ? Sequel{{"x", "y", "", ""}} : Sequel{{}, std::vector<Index>(1, task + 2)};
  };
  const auto work = [](const Task& task) {
    while (task.number > 2) task.pulse();
    return task.number == 0 ? "first" : Bytes(task.input);
  };
  CHECK(run({1, {}, take}, work) == "firstxy");
}

TEST_CASE("ranks and threads that wait are asleep") {
  const auto work = [](const Task& task) {
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    return letter(task);
  };
  Crew crew(MPI_COMM_WORLD);
  Labour labour{work, gridcheck::detail::host_threads()};
  const std::clock_t start = std::clock();
  if (crew.leads()) {
    crew.lead({1, {}, [](Index, std::string_view) { return Sequel(); }}, labour);
    crew.dismiss("");
  } else {
    crew.serve([&](std::string_view) { return labour; });
  }
  CHECK(std::clock() - start < CLOCKS_PER_SEC / 5);
}
