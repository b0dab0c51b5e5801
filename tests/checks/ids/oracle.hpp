// The questions about IDs and graphs, answered with a map. It shares no code with the library.
#pragma once

#include <optional>
#include <utility>

#include <gridcheck/options.hpp>

#include "support/oracle.hpp"

namespace oracle {

using Key = Numbers;

/// The keys of all ranks, end to end.
struct Keys {
  std::vector<Key> all;
  std::vector<std::int64_t> firsts;  ///< Of each rank, and the end.
  bool unordered = false;
  Numbers ignored = {};
  Number padding = 0;  ///< What reports show for the ignored words of unordered keys.
};

struct Verdict {
  Report report;
  std::vector<std::vector<std::int64_t>> keys;
  std::vector<std::uint8_t> marks[2];  ///< For all keys of each side.
};

using Range = std::optional<std::pair<Number, Number>>;
using gridcheck::Options;

Verdict bounds(const Keys& ids, int words, std::int64_t at_least, std::int64_t at_most,
               const Range& range, const Options& options);
Verdict within(const Keys& ids, const Keys& owned, const Options& options);
Verdict same_as(const Keys& after, const Keys& before, const Options& options);

/// A `long double` holds each 64-bit integer and each `double`.
using Field = std::vector<std::vector<long double>>;
Verdict agreeing_on(const Keys& ids, const Field& field, double tolerance, const Options& options);

/// The keys are the entries (vertex, neighbour).
Verdict graph(const Keys& entries, const Numbers& vertices, bool allows_loops,
              const Options& options);

/// With the keys.
std::string text(const Verdict& verdict);
std::string text_with_keys(const gridcheck::Report& report);

}  // namespace oracle
