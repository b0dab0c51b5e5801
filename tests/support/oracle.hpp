// The definition once more, as plainly as it can be written. It shares no code with the library.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gridcheck/report.hpp>

namespace oracle {

/// Holds any cell of any type.
__extension__ using Number = __int128;
using Numbers = std::vector<Number>;
using Group = std::vector<std::int64_t>;

/// Stands for a cell that is in no patch.
inline constexpr Number gap = Number{1} << 100U;

struct Family {
  std::vector<Group> groups;
  std::int64_t at_least = 0;
  std::int64_t at_most = 1;
  std::vector<std::int64_t> sums = {};
  bool skips_empty = false;  ///< Whether a group without cells does not exist.
};

struct Rules {
  std::vector<std::int64_t> extents;
  std::int64_t first = 1;
  std::int64_t last = 1;
  std::optional<std::int64_t> blank;
  std::vector<Family> families;

  std::int64_t cell_count() const;
};

struct Report {
  std::int64_t blanks = 0;
  std::int64_t violation_count = 0;
  std::vector<gridcheck::Violation> violations;
  std::vector<std::uint8_t> marks = {};
  std::map<gridcheck::Kind, std::int64_t> kinds = {};  ///< Their counts.

  gridcheck::Status status() const;
};

/// `givens` may be empty.
Report check(const Rules& rules, const Numbers& cells, const Numbers& givens = {},
             std::uint64_t max_violations = 100, std::uint64_t max_cells = 16);

/// Every field of a report as text, so that a failed comparison shows where they differ.
std::string text(const Report& report);
std::string text(const gridcheck::Report& report);

}  // namespace oracle
