// The public calls on boards.
#include <gridcheck/validate.hpp>

#include "rules/access.hpp"
#include "validate/road.hpp"

namespace gridcheck {

using detail::Comm;
using detail::Road;

Report detail::validate(SpaceRef space, const Board& board, Ranks ranks, const Options& options) {
  return Road(space, board, ranks, Comm::Use::borrow, options).run();
}

Report validate(const Board& board, MPI_Comm comm, const Options& options) {
  return detail::validate({}, board, comm, options);
}

Report validate_local(const Board& board, const Options& options) {
  return detail::validate({}, board, std::nullopt, options);
}

bool detail::probably_complete(SpaceRef space, const Board& board, Ranks ranks, Options options) {
  options.max_violations = 0;
  return Road(space, board, ranks, Comm::Use::borrow, options, Purpose::fingerprint)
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
  const detail::Call call({}, board, comm, options, same_purpose(detail::Purpose::scratch_bytes));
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
    : road_(std::make_unique<Road>(space, board, ranks, Comm::Use::duplicate, options)) {}

Validator::Validator(Validator&& other) noexcept = default;
Validator& Validator::operator=(Validator&& other) noexcept = default;
Validator::~Validator() = default;

namespace {

Road& checked(const std::unique_ptr<Road>& road) {
  if (!road) throw Error("this Validator has been moved from");
  return *road;
}

}  // namespace

Report Validator::validate() { return validate(detail::Access::cells(checked(road_).board())); }

Report Validator::validate(const Cells& cells) { return checked(road_).run(cells); }

}  // namespace gridcheck
