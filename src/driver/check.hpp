// The two steps of every check. Its constructor is the setup: the ranks agree on the call, plan and
// allocate. Its execute() reads the data, and gives the result. Both are collective.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "driver/context.hpp"

namespace gridcheck::detail {

/// Setup and execute. `arguments` are those of the check's constructor, after the context.
template <class Check, class... Arguments>
auto run_once(SpaceRef space, Ranks ranks, const Options& options, const Arguments&... arguments) {
  Context context(space, ranks, options);
  Check check(context, arguments...);
  context.end_setup();
  const Phase phase("gridcheck::execute");
  return check.execute();
}

/// A check that has been set up, as a Validator keeps it.
class KeptCheck {
 public:
  virtual ~KeptCheck() = default;

  /// On the subject's own data, or on `other`.
  virtual Report execute(const Cells* other) = 0;

  /// The communicator on which the other ranks' execute() waits, for Context::refuse().
  virtual Ranks ranks() const = 0;
};

/// The check needs two more methods, which are local and may throw. `is_stale(other)` tells whether
/// the subject has changed so that the setup must be done again. `rebind(const Cells* other)`
/// chooses what the next execute() reads, and returns whether that is on the device.
template <class Check, class Subject>
class Kept : public KeptCheck {
 public:
  explicit Kept(Subject subject) : subject_(std::move(subject)) {}

  void set_up(SpaceRef space, Ranks ranks, const Options& options) {
    context_.emplace(space, ranks, options, Context::Use::repeatedly);
    plan(nullptr);
  }

  Report execute(const Cells* other) override {
    const auto rebind = [&] {
      if (check_->rebind(other) != context_->space().on_device())
        throw Error("these cells are not in the kind of memory that the Validator was made for");
    };
    bool is_stale = !is_planned_;
    const auto inspect = [&] {
      Space::require_running();
      if (!context_->space().on_device()) context_->space().fence();  // Work may still write them.
      is_stale = is_stale || check_->is_stale(other);
      if (!is_stale) rebind();
    };
    if (context_->comm().agree(inspect, {context_->same_validator()}, is_stale)) {
      plan(other);
      context_->agree(rebind);
    }
    const Phase phase("gridcheck::execute");
    return check_->execute();
  }

  Ranks ranks() const override {
    return context_->comm().size() > 1 ? Ranks(context_->comm().handle()) : std::nullopt;
  }

 private:
  void plan([[maybe_unused]] const Cells* other) {
    is_planned_ = false;
    try {
      // A setup that reads the data must not read what `other` stands in for, which may be gone.
      if constexpr (std::is_constructible_v<Check, Context&, const Subject&, const Cells*>) {
        check_.emplace(*context_, subject_, other);
      } else {
        check_.emplace(*context_, subject_);
      }
      context_->agree([] {});  // What the setup has only attempted must not wait for execute().
    } catch (...) {
      context_->end_setup();
      throw;
    }
    context_->end_setup();
    is_planned_ = true;
  }

  Subject subject_;
  std::optional<Context> context_;
  std::optional<Check> check_;
  bool is_planned_ = false;
};

/// The setup alone.
template <class Check, class Subject>
std::unique_ptr<KeptCheck> set_up(SpaceRef space, Ranks ranks, const Options& options,
                                  const Subject& subject) {
  std::unique_ptr<Kept<Check, Subject>> kept;
  Context::prepare(ranks, [&] { kept = std::make_unique<Kept<Check, Subject>>(subject); });
  kept->set_up(space, ranks, options);
  return kept;
}

}  // namespace gridcheck::detail
