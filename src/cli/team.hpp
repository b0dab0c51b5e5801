#pragma once

#include <mpi.h>

#include <cstdint>
#include <memory>
#include <vector>

#include <gridcheck/report.hpp>

#include "io/chunk.hpp"
#include "io/format.hpp"

namespace gridcheck::cli {

/// What the ranks found in a run of small boards.
struct Verdicts {
  std::vector<Status> statuses;
  std::int64_t violation_count = 0;
};

/// The ranks of the program. Rank 0 leads: it alone reads, prints and decides how the run ends,
/// while the others serve its orders. An order that fails, fails on all ranks, and the others then
/// wait for the next. So nothing that rank 0 throws can leave them behind in a collective call.
class Team {
 public:
  explicit Team(MPI_Comm comm);

  bool leads() const { return rank_ == 0; }

  /// For the other ranks: takes orders until dismissed, and returns the exit status.
  int serve();

  /// Validates a chunk, with a share of the boards on each rank.
  Verdicts validate_boards(const io::Shape& shape, const io::Chunk& chunk);

  /// Validates one board of a chunk, with a share of its first axis on each rank.
  Report validate_grid(const io::Shape& shape, const io::Chunk& chunk, std::int64_t board);

  /// The last order: all ranks exit with `status`.
  void dismiss(int status);

 private:
  struct Order;
  struct Share;

  void broadcast(Order& order) const;

  /// For rank 0: tells the others of a task, and first of its rules file if that is new to them.
  void announce(Order& order, const io::Shape& shape);

  /// Collective. Only rank 0 has `file`.
  void share_rules(const Order& order, std::shared_ptr<const io::RulesFile> file);

  // Collective. Only rank 0 has `cells`.
  Share deal(const Order& order, const void* cells, const void* givens = nullptr);
  Verdicts run_boards(const Order& order, const void* cells, const void* givens);
  Report run_grid(const Order& order, const void* cells);

  MPI_Comm comm_;
  int rank_ = 0;
  int size_ = 1;
  io::CellArray received_;
  std::shared_ptr<const io::RulesFile> file_;  ///< The last that was shared.
};

}  // namespace gridcheck::cli
