// Rank 0 of a job whose rank 1 is in another language, and makes the same calls in the same order.
#include <cstdio>
#include <string>

#include <gridcheck/gridcheck.hpp>

using namespace gridcheck;

namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "the C++ rank has a wrong result for %s\n", what);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const Rules rules = Rules::latin(2);
  const int cells[] = {1, 0, 0, 0};
  const int offsets[] = {0, 1};
  const int one[] = {1};
  require(validate(Board(rules, cells), MPI_COMM_WORLD).blanks() == 3, "a board");
  require(validate(Ids(one), MPI_COMM_WORLD).violation_count() == 1, "IDs");
  const Report edge = validate(Coloring(Graph(offsets, one), one), MPI_COMM_WORLD);
  require(edge.violations().at(0).cells == std::vector<std::int64_t>{0, 1}, "a colouring");
  try {
    validate(Ids(one), MPI_COMM_WORLD);
    require(false, "the other rank's mistake");
  } catch (const Error& error) {
    require(std::string(error.what()).rfind("rank 1: ", 0) == 0, "the other rank's mistake");
  }
  require(solve(Board(rules, cells), MPI_COMM_WORLD).count == 1, "solving");
  require(solve(Batch(rules, cells), MPI_COMM_WORLD).size() == 1, "solving a batch");
  // Python's batches are local.
  if (argc == 1) require(validate(Batch(rules, cells), {}, MPI_COMM_WORLD).partial == 2, "a batch");
  MPI_Finalize();
}
