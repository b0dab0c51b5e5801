// What every check runs in, whatever its subject and whichever language called it.
#pragma once

#include <optional>

#include <gridcheck/validate.hpp>

#include "comm/comm.hpp"
#include "core/hash.hpp"
#include "exec/arena.hpp"

namespace gridcheck::detail {

/// What the ranks must all have called.
enum class Operation {
  board,
  batch,
  histogram,
  fingerprint,
  scratch_bytes,
  ids,
  coloring,
  solve,
  graph,
  mesh
};

/// The communicator, the execution space and the options of a call, or of a Validator's calls.
class Context {
 public:
  enum class Use { once, repeatedly };

  /// Allocates nothing and does not communicate. Throws Error for an unusable communicator.
  Context(SpaceRef space, Ranks ranks, const Options& chosen, Use use = Use::once)
      : options(chosen),
        comm_(ranks),
        given_(space),
        use_(use),
        budget_{nullptr, chosen.memory_limit} {}

  /// The first collective of every call: one allreduce, of the same shape for all of them.
  /// `inspect` checks this rank's arguments, and returns whether its arrays are on the device. If
  /// it throws on any rank, or if the ranks differ in the operation or in one of the rest, all
  /// throw one Error.
  void begin(Operation operation, FunctionRef<bool()> inspect, Same a, Same b = {}, Same c = {});

  /// For a rank without data, which learns only from the others where theirs is. Throws Error.
  void change_space(bool on_device);

  /// For `inspect`. Whether any rank has called it decides what all of them do.
  void note_mask() { marks_ = true; }
  bool any_rank_marks() const { return marks_; }

  /// Ends the region "gridcheck::setup", which begin() has opened once Kokkos was running.
  void end_setup() { setup_.reset(); }

  /// A binding's part in that collective, where this rank's arguments are wrong. Always throws.
  [[noreturn]] static void refuse(Ranks ranks, const char* cause);

  /// Runs `prepare`, which builds a call's arguments, and refuses the call if it throws.
  static void prepare(Ranks ranks, FunctionRef<void()> prepare);

  /// See Comm::agree() and Comm::attempt().
  void agree(FunctionRef<void()> work) const { comm_.agree(work); }
  template <class Work>
  auto attempt(const Work& work) const {
    return comm_.attempt(work);
  }

  Same same_options() const;
  Same same_validator() const {
    return {mix(1024, number_.value_or(0)), "the ranks have called different Validators"};
  }
  static Same same_memory(bool on_device) {
    return {on_device ? 1U : 0U, "some ranks' arrays are on the device, and others' not"};
  }
  bool is_kept() const { return use_ == Use::repeatedly; }
  SpaceRef given_space() const { return given_; }
  const Comm& comm() const { return comm_; }
  const Space& space() const { return *space_; }
  Budget& budget() const { return budget_; }

  /// Room for a few counters, and for Distributor::route(). The first call allocates, and may
  /// throw.
  Arena& small() const;

  const Options options;

 private:
  void ask_mpi_about_device();

  Comm comm_;
  SpaceRef given_;
  Use use_;
  std::optional<std::uint64_t> number_;  ///< Among the Validators of its communicator.
  bool marks_ = false;
  std::optional<Space> space_;
  mutable Budget budget_;
  mutable std::optional<Arena> small_;
  std::optional<Phase> setup_;
};

}  // namespace gridcheck::detail
