// The public calls on boards.
#include <gridcheck/validate.hpp>

#include "checks/grid/grid_check.hpp"
#include "checks/grid/small_board.hpp"
#include "core/out_of_memory.hpp"
#include "driver/check.hpp"

namespace gridcheck {

using detail::GridCheck;

Report detail::validate(SpaceRef space, const Board& board, Ranks ranks, const Options& options) {
  if (!ranks && space.instance == nullptr && options.engine == Engine::automatic &&
      options.memory_limit == 0 && tuning().small_calls) {
    Space::require_running();
    try {
      if (auto report = report_if_small_and_valid(board)) return std::move(*report);
    } catch (const std::bad_alloc&) {
      throw Error(out_of_memory_cause);
    }
  }
  return run_once<GridCheck>(space, ranks, options, board);
}

Report validate(const Board& board, MPI_Comm comm, const Options& options) {
  return detail::validate({}, board, comm, options);
}

Report validate_local(const Board& board, const Options& options) {
  return detail::validate({}, board, std::nullopt, options);
}

bool detail::probably_complete(SpaceRef space, const Board& board, Ranks ranks, Options options) {
  struct FingerprintCheck : GridCheck {
    using GridCheck::GridCheck;
    bool execute() {
      const bool match = fingerprints_match();
      // Also after a mismatch: only the rest notices a wrong call.
      return GridCheck::execute().status() == Status::complete && match;
    }
  };
  options.max_violations = 0;
  return run_once<FingerprintCheck>(space, ranks, options, board, Operation::fingerprint);
}

bool probably_complete(const Board& board, MPI_Comm comm, const Options& options) {
  return detail::probably_complete({}, board, comm, options);
}

bool probably_complete_local(const Board& board, const Options& options) {
  return detail::probably_complete({}, board, std::nullopt, options);
}

namespace {

std::uint64_t planned_bytes(const Board& board, detail::Ranks ranks, const Options& options) {
  detail::Context context({}, ranks, options);
  return GridCheck(context, board, detail::Operation::scratch_bytes).scratch_bytes();
}

}  // namespace

std::uint64_t scratch_bytes(const Board& board, MPI_Comm comm, const Options& options) {
  return planned_bytes(board, comm, options);
}

std::uint64_t scratch_bytes(const Board& board, const Options& options) {
  return planned_bytes(board, std::nullopt, options);
}

detail::KeptCheck* detail::keep(SpaceRef space, const Board& board, Ranks ranks,
                                const Options& options) {
  return set_up<GridCheck>(space, ranks, options, board).release();
}

}  // namespace gridcheck
