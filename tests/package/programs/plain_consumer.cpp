// What a program that links only gridcheck::gridcheck can rely on.
#include <gridcheck/gridcheck.hpp>

#include <array>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <type_traits>
#include <vector>

#if defined(KOKKOS_DEPENDENCE) || defined(KOKKOS_VERSION) || defined(_OPENMP)
#error "Kokkos' flags or headers have reached a consumer of gridcheck::gridcheck"
#endif
#if defined(FMT_SHARED) || defined(FMT_VERSION) || defined(HWY_SHARED_DEFINE) || defined(HWY_API)
#error "a private dependency has reached a consumer"
#endif

static_assert(GRIDCHECK_SHARED == EXPECT_SHARED);

template <class Source>
constexpr bool borrows = std::is_constructible_v<gridcheck::Board, gridcheck::Rules, Source>;

static_assert(borrows<std::vector<int>&> && borrows<const std::array<short, 81>&>);
static_assert(!borrows<std::vector<int>> && !borrows<const std::vector<int>> &&
                  !borrows<std::array<short, 81>>,
              "a temporary would be gone before its cells are read");
static_assert(!borrows<std::vector<double>&>, "cells are integers");

int main() {
  const bool shared = gridcheck::build_info().shared;
  std::cout << "gridcheck " << gridcheck::version() << (shared ? ", shared\n" : ", static\n");
  const bool same_version = std::string_view(gridcheck::version()) == GRIDCHECK_VERSION;
  return same_version && shared == (EXPECT_SHARED != 0) ? EXIT_SUCCESS : EXIT_FAILURE;
}
