#include "core/column.hpp"

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/local_block.hpp"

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
  if (!number) return {};
  const int bits = 8 * size_of(type);
  const bool wraps = !is_signed(type) && bits < 64 && number->bits < 0 &&
                     number->bits >= -(Index{1} << (bits - 1));
  return {true, wraps ? number->bits + (Index{1} << bits) : number->bits};
}

std::uint64_t digest_of(const std::optional<Literal>& number) {
  return number ? mix(mix(0, number->huge ? 1 : 2), number->bits) : 0;
}

}  // namespace gridcheck::detail
