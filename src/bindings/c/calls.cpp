// The calls that may be collective, for C and for Fortran. They make the MPI calls of C++ and no
// more.
#include <memory>
#include <optional>

#include "bindings/c/fortran.hpp"
#include "bindings/c/layouts.hpp"
#include "checks/graph/access.hpp"
#include "driver/check.hpp"

using namespace gridcheck;
using namespace gridcheck::detail::c;
using detail::Context;

namespace {

/// As in c_interface.f90.
enum class Function {
  board,
  batch,
  ids,
  coloring,
  solve,
  solve_batch,
  graph,
  ids_validator,
  coloring_validator,
  graph_validator,
  board_validator
};

template <class Subject, class Visit>
auto with_subject(const Subject& subject, const Visit& visit) {
  return visit(subject);
}
template <class... Subjects, class Visit>
auto with_subject(const std::variant<Subjects...>& subject, const Visit& visit) {
  return std::visit(visit, subject);
}

struct Invocation {
  Function function;
  int version;  ///< Of the caller's structs.
  const void* subject;
  const void* options;
  void* result;
  detail::Ranks ranks = {};
  int origin = 0;

  template <class Subject, class Described>
  Subject read(Subject (*subject_of)(const Described&), const char* name) const {
    required(static_cast<const char*>(subject), name);
    Subject made = subject_of(read_struct<Described>(subject, version));
    if constexpr (std::is_same_v<Subject, Coloring> || std::is_same_v<Subject, Graph>)
      detail::GraphAccess::number_from(made, origin);
    return made;
  }

  /// Makes a handle, and has `fill` do the call.
  template <class Handle, class Chosen, class SubjectOf, class Fill>
  void make(const char* handle_name, SubjectOf subject_of, const char* name,
            const Fill& fill) const {
    auto** const out = static_cast<Handle**>(result);
    if (out != nullptr) *out = nullptr;
    const auto given = read_struct<Chosen>(options, version);
    std::optional<decltype(read(subject_of, name))> made;
    decltype(options_of(given)) chosen;
    std::unique_ptr<Handle> handle;
    Context::prepare(ranks, [&] {
      required(out, handle_name);
      made = read(subject_of, name);
      chosen = options_of(given);
      handle = std::make_unique<Handle>();
    });
    with_subject(*made, [&](const auto& one) { fill(*handle, one, chosen, given); });
    *out = handle.release();
  }

  template <class SubjectOf>
  void validate(SubjectOf subject_of, const char* name) const {
    make<gridcheck_report, gridcheck_options>(
        "report", subject_of, name,
        [&](gridcheck_report& handle, const auto& made, const Options& chosen, const auto&) {
          handle.report = detail::validate({}, made, ranks, chosen);
          handle.origin = origin;
        });
  }

  template <class SubjectOf>
  void solve(SubjectOf subject_of, const char* name) const {
    make<gridcheck_solutions, gridcheck_solve_options>(
        "solutions", subject_of, name,
        [&](gridcheck_solutions& handle, const auto& made, const SolveOptions& chosen,
            const auto& given) {
          handle.found =
              detail::count_solutions(made, given.limit != 0 ? given.limit : 1, ranks, chosen);
        });
  }

  template <class SubjectOf>
  void keep(SubjectOf subject_of, const char* name) const {
    make<gridcheck_validator, gridcheck_options>(
        "validator", subject_of, name,
        [&](gridcheck_validator& handle, const auto& made, const Options& chosen, const auto&) {
          handle.validator = ranks ? Validator(made, *ranks, chosen) : Validator(made, chosen);
          handle.origin = origin;
        });
  }

  void validate_batch() const {
    auto* const out = static_cast<gridcheck_results*>(result);
    auto results = read_struct<gridcheck_results>(out, version);
    std::optional<Batch> batch;
    Options chosen;
    Context::prepare(ranks, [&] {
      required(out, "results");
      batch = read(batch_of, "boards");
      if (results.size != 0 && results.size != static_cast<int64_t>(batch->size()))
        detail::fail("the batch has {} boards, but the results have room for {}", batch->size(),
                     results.size);
      chosen = options_of(read_struct<gridcheck_options>(options, version));
    });
    const gridcheck_array cells = read_struct<gridcheck_board>(subject, version).cells;
    const Tally tally = detail::validate({}, *batch, results_of(results, cells), ranks, chosen);
    results.invalid = tally.invalid;
    results.partial = tally.partial;
    results.complete = tally.complete;
    write_struct(out, "results", version, results);
  }

  void run() const {
    if (function == Function::board) validate(board_of, "board");
    if (function == Function::board_validator) keep(board_of, "board");
    if (function == Function::batch) validate_batch();
    if (function == Function::ids) validate(question_of, "ids");
    if (function == Function::ids_validator) keep(question_of, "ids");
    if (function == Function::graph) validate(graph_of, "graph");
    if (function == Function::graph_validator) keep(graph_of, "graph");
    if (function == Function::coloring) validate(coloring_of, "coloring");
    if (function == Function::coloring_validator) keep(coloring_of, "coloring");
    if (function == Function::solve) solve(board_of, "board");
    if (function == Function::solve_batch) solve(batch_of, "boards");
  }
};

int invoke(const Invocation& invocation) {
  return guarded([&] { invocation.run(); });
}

}  // namespace

int gridcheck_fortran_invoke(int call, const void* subject, const void* options, void* result,
                             const char* fault, const MPI_Fint* comm) {
  return guarded([&] {
    if (comm != nullptr && !detail::mpi_is_running())
      throw Error("MPI is not running: call MPI_Init, or leave out comm");
    const auto ranks = comm != nullptr ? detail::Ranks(MPI_Comm_f2c(*comm)) : std::nullopt;
    if (*fault != '\0') Context::refuse(ranks, fault);
    Invocation{static_cast<Function>(call), latest_version, subject, options, result, ranks, 1}
        .run();
  });
}

int gridcheck_validate(const gridcheck_board* board, MPI_Comm comm,
                       const gridcheck_options* options, gridcheck_report** report) {
  return invoke({Function::board, 2, board, options, report, comm});
}

int gridcheck_validate_local(const gridcheck_board* board, const gridcheck_options* options,
                             gridcheck_report** report) {
  return invoke({Function::board, 2, board, options, report});
}

int gridcheck_validate_batch(const gridcheck_board* boards, MPI_Comm comm,
                             const gridcheck_options* options, gridcheck_results* results) {
  return invoke({Function::batch, 2, boards, options, results, comm});
}

int gridcheck_validate_batch_local(const gridcheck_board* boards, const gridcheck_options* options,
                                   gridcheck_results* results) {
  return invoke({Function::batch, 2, boards, options, results});
}

int gridcheck_validate_ids(const gridcheck_ids* ids, MPI_Comm comm,
                           const gridcheck_options* options, gridcheck_report** report) {
  return invoke({Function::ids, 2, ids, options, report, comm});
}

int gridcheck_validate_ids_local(const gridcheck_ids* ids, const gridcheck_options* options,
                                 gridcheck_report** report) {
  return invoke({Function::ids, 2, ids, options, report});
}

int gridcheck_validate_graph(const gridcheck_graph* graph, MPI_Comm comm,
                             const gridcheck_options* options, gridcheck_report** report) {
  return invoke({Function::graph, 2, graph, options, report, comm});
}

int gridcheck_validate_graph_local(const gridcheck_graph* graph, const gridcheck_options* options,
                                   gridcheck_report** report) {
  return invoke({Function::graph, 2, graph, options, report});
}

int gridcheck_validate_coloring(const gridcheck_coloring* coloring, MPI_Comm comm,
                                const gridcheck_options* options, gridcheck_report** report) {
  return invoke({Function::coloring, 2, coloring, options, report, comm});
}

int gridcheck_validate_coloring_local(const gridcheck_coloring* coloring,
                                      const gridcheck_options* options, gridcheck_report** report) {
  return invoke({Function::coloring, 2, coloring, options, report});
}

int gridcheck_solve(const gridcheck_board* board, MPI_Comm comm,
                    const gridcheck_solve_options* options, gridcheck_solutions** solutions) {
  return invoke({Function::solve, 2, board, options, solutions, comm});
}

int gridcheck_solve_local(const gridcheck_board* board, const gridcheck_solve_options* options,
                          gridcheck_solutions** solutions) {
  return invoke({Function::solve, 2, board, options, solutions});
}

int gridcheck_solve_batch(const gridcheck_board* boards, MPI_Comm comm,
                          const gridcheck_solve_options* options, gridcheck_solutions** solutions) {
  return invoke({Function::solve_batch, 2, boards, options, solutions, comm});
}

int gridcheck_solve_batch_local(const gridcheck_board* boards,
                                const gridcheck_solve_options* options,
                                gridcheck_solutions** solutions) {
  return invoke({Function::solve_batch, 2, boards, options, solutions});
}

int gridcheck_validator_for_board(const gridcheck_board* board, MPI_Comm comm,
                                  const gridcheck_options* options,
                                  gridcheck_validator** validator) {
  return invoke({Function::board_validator, 2, board, options, validator, comm});
}

int gridcheck_validator_for_board_local(const gridcheck_board* board,
                                        const gridcheck_options* options,
                                        gridcheck_validator** validator) {
  return invoke({Function::board_validator, 2, board, options, validator});
}

int gridcheck_validator_for_coloring(const gridcheck_coloring* coloring, MPI_Comm comm,
                                     const gridcheck_options* options,
                                     gridcheck_validator** validator) {
  return invoke({Function::coloring_validator, 2, coloring, options, validator, comm});
}

int gridcheck_validator_for_coloring_local(const gridcheck_coloring* coloring,
                                           const gridcheck_options* options,
                                           gridcheck_validator** validator) {
  return invoke({Function::coloring_validator, 2, coloring, options, validator});
}

int gridcheck_validator_for_ids(const gridcheck_ids* ids, MPI_Comm comm,
                                const gridcheck_options* options, gridcheck_validator** validator) {
  return invoke({Function::ids_validator, 2, ids, options, validator, comm});
}

int gridcheck_validator_for_ids_local(const gridcheck_ids* ids, const gridcheck_options* options,
                                      gridcheck_validator** validator) {
  return invoke({Function::ids_validator, 2, ids, options, validator});
}

int gridcheck_validator_for_graph(const gridcheck_graph* graph, MPI_Comm comm,
                                  const gridcheck_options* options,
                                  gridcheck_validator** validator) {
  return invoke({Function::graph_validator, 2, graph, options, validator, comm});
}

int gridcheck_validator_for_graph_local(const gridcheck_graph* graph,
                                        const gridcheck_options* options,
                                        gridcheck_validator** validator) {
  return invoke({Function::graph_validator, 2, graph, options, validator});
}

int gridcheck_fortran_run(void* validator, const void* other, void* report, const char* fault) {
  return guarded([&] {
    auto** const out = static_cast<gridcheck_report**>(report);
    if (out != nullptr) *out = nullptr;
    gridcheck_validator& kept = required(static_cast<gridcheck_validator*>(validator), "validator");
    std::optional<Cells> cells;
    std::unique_ptr<gridcheck_report> handle;
    Context::prepare(detail::Access::check(*kept.validator)->ranks(), [&] {
      if (*fault != '\0') throw Error(fault);
      required(out, "report");
      if (other != nullptr) cells = cells_of(*static_cast<const gridcheck_array*>(other), "other");
      handle = std::make_unique<gridcheck_report>();
    });
    handle->report = cells ? kept.validator->validate(*cells) : kept.validator->validate();
    handle->origin = kept.origin;
    *out = handle.release();
  });
}

int gridcheck_validator_run(gridcheck_validator* validator, const gridcheck_array* other,
                            gridcheck_report** report) {
  return gridcheck_fortran_run(validator, other, static_cast<void*>(report), "");
}

void gridcheck_validator_free(gridcheck_validator* validator) { delete validator; }

// The symbols of version 1.
#undef gridcheck_validate
#undef gridcheck_validate_local
#undef gridcheck_validate_batch
#undef gridcheck_validate_batch_local
#undef gridcheck_validate_ids
#undef gridcheck_validate_ids_local
#undef gridcheck_validate_coloring
#undef gridcheck_validate_coloring_local
#undef gridcheck_solve
#undef gridcheck_solve_local
#undef gridcheck_solve_batch
#undef gridcheck_solve_batch_local

#define GRIDCHECK_VERSION_1(name, function)                                                     \
  extern "C" GRIDCHECK_EXPORT int gridcheck_##name(const void* subject, MPI_Comm comm,          \
                                                   const void* options, void* result) {         \
    return invoke({Function::function, 1, subject, options, result, comm});                     \
  }                                                                                             \
  extern "C" GRIDCHECK_EXPORT int gridcheck_##name##_local(const void* subject,                 \
                                                           const void* options, void* result) { \
    return invoke({Function::function, 1, subject, options, result});                           \
  }
GRIDCHECK_VERSION_1(validate, board)
GRIDCHECK_VERSION_1(validate_batch, batch)
GRIDCHECK_VERSION_1(validate_ids, ids)
GRIDCHECK_VERSION_1(validate_coloring, coloring)
GRIDCHECK_VERSION_1(solve, solve)
GRIDCHECK_VERSION_1(solve_batch, solve_batch)
