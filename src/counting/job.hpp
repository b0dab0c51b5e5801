#pragma once

#include <cmath>
#include <optional>

#include "counting/workspace.hpp"

namespace gridcheck::detail::counting {

/// Asks a count for the copies of the keys that it selects.
struct Locator {
  std::optional<Sink> copies[Input::most_parts] = {};  ///< For the items of each part.
  bool with_keys = false;                              ///< Whether each copy has its key after it.
  /// Takes the selected keys in place of their Sink, and gives them consecutive rows, of which it
  /// returns the first. Without it, the rows of copies mean nothing.
  std::optional<FunctionRef<Index(const Word*, Index)>> list = {};
};

/// The arguments of count_keys(), as the ways to count take them.
struct Job {
  KeyWorkspace& workspace;
  const Input& input;
  Index at_most[Input::most_parts];  ///< How many keys each part has, very likely.
  const Criterion& criterion;
  Sink selected;
  const Locator* locator = nullptr;

  Index keys() const { return at_most[0] + at_most[1] + at_most[2] + at_most[3]; }

  bool locates(int part) const {
    return locator != nullptr && locator->copies[part] && input.parts[part].size() > 0;
  }

  Index located() const {
    Index items = 0;
    for (int p = 0; p < Input::most_parts; ++p) items += locates(p) ? input.parts[p].size() : 0;
    return items;
  }

  /// Hands over selected keys, and returns the row of the first.
  Index select(const Word* rows, Index count) const {
    if (locator != nullptr && locator->list) return (*locator->list)(rows, count);
    selected(rows, count);
    return 0;
  }

  /// How many keys of a part are in one of so many slices, very likely.
  Index in_pass(int part, Index passes) const {
    const Index mean = divide_up(at_most[part], passes);
    return passes == 1 ? mean : mean + static_cast<Index>(4 * std::sqrt(mean));
  }

  template <class Visit>
  void for_each_pass(Index passes, const Visit& visit) const {
    input.slice.for_each_part(passes, [&](const HashSlice& slice) {
      visit(Job{workspace,
                input.in(slice),
                {in_pass(0, passes), in_pass(1, passes), in_pass(2, passes), in_pass(3, passes)},
                criterion,
                selected,
                locator});
    });
  }
};

}  // namespace gridcheck::detail::counting
