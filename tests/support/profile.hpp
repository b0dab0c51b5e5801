// Watches kernels and allocations through Kokkos Tools, and sets the library's hidden switches.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "checks/grid/host/vector_kernels.hpp"
#include "core/tuning.hpp"

namespace support {

/// Records while it exists. One at a time.
class Profile {
 public:
  Profile();
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile();

  /// How many kernels have run whose label starts so.
  int launches(const std::string& prefix) const;

  std::map<std::string, int> kernels;
  /// What was allocated, in order: on a device, each scratch memory and then its host mirror.
  std::vector<std::pair<const char*, std::int64_t>> blocks;
  std::vector<std::string> open_regions;
  std::set<std::string> regions;  ///< Each with those around it, as "execute/report".
  int allocations = 0;
  std::int64_t bytes = 0;
  std::int64_t peak_bytes = 0;
};

/// Sets the library's tuning and instruction set while it exists.
class Forced {
 public:
  explicit Forced(const gridcheck::detail::Tuning& tuning,
                  std::optional<gridcheck::detail::InstructionSet> set = {}) {
    gridcheck::detail::tuning() = tuning;
    gridcheck::detail::force_instruction_set(set);
  }
  Forced(const Forced&) = delete;
  Forced& operator=(const Forced&) = delete;
  ~Forced() {
    gridcheck::detail::tuning() = {};
    gridcheck::detail::force_instruction_set({});
    gridcheck::detail::host::forced_kernels = nullptr;
  }
};

}  // namespace support
