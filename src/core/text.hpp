// The text of reports, for every language and for the program. Each check words its own.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gridcheck/report.hpp>

#include "core/index.hpp"

namespace gridcheck::detail {

struct Wording {
  int origin = 0;  ///< The first row, group or slot.
  bool names_places = true;
  std::function<std::string(std::int64_t)> spell = {};  ///< For values that have symbols.
};

/// One listed violation.
struct Listed {
  const Violation& violation;
  const Details& details;
  const std::vector<std::int64_t>* key = nullptr;
};

/// Those of Counts::statistics, and null for the rest.
using StatisticNames = std::array<const char*, std::tuple_size_v<decltype(Counts::statistics)>>;

/// What a check has asked, and what the numbers in its reports stand for.
class Description {
 public:
  virtual ~Description() = default;

  virtual StatisticNames statistics() const = 0;
  /// "4,000 IDs, each at most once"
  virtual std::string question(const Counts& counts) const = 0;
  /// What is wrong, and where.
  virtual std::string sentence(const Listed& listed, const Wording& wording) const = 0;

  virtual const char* word_for_complete() const { return "valid"; }
  virtual std::string blanks(Index count) const;
};

std::string text_of(const Report& report, const Wording& wording);
std::string sentence(const Report& report, std::size_t violation, const Wording& wording);

/// "1 board", "2000 boards"
std::string counted(Index count, const std::string& noun);
/// "1 ID", "2,000 IDs"
std::string amount(Index count, const std::string& noun, const std::string& plural = {});
/// "once", "twice", "3 times"
std::string times(Index count);
/// "a, b and c", or of more items than are named, "a, b and 3 more"
std::string enumerated(const std::vector<std::string>& names, Index items = 0);

/// "7", "(7, 8)"
std::string spelled_key(const Listed& listed);
/// `lead`, and then "rank 0 slot 1 and rank 2 slot 0" for a violation with so many places.
std::string places(const char* lead, const Violation& violation, const char* noun, Index count,
                   const Wording& wording);
/// For `too_many` and `too_few`: ", but may occur at most twice". A bound of one goes without
/// saying.
std::string broken_bound(Kind kind, Bounds bounds);

/// "9x9"
std::string describe(const Indices& extents);

/// Control characters, which a terminal would obey, become \x1B and the like.
std::string printable(std::string_view text);

inline std::string decimal(std::int64_t bits, bool is_unsigned) {
  return is_unsigned ? std::to_string(static_cast<std::uint64_t>(bits)) : std::to_string(bits);
}

}  // namespace gridcheck::detail
