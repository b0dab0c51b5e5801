#pragma once

#include <optional>

#include "driver/context.hpp"
#include "exec/buffer.hpp"

namespace gridcheck::detail {

/// What the parts of a colouring's check work with.
struct Resources {
  explicit Resources(const Context& context)
      : comm(context.comm()), budget{nullptr, context.options.memory_limit} {}

  /// Once the context has begun. Throws Error.
  void allocate(const Space& given) {
    budget.space = &given;
    const Index bytes = round_up(8 * Index{comm.size()}, Arena::alignment) + 8 * Arena::alignment;
    budget.require(Buffer<char>::bytes(budget, bytes));
    small.emplace(given, bytes);
    budget.used += Buffer<char>::bytes(budget, bytes);
  }

  const Space& space() const { return *budget.space; }

  const Comm& comm;
  Budget budget;
  std::optional<Arena> small;  ///< For counters, and for Distributor::route().
};

}  // namespace gridcheck::detail
