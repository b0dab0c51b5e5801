#include "driver/check.hpp"

namespace gridcheck {

namespace {

detail::KeptCheck& kept(const std::unique_ptr<detail::KeptCheck>& check) {
  if (!check) throw Error("this Validator has been moved from");
  return *check;
}

}  // namespace

Validator::Validator(detail::KeptCheck* check, std::nullptr_t) : check_(check) {}
Validator::Validator(Validator&& other) noexcept = default;
Validator& Validator::operator=(Validator&& other) noexcept = default;
Validator::~Validator() = default;

Report Validator::validate() { return kept(check_).execute(nullptr); }
Report Validator::validate(const Cells& cells) { return kept(check_).execute(&cells); }

}  // namespace gridcheck
