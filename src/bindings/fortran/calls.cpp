// The way from Fortran to C's calls: it converts the communicator, and spreads a mistake that one
// rank has found in its arguments to all.
#include <ISO_Fortran_binding.h>

#include <numeric>

#include "bindings/c/arguments.hpp"
#include "comm/comm.hpp"

namespace {

using gridcheck::detail::Comm;
using gridcheck::detail::fail;
using gridcheck::detail::Ranks;
using Numbers = std::vector<std::int64_t>;

/// As in c_interface.f90.
enum class Call : int { board, batch, ids, coloring, solve, solve_batch };

/// The communicator of mpi is an integer, and that of mpi_f08 a type that holds only this integer.
Ranks ranks_of(const CFI_cdesc_t* comm) {
  if (comm == nullptr) return std::nullopt;
  const bool is_handle = comm->type == CFI_type_int32_t || comm->type == CFI_type_int64_t ||
                         comm->type == CFI_type_struct || comm->type == CFI_type_other;
  if (!is_handle || comm->rank != 0 || comm->elem_len != sizeof(MPI_Fint))
    fail("comm must be a communicator of mpi or mpi_f08");
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  if (started == 0 || ended != 0) fail("MPI is not running: call MPI_Init, or leave out comm");
  return MPI_Comm_f2c(*static_cast<const MPI_Fint*>(comm->base_addr));
}

/// Unless there are `ids`, numbers `count` items a rank from 1, where C would start at 0.
void number_from_one(const Comm& comm, std::int64_t count, Numbers& numbers, gridcheck_array& ids) {
  const std::int64_t first = comm.sum_of_lower_ranks(count) + 1;
  comm.agree([&] {
    if (ids.type != 0) return;
    numbers.resize(count);
    std::iota(numbers.begin(), numbers.end(), first);
    ids = gridcheck_flat(numbers.data(), GRIDCHECK_INT64, count);
  });
}

/// Calls `collective` or its local twin, and throws what it reports.
template <class Subject, class Options, class Result>
void run(int (*collective)(const Subject*, MPI_Comm, const Options*, Result*),
         int (*local)(const Subject*, const Options*, Result*), const void* subject, Ranks ranks,
         const void* options, void* result) {
  const auto* it = static_cast<const Subject*>(subject);
  const auto* chosen = static_cast<const Options*>(options);
  auto* out = static_cast<Result*>(result);
  const int status = ranks ? collective(it, *ranks, chosen, out) : local(it, chosen, out);
  if (status != GRIDCHECK_OK) throw gridcheck::Error(gridcheck_last_error());
}

void run_coloring(gridcheck_coloring coloring, const Comm& comm, Ranks ranks, const void* options,
                  void* result) {
  Numbers ids;
  Numbers column_ids;
  // Columns take the vertices' IDs only if the caller gave those. Every rank makes both calls,
  // since nothing has checked yet that they have the same modifiers.
  const bool numbers_columns =
      coloring.distance == GRIDCHECK_PARTIAL_DISTANCE_2 && coloring.ids.type == 0;
  gridcheck_array unused{};
  number_from_one(comm, numbers_columns ? coloring.colors.extents[0] : 0, column_ids,
                  numbers_columns ? coloring.column_ids : unused);
  number_from_one(comm, coloring.offsets.extents[0] - 1, ids, coloring.ids);
  run(gridcheck_validate_coloring, gridcheck_validate_coloring_local, &coloring, ranks, options,
      result);
}

}  // namespace

/// `fault` is empty if this rank has found none, and `comm` is null for local work.
extern "C" int gridcheck_fortran_call(Call call, const void* subject, const void* options,
                                      void* result, const char* fault, const CFI_cdesc_t* comm) {
  return gridcheck::detail::c::guarded([&] {
    const Ranks ranks = ranks_of(comm);
    const Comm all(ranks, Comm::Use::borrow);
    all.agree([&] {
      if (*fault != '\0') throw gridcheck::Error(fault);
    });
    const auto with = [&](auto collective, auto local) {
      run(collective, local, subject, ranks, options, result);
    };
    switch (call) {
      case Call::board:
        return with(gridcheck_validate, gridcheck_validate_local);
      case Call::batch:
        return with(gridcheck_validate_batch, gridcheck_validate_batch_local);
      case Call::ids:
        return with(gridcheck_validate_ids, gridcheck_validate_ids_local);
      case Call::coloring:
        return run_coloring(*static_cast<const gridcheck_coloring*>(subject), all, ranks, options,
                            result);
      case Call::solve:
        return with(gridcheck_solve, gridcheck_solve_local);
      case Call::solve_batch:
        return with(gridcheck_solve_batch, gridcheck_solve_batch_local);
    }
  });
}
