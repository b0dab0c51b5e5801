// Are these IDs unique over all ranks?
#pragma once

#include <mpi.h>

#include <cstdint>
#include <optional>

#include <gridcheck/validate.hpp>

namespace gridcheck {

/// This rank's IDs, borrowed: any number of integers, with one extent. All ranks' IDs together form
/// group 0 of family 0, and are its cells in the order of the ranks. Each repeated ID is one
/// `too_many`, whose `places` say where its copies are. All ranks give the same modifiers.
class Ids {
 public:
  explicit Ids(const Cells& ids) : ids_(ids) {}

  /// Slots that hold this are skipped; they are not blanks. For unsigned IDs, a negative sentinel
  /// stands for what it converts to.
  [[nodiscard]] Ids ignoring(Literal sentinel) const {
    Ids ids = *this;
    ids.sentinel_ = sentinel;
    ids.has_sentinel_ = true;
    return ids;
  }

  /// Each of `first..last` must occur: a missing ID is `too_few`, and any other `out_of_range`.
  /// The range may be empty, and has at most 2^62 IDs.
  [[nodiscard]] Ids exactly(Literal first, Literal last) const {
    Ids ids = *this;
    ids.first_ = first;
    ids.last_ = last;
    ids.has_range_ = true;
    return ids;
  }

 private:
  friend struct detail::Access;
  Cells ids_;
  // Not std::optional: GCC warns users whenever an empty one is copied.
  Literal sentinel_ = 0;
  Literal first_ = 0;
  Literal last_ = 0;
  bool has_sentinel_ = false;
  bool has_range_ = false;
};

namespace detail {
GRIDCHECK_EXPORT Report validate(SpaceRef space, const Ids& ids, Ranks ranks,
                                 const Options& options);
}  // namespace detail

/// Collective. By default a rank's scratch memory is at most 64 MB and 16 bytes for each ID of its
/// share: its own, or the ranks' average if that is more.
inline Report validate(const Ids& ids, MPI_Comm comm, const Options& options = {}) {
  return detail::validate({}, ids, comm, options);
}

/// Needs no MPI.
inline Report validate_local(const Ids& ids, const Options& options = {}) {
  return detail::validate({}, ids, std::nullopt, options);
}

}  // namespace gridcheck
