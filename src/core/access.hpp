#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <gridcheck/report.hpp>

namespace gridcheck::detail {

template <class T>
std::optional<T> only_if(bool given, const T& value) {
  return given ? std::optional(value) : std::nullopt;
}

/// The library's one door into the private parts of the public types.
struct Access {
  /// Each check specialises this, to lay its own subjects open.
  template <class Subject>
  struct To;

  template <class Numbers>
  static CellType type(const Numbers& numbers) {
    return numbers.type_;
  }
  template <class Numbers>
  static bool is_real(const Numbers& numbers) {
    return numbers.is_real_;
  }
  /// As it is now.
  template <class Numbers>
  static Array array(const Numbers& numbers) {
    return numbers.borrowed_.now();
  }
  /// For bindings, which describe all arrays alike. The cells must be writable bytes.
  static Output<std::uint8_t> as_mask(const Cells& cells) {
    Output<std::uint8_t> mask(nullptr, 0);
    mask.borrowed_ = cells.borrowed_;
    return mask;
  }

  template <class Kept>
  static const auto& check(const Kept& validator) {
    return validator.check_;
  }

  static const Counts& counts(const Report& report) { return report.counts_; }
  static const Listing& listing(const Report& report) { return report.listing_; }
  static const Description* description(const Report& report) { return report.description_.get(); }

  static Report report(const Counts& counts, std::shared_ptr<const Description> description,
                       Listing listing = {}) {
    Report report;
    report.counts_ = counts;
    report.description_ = std::move(description);
    report.listing_ = std::move(listing);
    return report;
  }
};

}  // namespace gridcheck::detail
