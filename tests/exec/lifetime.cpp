// Who starts and ends MPI and Kokkos. The order matters, so this is one story in one process.
#include <Kokkos_Core.hpp>

#include <cstdlib>
#include <optional>
#include <thread>

#include <gridcheck/gridcheck.hpp>

#include "catch.hpp"
#include "support/classic.hpp"

using namespace gridcheck;

TEST_CASE("the library lives within whatever of MPI and Kokkos is running") {
  const std::vector<int> cells = support::classic();
  const Board board(Rules::sudoku(3, 3), cells);

  CHECK(version() == std::string(GRIDCHECK_VERSION));
  CHECK(build_info().execution_space == Kokkos::DefaultExecutionSpace::name());
  CHECK_FALSE(Kokkos::is_initialized());

  for (const char* count : {"0", "-1", "600", "two", ""}) {
    setenv("KOKKOS_NUM_THREADS", count, 1);
    CHECK_THROWS_WITH(validate_local(board), ContainsSubstring("KOKKOS_NUM_THREADS"));
  }
  unsetenv("KOKKOS_NUM_THREADS");
#ifdef KOKKOS_ENABLE_OPENMP
  std::string message;
#pragma omp parallel num_threads(2)
#pragma omp master
  try {
    validate_local(board);
  } catch (const Error& error) {
    message = error.what();
  }
  CHECK_THAT(message, ContainsSubstring("before the parallel region"));
  omp_set_num_threads(3);
  omp_set_max_active_levels(0);
#endif
  CHECK(validate_local(board).blanks() == 51);
  CHECK(Kokkos::is_initialized());
#ifdef KOKKOS_ENABLE_OPENMP
  CHECK(omp_get_max_threads() == 3);
  CHECK(omp_get_max_active_levels() == 0);

  // Settings with which OpenMP gives fewer threads than Kokkos counts on must not lose any work.
  const std::vector<int> ones(81, 1);
  for (const int levels : {0, 1}) {
    omp_set_max_active_levels(levels);
    omp_set_dynamic(levels);
    CHECK(validate_local(Board(board.rules(), ones)).violation_count() == 27);
    CHECK(omp_get_dynamic() == levels);
  }
  omp_set_dynamic(0);
  std::int64_t found = 0;
#pragma omp parallel for reduction(+ : found)
  for (int i = 0; i < 8; ++i) found += validate_local(Board(board.rules(), ones)).violation_count();
  CHECK(found == 8 * 27);
#endif

  std::vector<std::int64_t> blanks(4);
  std::vector<std::thread> threads;
  threads.reserve(blanks.size());
  for (std::int64_t& total : blanks) {
    threads.emplace_back([&] {
      for (int i = 0; i < 20; ++i) total += validate_local(board).blanks();
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(blanks == std::vector<std::int64_t>(4, 20L * 51));

  CHECK_THROWS_WITH(validate(board, MPI_COMM_WORLD), ContainsSubstring("MPI is not initialized"));
  MPI_Init(nullptr, nullptr);
  std::optional<Validator> validator(std::in_place, board, MPI_COMM_WORLD);
  CHECK(validator->validate().valid());

  Kokkos::finalize();
  CHECK_THROWS_WITH(validator->validate(), ContainsSubstring("Kokkos has been finalized"));
  CHECK_THROWS_WITH(validate_local(board), ContainsSubstring("Kokkos has been finalized"));
  MPI_Finalize();
  CHECK_THROWS_WITH(validate(board, MPI_COMM_WORLD), ContainsSubstring("MPI has been finalized"));
  CHECK_THROWS_AS(validator->validate(), Error);
  validator.reset();
}

int main(int argc, char** argv) { return run_tests(argc, argv); }
