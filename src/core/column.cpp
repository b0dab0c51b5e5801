#include "core/column.hpp"

#include <algorithm>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/memory_mistake.hpp"
#include "core/text.hpp"

namespace gridcheck::detail {

Index element_count(const Indices& extents) {
  if (std::any_of(extents.begin(), extents.end(), [](Index e) { return e < 0; })) return -1;
  if (std::count(extents.begin(), extents.end(), 0) > 0 || extents.size() == 0) return 0;
  Index count = 1;
  for (const Index extent : extents) {
    if (extent > max_size / count) return -1;
    count *= extent;
  }
  return count;
}

Index checked_size(const Array& array, const char* what) {
  if (array.fault == ArrayFault::freed) {
    fail(
        "the {} were in a View that has been resized or freed, or was a temporary: make the "
        "subject, and its Validator, from the View as it is now",
        what);
  }
  if (array.fault == ArrayFault::uneven)
    fail("the {} are not evenly spaced in memory: copy them into a std::vector or a View", what);
  if (array.extents.size() != array.strides.size()) {
    fail("the {} have {} extents but {} strides", what, array.extents.size(), array.strides.size());
  }
  const Index count = element_count(array.extents);
  if (count < 0) fail("the {} have the impossible size {}", what, describe(array.extents));
  if (count > 0 && array.data == nullptr) fail("the {} are a null pointer", what);
  if (const char* mistake = count > 0 ? memory_mistake(array.data, array.on_device) : nullptr)
    fail("the {} {}", what, mistake);
  return count;
}

Index checked_length(const Array& array, const char* what) {
  const Index count = checked_size(array, what);
  if (array.extents.size() != 1 || (count > 1 && array.strides[0] != 1)) {
    fail("the {} must be contiguous and have one extent", what);
  }
  return count;
}

Column column_of(const Cells& cells, const char* what) {
  const Array& array = Access::array(cells);
  const Index size = checked_size(array, what);
  if (array.extents.size() != 1) {
    fail("the {} must have one extent, not {}", what, describe(array.extents));
  }
  return {array.data, Access::type(cells), array.strides[0], size, array.on_device};
}

Sentinel sentinel_of(const std::optional<Literal>& number, CellType type) {
  return number ? Sentinel{true, as_held_by(type, number->bits)} : Sentinel{};
}

std::uint8_t* checked_mask(const std::optional<Output<std::uint8_t>>& mask, Index size,
                           bool on_device, const char* of) {
  if (!mask) return nullptr;
  const Array& array = Access::array(*mask);
  if (const Index length = checked_length(array, "marks"); length != size)
    fail("the mask has size {}, but there are {} {}", length, size, of);
  if (size > 0 && array.on_device != on_device)
    fail("the mask and the {} must both be on the host or both on the device", of);
  return static_cast<std::uint8_t*>(const_cast<void*>(array.data));
}

void require_apart(const std::uint8_t* mask, Index size, const Column& checked) {
  if (mask == nullptr || size == 0 || checked.size == 0) return;
  const Index bytes = size_of(checked.type);
  const auto first = static_cast<Index>(reinterpret_cast<std::intptr_t>(checked.data) -
                                        reinterpret_cast<std::intptr_t>(mask));
  const Index last = first + (checked.size - 1) * checked.stride * bytes;
  if (lesser(first, last) < size && greater(first, last) + bytes > 0)
    fail("the mask would overwrite the data that is checked: give it an array of its own");
}

void require_earlier(const Array& earlier, const Array& now, const char* what) {
  if (earlier.data == now.data && earlier.borrowed_at != now.borrowed_at &&
      element_count(now.extents) > 0)
    fail(
        "the {} have followed their container, and would be compared with themselves: copy them "
        "before it changes",
        what);
}

std::uint64_t whereabouts(std::uint64_t digest, const Array& array) {
  digest = mix(digest, reinterpret_cast<std::uintptr_t>(array.data));
  return digest_of(mix(digest, static_cast<std::uint64_t>(array.fault)), array.extents);
}

std::uint64_t digest_of(const std::optional<Literal>& number) {
  return number ? mix(mix(0, number->huge ? 1 : 2), number->bits) : 0;
}

}  // namespace gridcheck::detail

std::vector<std::int64_t> gridcheck::Integers::copy_of(const Cells& cells) {
  const detail::Array array = detail::Access::array(cells);
  if (array.on_device) throw Error("the numbers of rules must be in host memory");
  std::vector<std::int64_t> copy(detail::checked_size(array, "numbers"));
  for (std::size_t i = 0; i < copy.size(); ++i) {
    std::int64_t at = 0;
    auto rest = static_cast<std::int64_t>(i);
    for (std::size_t axis = array.extents.size() - 1; axis > 0; rest /= array.extents[axis--])
      at += rest % array.extents[axis] * array.strides[axis];
    const detail::Number number =
        detail::load(array.data, detail::Access::type(cells), at + rest * array.strides[0]);
    if (number.huge) throw Error("a number in the list is above 2^63 - 1");
    copy[i] = number.bits;
  }
  return copy;
}
