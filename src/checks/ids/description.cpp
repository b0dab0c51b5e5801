#include "checks/ids/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "halo/agreement.hpp"

namespace gridcheck::detail {

IdDescription::IdDescription(const KeySpec& spec)
    : question_(spec.question),
      bounds_(spec.first.bounds.value_or(Bounds{})),
      range_(spec.first.range),
      tolerance_(spec.tolerance),
      relative_tolerance_(spec.relative_tolerance) {
  if (spec.periods != nullptr) periods_ = *spec.periods;
  if (spec.field == nullptr) return;
  const Indices extents = Access::array(*spec.field).extents;
  field_type_ = Access::type(*spec.field);
  is_real_ = Access::is_real(*spec.field);
  has_components_ = extents.size() == 2 && extents[1] > 1;
}

StatisticNames IdDescription::statistics() const {
  if (question_ == Question::bounds || question_ == Question::agreeing_on)
    return {"ids", "ignored"};
  return {"ids", "ignored", "other_ids", "other_ignored"};
}

std::string IdDescription::demand() const {
  const Index least = greater(bounds_.at_least, range_ ? 1 : 0);
  const Index most = bounds_.at_most;
  if (most == INT64_MAX) return least == 0 ? "any number of times" : "at least " + times(least);
  if (least == most) return "exactly " + times(most);
  return least == 0 ? "at most " + times(most) : fmt::format("{} to {} times", least, most);
}

std::string IdDescription::question(const Counts& counts) const {
  const auto& numbers = counts.statistics;
  std::string text = amount(numbers[ids], "ID");
  if (question_ == Question::bounds) {
    text += !range_ ? ", each "
                    : fmt::format(", each of {} to {} ",
                                  decimal(range_->first.bits, range_->first.huge),
                                  decimal(range_->second.bits, range_->second.huge));
    text += demand();
  } else if (question_ == Question::agreeing_on) {
    text += ", whose copies must agree";
    if (tolerance_ > 0) text += fmt::format(" within {}", tolerance_);
    if (relative_tolerance_ > 0)
      text += fmt::format(" {} {} of their magnitude", tolerance_ > 0 ? "plus" : "within",
                          relative_tolerance_);
    if (!periods_.empty())
      text += fmt::format(", with the periods ({})", fmt::join(periods_, ", "));
  } else {
    text += question_ == Question::within ? ", each among " : ", compared with ";
    text += amount(numbers[other_ids], "other");
  }
  const Index skipped = numbers[ignored] + numbers[other_ignored];
  return skipped == 0 ? text : fmt::format("{} ({} ignored)", text, fmt::group_digits(skipped));
}

std::string IdDescription::value_of(std::int64_t ordered, bool is_remainder) const {
  if (is_real_ && field_type_ == CellType::i32)
    return fmt::format("{}", static_cast<float>(counting::real_of(ordered)));
  if (is_real_) return fmt::format("{}", counting::real_of(ordered));
  return field_type_ == CellType::u64 && !is_remainder ? decimal(ordered ^ INT64_MIN, true)
                                                       : decimal(ordered, false);
}

std::string IdDescription::sentence(const Listed& listed, const Wording& wording) const {
  const Violation& found = listed.violation;
  const auto& numbers = listed.details.numbers;
  const std::string id = "ID " + spelled_key(listed);
  const std::string now = found.count == 0 ? " is missing" : " occurs " + times(found.count);
  const std::string here = places(": ", found, "slot", found.count, wording);
  if (found.kind == Kind::out_of_range)
    return id + (range_ ? " is out of range" : " is not among the other IDs") + here;
  if (question_ == Question::bounds) return id + now + broken_bound(found.kind, bounds_) + here;
  if (question_ == Question::same_as) {
    return fmt::format(
        "{}{}, but {} before{}", id, now,
        numbers[0] == 0 ? "did not occur" : "occurred " + times(numbers[0]),
        found.kind == Kind::too_few ? places(", at ", found, "slot", numbers[0], wording) : here);
  }
  const Index component = numbers[0] < 0 ? ~numbers[0] : numbers[0];
  const double period = numbers[0] < 0 ? periods_[component] : 0;
  return fmt::format(
      "the {} copies of {} differ{}, from {} to {}{}{}", found.count, id,
      has_components_ ? fmt::format(" in component {}", component + wording.origin) : "",
      value_of(numbers[1], period != 0), value_of(numbers[2], period != 0),
      period != 0 ? fmt::format(" modulo {}", period) : "", here);
}

}  // namespace gridcheck::detail
