// What a rank sends for a valid Sudoku, on the first 2 to 32 ranks of one job.
#include "support/traffic.hpp"

#include "catch.hpp"
#include "support/storage.hpp"

using namespace gridcheck;
using namespace support;

namespace {

constexpr int box = 30;
constexpr std::int64_t n = box * box;

Part part_of(int rank, int down, int across) {
  Part part = slice({n, n}, 0, rank / across, down);
  const Part columns = slice({n, n}, 1, rank % across, across);
  part.offset[1] = columns.offset[1];
  part.extents[1] = columns.extents[1];
  return part;
}

std::int64_t send_and_count(MPI_Comm comm, int down, int across) {
  const Rules rules = Rules::sudoku(box, box);
  const Part part = part_of(world_rank(), down, across);
  std::vector<std::uint16_t> cells;
  for (std::int64_t r = part.offset[0]; r < part.offset[0] + part.extents[0]; ++r) {
    for (std::int64_t c = part.offset[1]; c < part.offset[1] + part.extents[1]; ++c) {
      cells.push_back(static_cast<std::uint16_t>(1 + (r % box * box + r / box + c) % n));
    }
  }
  const Board board(rules, cells, part.block());
  {
    Validator validator(board, comm);
    const Traffic warm;
    CHECK(validator.validate().status() == Status::complete);
    // A cell travels at most once for each family whose groups span ranks.
    CHECK(warm.message_bytes <= 2 * static_cast<std::int64_t>(cells.size()) * (across > 1 ? 3 : 2));
    CHECK(warm.collectives == 2);
  }
  const Traffic cold;
  CHECK(validate(board, comm).valid());
  CHECK(cold.collectives <= 8 + 4 * 3);
  return cold.bytes;
}

/// The most that any rank sends in a one-shot call.
std::int64_t most_bytes(int down, int across) {
  CAPTURE(down, across);
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world_rank() < down * across ? 0 : MPI_UNDEFINED, 0, &comm);
  std::int64_t bytes = 0;
  if (comm != MPI_COMM_NULL) {
    bytes = send_and_count(comm, down, across);
    MPI_Comm_free(&comm);
  }
  MPI_Allreduce(MPI_IN_PLACE, &bytes, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
  return bytes;
}

}  // namespace

TEST_CASE("ranks send less as they become many") {
  REQUIRE(world_size() == 32);
  CHECK(most_bytes(2, 1) <= n * n / 2 + 1000);
  const std::int64_t on_8 = most_bytes(8, 1);
  CHECK(most_bytes(32, 1) < on_8);
  CHECK(most_bytes(4, 8) > 0);
}
