#include "core/column.hpp"

#include "checks/grid/local_block.hpp"
#include "core/access.hpp"
#include "core/fail.hpp"

namespace gridcheck::detail {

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

std::uint64_t whereabouts(std::uint64_t digest, const Array& array) {
  digest = mix(digest, reinterpret_cast<std::uintptr_t>(array.data));
  return digest_of(mix(digest, static_cast<std::uint64_t>(array.fault)), array.extents);
}

std::uint64_t digest_of(const std::optional<Literal>& number) {
  return number ? mix(mix(0, number->huge ? 1 : 2), number->bits) : 0;
}

}  // namespace gridcheck::detail
