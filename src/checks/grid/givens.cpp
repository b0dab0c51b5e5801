#include "checks/grid/givens.hpp"

#include "core/fail.hpp"
#include "core/text.hpp"

namespace gridcheck::detail {

void refuse_given(const Space& space, const Tile& givens, const Point& grid, const Point& cell) {
  const void* given = givens.address(cell);
  alignas(8) char copy[8] = {};
  if (space.on_device()) {
    space.copy(copy, false, given, true, size_of(givens.type));
    space.fence();
    given = copy;
  }
  const Number number = load(given, givens.type, 0);
  const Alphabet& alphabet = givens.alphabet;
  fail(
      "the given of cell {}{} is {}, which is neither a value from {} to {} nor the blank {}: "
      "write the givens as the same numbers as the cells, and the blank where there is none",
      Region{{}, grid}.along(0, cell[0], cell[0] + 1).number(cell),
      givens.region.extent[0] > 1 ? fmt::format(" of board {}", cell[0]) : "",
      decimal(number.bits, number.huge), alphabet.first, alphabet.value(alphabet.size),
      alphabet.blank);
}

}  // namespace gridcheck::detail
