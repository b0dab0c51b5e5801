// The public calls on boards.
#include <gridcheck/validate.hpp>

#include "core/access.hpp"
#include "grid/grid_check.hpp"

namespace gridcheck {

using detail::Comm;
using detail::GridCheck;

Report detail::validate(SpaceRef space, const Board& board, Ranks ranks, const Options& options) {
  return GridCheck(space, board, ranks, Comm::Use::borrow, options).run();
}

Report validate(const Board& board, MPI_Comm comm, const Options& options) {
  return detail::validate({}, board, comm, options);
}

Report validate_local(const Board& board, const Options& options) {
  return detail::validate({}, board, std::nullopt, options);
}

bool detail::probably_complete(SpaceRef space, const Board& board, Ranks ranks, Options options) {
  options.max_violations = 0;
  return GridCheck(space, board, ranks, Comm::Use::borrow, options, Operation::fingerprint)
      .probably_complete();
}

bool probably_complete(const Board& board, MPI_Comm comm, const Options& options) {
  return detail::probably_complete({}, board, comm, options);
}

bool probably_complete_local(const Board& board, const Options& options) {
  return detail::probably_complete({}, board, std::nullopt, options);
}

namespace {

std::uint64_t planned_bytes(const Board& board, detail::Ranks ranks, const Options& options) {
  const Comm comm(ranks, Comm::Use::borrow);
  const detail::Call call({}, board, comm, options,
                          same_operation(detail::Operation::scratch_bytes));
  std::uint64_t bytes = 0;
  comm.agree([&] { bytes = scratch_bytes(call.plan(), call.request.on_device); });
  return bytes;
}

}  // namespace

std::uint64_t scratch_bytes(const Board& board, MPI_Comm comm, const Options& options) {
  return planned_bytes(board, comm, options);
}

std::uint64_t scratch_bytes(const Board& board, const Options& options) {
  return planned_bytes(board, std::nullopt, options);
}

Validator::Validator(detail::SpaceRef space, const Board& board, detail::Ranks ranks,
                     const Options& options)
    : check_(std::make_unique<GridCheck>(space, board, ranks, Comm::Use::duplicate, options)) {}

Validator::Validator(Validator&& other) noexcept = default;
Validator& Validator::operator=(Validator&& other) noexcept = default;
Validator::~Validator() = default;

namespace {

GridCheck& checked(const std::unique_ptr<GridCheck>& check) {
  if (!check) throw Error("this Validator has been moved from");
  return *check;
}

}  // namespace

Report Validator::validate() { return validate(detail::Access::cells(checked(check_).board())); }

Report Validator::validate(const Cells& cells) { return checked(check_).run(cells); }

}  // namespace gridcheck
