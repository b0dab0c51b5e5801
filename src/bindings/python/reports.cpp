#include "bindings/python/reports.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>

#include "core/access.hpp"

namespace gridcheck::python {
namespace {

namespace nb = nanobind;

nb::int_ number(std::int64_t bits, bool is_unsigned) {
  return is_unsigned ? nb::int_(static_cast<std::uint64_t>(bits)) : nb::int_(bits);
}

nb::tuple fields_of(const Violation& found, const detail::Details& details) {
  nb::list cells;
  nb::list places;
  for (const std::int64_t cell : found.cells) cells.append(number(cell, details.unsigned_cells));
  for (const Place& place : found.places) places.append(nb::make_tuple(place.rank, place.slot));
  const auto in_group = [&](const nb::object& it) { return found.family < 0 ? nb::none() : it; };
  return nb::make_tuple(to_string(found.kind), in_group(nb::int_(found.family)),
                        in_group(number(found.group, details.unsigned_group)),
                        number(found.value, (details.huge_words & 1U) != 0), found.count,
                        nb::tuple(cells), nb::tuple(places));
}

}  // namespace

nb::tuple fields_of(const Report& report) {
  const detail::Listing& listing = detail::Access::listing(report);
  nb::list violations;
  nb::list keys;
  for (std::size_t i = 0; i < listing.violations.size(); ++i) {
    violations.append(fields_of(listing.violations[i], listing.details[i]));
    if (listing.keys.empty()) continue;
    nb::list words;
    for (const std::int64_t word : listing.keys[i])
      words.append(number(word, (listing.details[i].huge_words >> words.size() % 32 & 1U) != 0));
    keys.append(nb::tuple(words));
  }
  nb::dict kinds;
  for (const std::int64_t count : detail::Access::counts(report).kinds)
    kinds[to_string(static_cast<Kind>(kinds.size()))] = count;
  return nb::make_tuple(static_cast<int>(report.status()), report.blanks(),
                        report.violation_count(), violations, nb::tuple(keys), kinds,
                        report.statistics(), to_string(report));
}

}  // namespace gridcheck::python
