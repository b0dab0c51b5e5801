// Do all copies of a key carry the same values?
#pragma once

#include <optional>

#include "counting/selection.hpp"
#include "halo/tolerance.hpp"

namespace gridcheck::detail::counting {

/// Finds the keys that have several copies, and then compares only theirs. A rank sends the lowest
/// and the highest of its values for a key, however many copies it has.
class Agreement {
 public:
  static constexpr int mismatch_words = 3;

  /// Like a Sink of copies, which widens each one's row of `extremes` by its values. See Tolerance.
  /// If `ends` is 1, a row has only one copy, and one word in place of each pair. Only the rows
  /// that the copies name exist.
  using Widen = FunctionRef<void(const Word* copies, Index count, Word* extremes, int ends)>;

  /// Likewise, and marks the copies whose row `differs`.
  using Mark = FunctionRef<void(const Word* copies, Index count, const std::uint8_t* differs)>;

  Agreement(KeyExchange& exchange, const KeySource& source, int width, const Tolerance& tolerance);

  /// Finds the shared keys once for all later runs, if they fit the memory together. Collective.
  void plan();

  /// Hands over each key whose copies differ, on one rank, followed by what Tolerance shows of the
  /// first component in which they do. Collective, with `marks` alike on all.
  void run(Widen widen, Sink mismatches, bool marks, Mark mark);

 private:
  Index prepare(const Round& round);
  void for_each_copy(Sink sink);
  void compare(Widen widen, Sink mismatches, bool marks, Mark mark);

  KeyExchange& exchange_;
  KeyWorkspace& workspace_;
  Query query_;
  Tolerance tolerance_;
  Selection shared_;
  std::optional<Rows> copies_;  ///< Of the shared keys, if they fit.
  Word* extremes_ = nullptr;    ///< For the keys counted here, those sent, and those received.
  int ends_ = 2;                ///< Of each pair that travels: 1 if every copy travels by itself.
  std::uint8_t* differs_ = nullptr;
  bool is_planned_ = false;
};

}  // namespace gridcheck::detail::counting
