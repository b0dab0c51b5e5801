// What the random trials on IDs and graphs share. `random` must be alike on all ranks.
#pragma once

#include <functional>

#include "checks/ids/oracle.hpp"
#include "support/compare.hpp"
#include "support/profile.hpp"

namespace support {

/// Where each rank's items start, and the end. Some ranks may get none.
Extents some_firsts(Random& random, std::int64_t count);

/// Some words of this rank's keys as one array, in some layout. Its type holds those of all ranks.
/// With `as_rows` it has two extents.
Stored store_words(Random& random, const oracle::Keys& keys, int first_word, int words,
                   bool as_rows);

/// A mask that starts with rubbish, where Placed says. Some ranks give none.
class Mask {
 public:
  Mask(Random& random, const Extents& firsts);

  template <class Subject>
  Subject on(const Subject& subject) {
    if (!is_given_) return subject;
    return device_ ? subject.marking(*device_) : subject.marking(host_);
  }

  /// `marks` are those of all ranks.
  void require(const std::vector<std::uint8_t>& marks) const;

 private:
  std::int64_t first_;
  std::vector<std::uint8_t> host_;
  std::optional<DeviceArray<std::uint8_t>> device_;
  bool is_given_;
};

/// Chooses the memory, the options, and a tuning with which few keys go where many would.
class Trial {
 public:
  explicit Trial(Random& random);

  /// Runs both engines and a Validator, perhaps in very little memory, and requires the verdict's
  /// report of each. `afterwards` checks the masks.
  template <class Subject>
  void require(const Subject& subject, const oracle::Verdict& verdict,
               const std::function<void()>& afterwards) {
    require(verdict, afterwards, [&](bool keeps) {
      if (!keeps) return validate(subject, MPI_COMM_WORLD, options);
      gridcheck::Validator validator(subject, MPI_COMM_WORLD, options);
      validator.validate();
      return validator.validate();
    });
  }

 private:
  void require(const oracle::Verdict& verdict, const std::function<void()>& afterwards,
               const std::function<gridcheck::Report(bool keeps)>& run);

  Random& random_;
  Placed placed_;
  Forced forced_;

 public:
  gridcheck::Options options;
};

}  // namespace support
