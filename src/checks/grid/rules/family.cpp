// The public ways to change what a family demands. The families themselves are in lower.cpp.
#include <algorithm>
#include <limits>
#include <utility>

#include "checks/grid/access.hpp"
#include "core/fail.hpp"

namespace gridcheck {

using detail::FamilySpec;
using detail::Form;
using detail::GridAccess;

Family Family::between(std::int64_t at_least, std::int64_t at_most) const {
  if (at_least < 0 || at_most < at_least) {
    detail::fail("a value cannot occur at least {} and at most {} times", at_least, at_most);
  }
  FamilySpec spec = *spec_;
  spec.bounds = {at_least, at_most};
  return GridAccess::family(std::move(spec));
}

Family Family::at_most(std::int64_t count) const { return between(spec_->bounds.at_least, count); }

Family Family::any_number() const { return between(0, std::numeric_limits<std::int64_t>::max()); }

Family Family::sums(Integers totals) const {
  if (spec_->form == Form::neighbors) detail::fail("neighbors take no sums");
  FamilySpec spec = *spec_;
  spec.sums = std::move(totals.values);
  return GridAccess::family(std::move(spec));
}

Family Family::periodic_along(const Indices& axes) const {
  if (spec_->form != Form::neighbors && spec_->form != Form::windows)
    detail::fail("only neighbors and windows can be periodic");
  FamilySpec spec = *spec_;
  for (const std::int64_t axis : axes) {
    if (std::count(spec.periodic.begin(), spec.periodic.end(), axis) == 0)
      spec.periodic.push_back(axis);
  }
  return GridAccess::family(std::move(spec));
}

Family Family::named(std::string name) const {
  FamilySpec spec = *spec_;
  spec.name = std::move(name);
  return GridAccess::family(std::move(spec));
}

}  // namespace gridcheck
