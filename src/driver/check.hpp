// The two steps of every check. Its constructor is the setup: the ranks agree on the call, plan and
// allocate. Its execute() reads the data, and gives the result. Both are collective.
#pragma once

#include <memory>
#include <optional>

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

/// The setup alone. The check needs a method `rebind(const Cells* other)`, which chooses what the
/// next execute() reads, and returns whether that is on the device. It is local, and may throw.
template <class Check, class Subject>
std::unique_ptr<KeptCheck> set_up(SpaceRef space, Ranks ranks, const Options& options,
                                  const Subject& subject) {
  struct Kept : KeptCheck {
    Report execute(const Cells* other) override {
      const Phase phase("gridcheck::execute");
      context->agree([&] {
        Space::require_running();
        if (check->rebind(other) != context->space().on_device())
          throw Error("these cells are not in the kind of memory that the Validator was made for");
        if (!context->space().on_device()) context->space().fence();  // Work may still write them.
      });
      return check->execute();
    }

    Ranks ranks() const override {
      return context->comm().size() > 1 ? Ranks(context->comm().handle()) : std::nullopt;
    }

    std::optional<Context> context;
    std::optional<Check> check;
  };
  std::unique_ptr<Kept> kept;
  Context::prepare(ranks, [&] { kept = std::make_unique<Kept>(); });
  kept->check.emplace(kept->context.emplace(space, ranks, options, Context::Use::repeatedly),
                      subject);
  kept->context->agree([] {});  // What the setup has only attempted must not wait for execute().
  kept->context->end_setup();
  return kept;
}

}  // namespace gridcheck::detail
