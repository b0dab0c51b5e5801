// The calls that may be collective. The ranks first agree that their arguments make sense.
#include <memory>
#include <optional>

#include "bindings/c/arguments.hpp"
#include "comm/comm.hpp"

using namespace gridcheck;
using namespace gridcheck::detail::c;
using detail::Comm;
using detail::Ranks;

namespace {

template <class Subject, class Described>
int make_report(Subject (*subject_of)(const Described*), const Described* described, Ranks ranks,
                const gridcheck_options* options, gridcheck_report** report) {
  return guarded([&] {
    if (report != nullptr) *report = nullptr;
    std::optional<Subject> subject;
    Options chosen;
    Comm(ranks, Comm::Use::borrow).agree([&] {
      required(report, "report");
      subject = subject_of(described);
      chosen = options_of(options);
    });
    auto made = std::make_unique<gridcheck_report>();
    made->report = detail::validate({}, *subject, ranks, chosen);
    for (const Violation& violation : made->report.violations()) {
      made->ranks.emplace_back();
      made->slots.emplace_back();
      for (const Place& place : violation.places) {
        made->ranks.back().push_back(place.rank);
        made->slots.back().push_back(place.slot);
      }
    }
    *report = made.release();
  });
}

int fill_results(const gridcheck_board* boards, Ranks ranks, const gridcheck_options* options,
                 gridcheck_results* results) {
  return guarded([&] {
    std::optional<Batch> batch;
    Options chosen;
    Comm(ranks, Comm::Use::borrow).agree([&] {
      required(results, "results");
      batch = batch_of(boards);
      chosen = options_of(options);
    });
    const Tally tally = detail::validate({}, *batch, results_of(*results), ranks, chosen);
    results->invalid = tally.invalid;
    results->partial = tally.partial;
    results->complete = tally.complete;
  });
}

template <class Subject>
int make_solutions(Subject (*subject_of)(const gridcheck_board*), const gridcheck_board* boards,
                   Ranks ranks, const gridcheck_solve_options* options,
                   gridcheck_solutions** solutions) {
  return guarded([&] {
    if (solutions != nullptr) *solutions = nullptr;
    std::optional<Subject> subject;
    SolveOptions chosen;
    Comm(ranks, Comm::Use::borrow).agree([&] {
      required(solutions, "solutions");
      subject = subject_of(boards);
      chosen = options_of(options);
    });
    const std::int64_t limit = options != nullptr && options->limit != 0 ? options->limit : 1;
    *solutions = new gridcheck_solutions{{detail::count_solutions(*subject, limit, ranks, chosen)}};
  });
}

}  // namespace

int gridcheck_validate(const gridcheck_board* board, MPI_Comm comm,
                       const gridcheck_options* options, gridcheck_report** report) {
  return make_report(board_of, board, comm, options, report);
}

int gridcheck_validate_local(const gridcheck_board* board, const gridcheck_options* options,
                             gridcheck_report** report) {
  return make_report(board_of, board, std::nullopt, options, report);
}

int gridcheck_validate_batch(const gridcheck_board* boards, MPI_Comm comm,
                             const gridcheck_options* options, gridcheck_results* results) {
  return fill_results(boards, comm, options, results);
}

int gridcheck_validate_batch_local(const gridcheck_board* boards, const gridcheck_options* options,
                                   gridcheck_results* results) {
  return fill_results(boards, std::nullopt, options, results);
}

int gridcheck_validate_ids(const gridcheck_ids* ids, MPI_Comm comm,
                           const gridcheck_options* options, gridcheck_report** report) {
  return make_report(ids_of, ids, comm, options, report);
}

int gridcheck_validate_ids_local(const gridcheck_ids* ids, const gridcheck_options* options,
                                 gridcheck_report** report) {
  return make_report(ids_of, ids, std::nullopt, options, report);
}

int gridcheck_validate_coloring(const gridcheck_coloring* coloring, MPI_Comm comm,
                                const gridcheck_options* options, gridcheck_report** report) {
  return make_report(coloring_of, coloring, comm, options, report);
}

int gridcheck_validate_coloring_local(const gridcheck_coloring* coloring,
                                      const gridcheck_options* options, gridcheck_report** report) {
  return make_report(coloring_of, coloring, std::nullopt, options, report);
}

int gridcheck_solve(const gridcheck_board* board, MPI_Comm comm,
                    const gridcheck_solve_options* options, gridcheck_solutions** solutions) {
  return make_solutions(board_of, board, comm, options, solutions);
}

int gridcheck_solve_local(const gridcheck_board* board, const gridcheck_solve_options* options,
                          gridcheck_solutions** solutions) {
  return make_solutions(board_of, board, std::nullopt, options, solutions);
}

int gridcheck_solve_batch(const gridcheck_board* boards, MPI_Comm comm,
                          const gridcheck_solve_options* options, gridcheck_solutions** solutions) {
  return make_solutions(batch_of, boards, comm, options, solutions);
}

int gridcheck_solve_batch_local(const gridcheck_board* boards,
                                const gridcheck_solve_options* options,
                                gridcheck_solutions** solutions) {
  return make_solutions(batch_of, boards, std::nullopt, options, solutions);
}
