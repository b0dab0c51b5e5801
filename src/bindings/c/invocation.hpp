// A call that may be collective, from C or from Fortran. It makes the MPI calls of C++ and no more.
#pragma once

#include <memory>

#include "bindings/c/arguments.hpp"
#include "checks/graph/access.hpp"
#include "driver/check.hpp"

namespace gridcheck::detail::c {

struct Invocation {
  const void* subject;
  const void* options;
  void* result;
  Ranks ranks = {};
  int origin = 0;

  template <class Subject, class Described>
  Subject read(Subject (*subject_of)(const Described&)) const {
    Subject made = subject_of(required(static_cast<const Described*>(subject), "the subject"));
    if constexpr (std::is_same_v<Subject, Coloring> || std::is_same_v<Subject, Graph>)
      GraphAccess::number_from(made, origin);
    return made;
  }

  template <class Chosen>
  Chosen chosen() const {
    return options != nullptr ? *static_cast<const Chosen*>(options) : Chosen{};
  }

  /// Makes a handle, and has `fill` do the call.
  template <class Handle, class Chosen, class SubjectOf, class Fill>
  void make(SubjectOf subject_of, const Fill& fill) const {
    auto** const out = static_cast<Handle**>(result);
    if (out != nullptr) *out = nullptr;
    std::optional<decltype(read(subject_of))> made;
    decltype(options_of(Chosen{})) converted;
    std::unique_ptr<Handle> handle;
    Context::prepare(ranks, [&] {
      required(out, "the place for the result");
      made = read(subject_of);
      converted = options_of(chosen<Chosen>());
      handle = std::make_unique<Handle>();
    });
    if constexpr (std::is_same_v<SubjectOf, decltype(&question_of)>) {
      std::visit([&](const auto& one) { fill(*handle, one, converted); }, *made);
    } else {
      fill(*handle, *made, converted);
    }
    *out = handle.release();
  }
};

void solve_board(const Invocation& call);
void solve_batch(const Invocation& call);

}  // namespace gridcheck::detail::c

/// Defines the C function `name` and its local twin, which hand an Invocation to `work`.
// NOLINTBEGIN(bugprone-macro-parentheses): they are types
#define GRIDCHECK_TWINS(name, Described, Chosen, Result, work)                               \
  int name(const Described* subject, MPI_Comm comm, const Chosen* options, Result* result) { \
    return guarded([&] { work({subject, options, result, comm}); });                         \
  }                                                                                          \
  int name##_local(const Described* subject, const Chosen* options, Result* result) {        \
    return guarded([&] { work({subject, options, result}); });                               \
  }
// NOLINTEND(bugprone-macro-parentheses)
