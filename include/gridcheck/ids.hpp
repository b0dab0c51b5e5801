/// \file
/// Questions about IDs over all ranks: are they unique, complete, known, and alike in their data?
#pragma once

#include <mpi.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include <gridcheck/field.hpp>
#include <gridcheck/validate.hpp>

namespace gridcheck {

class Comparison;

namespace detail {
enum class Question : std::uint8_t { bounds, within, same_as, agreeing_on };
}

/// This rank's IDs, borrowed. Each ID may occur at most once over all ranks, unless a modifier says
/// otherwise. All ranks' IDs together form group 0 of family 0, and are its cells in the order of
/// the ranks. Each modifier returns a changed copy, and replaces an earlier one of its kind. All
/// ranks give the same ones, but for marking(). A mistake is found by the call that takes the IDs.
///
/// All ranks give the same number of words, and a word is a uint64_t on all ranks or on none.
/// `out_of_range` is listed by slot, and the other kinds by ID, in lexicographic order as
/// mathematical integers.
class Ids {
 public:
  /// With the extents (n), each integer is an ID. With (n, words), each row of 1 to 32 is one.
  explicit Ids(const Cells& ids) : ids_(ids) {}

  /// IDs whose words come from separate arrays, each of the same length and of its own type.
  static Ids zip(std::vector<Cells> words) {
    Ids ids(Cells(static_cast<const int*>(nullptr), 0));
    ids.words_ = std::move(words);
    ids.is_zipped_ = true;
    return ids;
  }

  /// Compares IDs after sorting their words: (1, 2, 1) is (1, 1, 2), but not (1, 2, 2). An array
  /// with one extent has no words to sort, and is an Error.
  [[nodiscard]] Ids unordered() const {
    Ids ids = *this;
    ids.is_unordered_ = true;
    return ids;
  }

  /// How often each ID that occurs may do so.
  [[nodiscard]] Ids between(std::int64_t at_least, std::int64_t at_most) const {
    Ids ids = *this;
    ids.at_least_ = at_least;
    ids.at_most_ = at_most;
    ids.has_bounds_ = true;
    return ids;
  }
  /// Each ID may occur up to `count` times. A lower bound stays as it is.
  [[nodiscard]] Ids at_most(std::int64_t count) const { return between(at_least_, count); }
  /// Each ID may occur any number of times.
  [[nodiscard]] Ids any_number() const { return between(0, INT64_MAX); }

  /// Skips the IDs that have this in any word; they are not blanks. Where they are unordered(), it
  /// is padding instead: their other words are compared, and only those with no other are skipped.
  /// For unsigned words, a negative sentinel stands for what it converts to.
  ///
  /// Keys show all padding as the lowest of the ignored numbers. Under exactly(), a padded row is
  /// out of range. If both sides of a comparison are padded, they must ignore a common number.
  [[nodiscard]] Ids ignoring(Literal sentinel) const {
    return ignoring(std::initializer_list<Literal>{sentinel});
  }

  /// The same for up to 16 sentinels.
  [[nodiscard]] Ids ignoring(std::initializer_list<Literal> sentinels) const {
    Ids ids = *this;
    ids.sentinels_ = sentinels;
    return ids;
  }

  /// Each ID whose words all lie in `first..last` must occur: a missing one is `too_few`, and any
  /// other `out_of_range`. The range may be empty, and has at most 2^62 IDs.
  ///
  /// It cannot include an ignored ID. `exactly(0, n - 1)` is empty also for a size_t n of 0. With
  /// unordered(), it also demands the IDs with equal words, such as (i, i).
  [[nodiscard]] Ids exactly(Literal first, Literal last) const {
    Ids ids = *this;
    ids.first_ = first;
    ids.last_ = last;
    ids.has_range_ = true;
    return ids;
  }

  /// Each call sets `mask[i]` to 1 if this rank's i-th ID takes part in any violation, listed or
  /// not, and else to 0. It is in the memory of the IDs. Each rank may give one or not.
  [[nodiscard]] Ids marking(const Output<std::uint8_t>& mask) const {
    Ids ids = *this;
    ids.mask_ = mask;
    ids.has_mask_ = true;
    return ids;
  }

  /// Each slot whose ID no rank has in `owned` is `out_of_range`.
  [[nodiscard]] Comparison within(const Ids& owned) const;

  /// Each ID that occurs more or less often than in `before` is `too_many` or `too_few`. Its
  /// `count` is how often it occurs here, and the `places` of a `too_few` are those in `before`.
  [[nodiscard]] Comparison same_as(const Ids& before) const;

  /// Each ID whose copies carry different rows of the field is a `mismatch`. They differ if in some
  /// component the largest less the smallest exceeds the tolerance. NaN agrees only with NaN.
  ///
  /// Equal infinities agree, and integers are never rounded to floating point. All ranks give as
  /// many components, and the same kind of number: real, uint64_t, or any other integer. For the
  /// default memory limit, the components count as words.
  ///
  /// A Validator finds the shared IDs once, and then sends their values in one exchange. That plan
  /// takes about 150 bytes per shared ID, and 50 more per component. The default limit is enough
  /// unless a rank's shared IDs exceed both 200,000 and a fifth of its IDs. Without room for the
  /// plan, each call costs as much as validate().
  [[nodiscard]] Comparison agreeing_on(const Field& field, double tolerance = 0) const;

 private:
  friend struct detail::Access;
  Cells ids_;
  std::vector<Cells> words_;
  std::vector<Literal> sentinels_;
  // Not std::optional: GCC warns users whenever an empty one is copied.
  Literal first_ = 0;
  Literal last_ = 0;
  std::int64_t at_least_ = 0;
  std::int64_t at_most_ = 1;
  Output<std::uint8_t> mask_{nullptr, 0};
  bool is_zipped_ = false;
  bool is_unordered_ = false;
  bool has_bounds_ = false;
  bool has_range_ = false;
  bool has_mask_ = false;
};

/// What within(), same_as() and agreeing_on() give. It asks only its own question: IDs may repeat,
/// and a bound or exactly() on either side is an Error. Each side keeps its own ignoring() and
/// marking(), and if either is unordered(), both are.
///
/// The two sides have the same number of words, and lie in the same kind of memory. The right side
/// of within() takes part in no violation.
class Comparison {
 public:
  /// As Ids::marking(), for the IDs on the left.
  [[nodiscard]] Comparison marking(const Output<std::uint8_t>& mask) const {
    Comparison comparison = *this;
    comparison.ids_ = ids_.marking(mask);
    return comparison;
  }

  /// For agreeing_on(): copies that are whole periods apart agree, as images in a periodic box do.
  /// There is one period for each of up to 16 components, and 0 means none. A period must be more
  /// than twice the tolerance, and for integers a whole number of at most 2^52.
  [[nodiscard]] Comparison with_periods(std::vector<double> periods) const {
    Comparison comparison = *this;
    comparison.periods_ = std::move(periods);
    comparison.has_periods_ = true;
    return comparison;
  }

  /// For agreeing_on(): adds to the tolerance this share of the largest magnitude that the copies
  /// of an ID have in a component. It is below 1. Copies so large that the tolerance reaches half
  /// a period are compared without the period, which would let anything pass.
  [[nodiscard]] Comparison with_relative_tolerance(double share) const {
    Comparison comparison = *this;
    comparison.relative_tolerance_ = share;
    return comparison;
  }

 private:
  friend class Ids;
  friend struct detail::Access;
  Comparison(detail::Question question, Ids ids, Ids other)
      : question_(question), ids_(std::move(ids)), other_(std::move(other)) {}

  detail::Question question_;
  Ids ids_;
  Ids other_;
  Field field_{static_cast<const int*>(nullptr), 0};
  double tolerance_ = 0;
  double relative_tolerance_ = 0;
  std::vector<double> periods_;
  bool has_periods_ = false;
};

inline Comparison Ids::within(const Ids& owned) const {
  return {detail::Question::within, *this, owned};
}

inline Comparison Ids::same_as(const Ids& before) const {
  return {detail::Question::same_as, *this, before};
}

inline Comparison Ids::agreeing_on(const Field& field, double tolerance) const {
  Comparison comparison(detail::Question::agreeing_on, *this, zip({}));
  comparison.field_ = field;
  comparison.tolerance_ = tolerance;
  return comparison;
}

namespace detail {
GRIDCHECK_EXPORT Report validate(SpaceRef space, const Ids& ids, Ranks ranks,
                                 const Options& options);
GRIDCHECK_EXPORT Report validate(SpaceRef space, const Comparison& comparison, Ranks ranks,
                                 const Options& options);
GRIDCHECK_EXPORT KeptCheck* keep(SpaceRef space, const Ids& ids, Ranks ranks,
                                 const Options& options);
GRIDCHECK_EXPORT KeptCheck* keep(SpaceRef space, const Comparison& comparison, Ranks ranks,
                                 const Options& options);
}  // namespace detail

/// Counts the IDs of all ranks. Collective. By default a rank's scratch memory is at most 64 MB and
/// 16 bytes per word of its share: its own IDs, or the ranks' average if that is more.
///
/// The least that will do for IDs of one word is about 10 KB and 150 bytes per rank.
inline Report validate(const Ids& ids, MPI_Comm comm, const Options& options = {}) {
  return detail::validate({}, ids, comm, options);
}
/// Answers the comparison over all ranks. Collective.
inline Report validate(const Comparison& comparison, MPI_Comm comm, const Options& options = {}) {
  return detail::validate({}, comparison, comm, options);
}

/// Counts the IDs of this process. Needs no MPI.
inline Report validate_local(const Ids& ids, const Options& options = {}) {
  return detail::validate({}, ids, std::nullopt, options);
}
/// Answers it in this process. Needs no MPI.
inline Report validate_local(const Comparison& comparison, const Options& options = {}) {
  return detail::validate({}, comparison, std::nullopt, options);
}

}  // namespace gridcheck
