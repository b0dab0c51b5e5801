#include <ostream>
#include <tuple>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/text.hpp"

namespace gridcheck {

const char* to_string(Status status) {
  constexpr const char* names[] = {"invalid", "partial", "complete"};
  return status <= Status::complete ? names[static_cast<int>(status)] : "unknown";
}

const char* to_string(Kind kind) {
  constexpr const char* names[detail::kind_count] = {
      "out_of_range",  "changed_given",    "too_many",      "too_few",   "wrong_sum",
      "mismatch",      "unknown_node",     "degenerate",    "duplicate", "non_manifold",
      "misoriented",   "disconnected",     "unused_node",   "inverted",  "coincident",
      "nonconforming", "missing_boundary", "stray_boundary"};
  return kind <= Kind::stray_boundary ? names[static_cast<int>(kind)] : "unknown";
}

std::string to_string(const Report& report) { return detail::text_of(report, {}); }

std::ostream& operator<<(std::ostream& out, const Report& report) {
  return out << to_string(report);
}

std::map<std::string, std::int64_t> Report::statistics() const {
  std::map<std::string, std::int64_t> all;
  if (!description_) return all;
  for (const char* name : description_->statistics()) {
    if (name != nullptr) all.emplace(name, counts_.statistics.at(all.size()));
  }
  return all;
}

std::int64_t Report::statistic(std::string_view name) const {
  const auto all = statistics();
  if (const auto found = all.find(std::string(name)); found != all.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& entry : all) names.push_back(entry.first);
  detail::fail("this report has no statistic '{}', but {}", detail::printable(name),
               names.empty() ? "none at all" : detail::enumerated(names));
}

void Report::require_valid(std::string_view context) const {
  if (!valid())
    throw Error(std::string(context) + (context.empty() ? "" : ": ") + to_string(*this));
}

bool operator==(const Violation& a, const Violation& b) {
  const auto fields = [](const Violation& v) {
    return std::tie(v.kind, v.family, v.group, v.value, v.count, v.cells, v.places);
  };
  return fields(a) == fields(b);
}

bool operator==(const Report& a, const Report& b) {
  return a.blanks() == b.blanks() && a.violation_count() == b.violation_count() &&
         detail::Access::counts(a).kinds == detail::Access::counts(b).kinds &&
         a.violations() == b.violations() && a.keys() == b.keys();
}

}  // namespace gridcheck
