#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "program/id_files.hpp"

namespace gridcheck::cli {

struct IdFinding {
  Kind kind;
  std::vector<std::int64_t> id;
  std::uint32_t huge_words;  ///< A bit for each that is above 2^63 - 1.
  std::int64_t count;
  std::string sentence;
  const IdFiles* files;  ///< Those that its places are in.
  std::vector<io::IdOrigin> places;
  std::int64_t place_count;  ///< Listed or not.
  std::optional<std::int64_t> step;
};

/// What `ids` found in all its sets.
struct IdSummary {
  const IdFiles& files;
  const IdFiles* reference;  ///< Those of --same-as or --within.
  std::int64_t steps = 0;
  std::int64_t violation_count = 0;
  std::vector<IdFinding> findings = {};
};

}  // namespace gridcheck::cli
