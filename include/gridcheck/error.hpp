#pragma once

#include <stdexcept>

namespace gridcheck {

/// A wrong call: impossible rules, cells that do not fit them, memory that cannot be had.
/// A collective call throws it on every rank, with the same message, and leaves the communicator
/// usable. A wrong board is not an error but a Report.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gridcheck
