#include <tuple>

#include <gridcheck/report.hpp>

namespace gridcheck {

const char* to_string(Status status) {
  switch (status) {
    case Status::invalid:
      return "invalid";
    case Status::partial:
      return "partial";
    case Status::complete:
      return "complete";
  }
  return "unknown";
}

const char* to_string(Kind kind) {
  switch (kind) {
    case Kind::out_of_range:
      return "out_of_range";
    case Kind::changed_given:
      return "changed_given";
    case Kind::too_many:
      return "too_many";
    case Kind::too_few:
      return "too_few";
    case Kind::wrong_sum:
      return "wrong_sum";
  }
  return "unknown";
}

bool operator==(const Violation& a, const Violation& b) {
  const auto fields = [](const Violation& v) {
    return std::tie(v.kind, v.family, v.group, v.value, v.count, v.cells, v.places);
  };
  return fields(a) == fields(b);
}

bool operator==(const Report& a, const Report& b) {
  return a.blanks() == b.blanks() && a.violation_count() == b.violation_count() &&
         a.violations() == b.violations();
}

}  // namespace gridcheck
