// No fmt here: nvcc compiles this file.
#include "device_baselines.hpp"

#include <Kokkos_Core.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_radix_sort.cuh>
#endif

namespace benchmark::baseline {

namespace {

using Index = std::int64_t;
using Range = Kokkos::RangePolicy<Kokkos::IndexType<Index>>;

template <class T>
using Flat = Kokkos::View<T*, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

struct alignas(16) Wide {
  std::uint64_t low;
  std::uint64_t high;
};

Index repeats(const int* counts, Index size) {
  Index total = 0;
  Kokkos::parallel_reduce(
      "repeats", Range(0, size),
      KOKKOS_LAMBDA(Index i, Index & sum) { sum += counts[i] > 1 ? 1 : 0; }, total);
  return total;
}

}  // namespace

void copy_by_kernel(void* to, const void* from, std::size_t bytes) {
  auto* const target = static_cast<Wide*>(to);
  const auto* const source = static_cast<const Wide*>(from);
  Kokkos::parallel_for(
      "copy", Range(0, static_cast<Index>(bytes / sizeof(Wide))),
      KOKKOS_LAMBDA(Index i) { target[i] = source[i]; });
  Kokkos::fence();
}

void copy_by_runtime(void* to, const void* from, std::size_t bytes) {
  Kokkos::deep_copy(Flat<char>(static_cast<char*>(to), bytes),
                    Flat<const char>(static_cast<const char*>(from), bytes));
}

template <class T>
Index sudoku_histogram(const T* cells, Index boards, int box, int* counts) {
  const int n = box * box;
  const int size = n * n;
  Kokkos::deep_copy(Flat<int>(counts, 3 * boards * size), 0);
  Kokkos::parallel_for(
      "sudoku histogram", Range(0, boards * size), KOKKOS_LAMBDA(Index i) {
        if (cells[i] == 0) return;
        const Index board = i / size;
        const int cell = static_cast<int>(i - board * size);
        const int r = cell / n;
        const int c = cell % n;
        int* const of_value = counts + 3 * board * size + (cells[i] - 1);
        Kokkos::atomic_add(of_value + r * n, 1);
        Kokkos::atomic_add(of_value + (n + c) * n, 1);
        Kokkos::atomic_add(of_value + (2 * n + r / box * box + c / box) * n, 1);
      });
  return repeats(counts, 3 * boards * size);
}

template Index sudoku_histogram(const std::uint8_t*, Index, int, int*);
template Index sudoku_histogram(const std::uint16_t*, Index, int, int*);

Index id_histogram(const std::uint64_t* ids, Index count, std::uint64_t first, int* counts) {
  Kokkos::deep_copy(Flat<int>(counts, count), 0);
  Kokkos::parallel_for(
      "ID histogram", Range(0, count),
      KOKKOS_LAMBDA(Index i) { Kokkos::atomic_add(counts + (ids[i] - first), 1); });
  return repeats(counts, count);
}

// NOLINTBEGIN(readability-non-const-parameter): CUB writes to them
bool radix_sort([[maybe_unused]] const std::uint64_t* ids, [[maybe_unused]] Index count,
                [[maybe_unused]] std::uint64_t* sorted, [[maybe_unused]] std::uint64_t* work) {
#ifdef KOKKOS_ENABLE_CUDA
  auto bytes = static_cast<std::size_t>(10 * count);
  return cub::DeviceRadixSort::SortKeys(work, bytes, ids, sorted, static_cast<int>(count)) ==
             cudaSuccess &&
         cudaDeviceSynchronize() == cudaSuccess;
#else
  return false;
#endif
}
// NOLINTEND(readability-non-const-parameter)

Index conflicts(const int* offsets, const int* neighbors, const int* colors, int rows) {
  Index total = 0;
  Kokkos::parallel_reduce(
      "conflicts", Range(0, rows),
      KOKKOS_LAMBDA(Index row, Index & sum) {
        for (int i = offsets[row]; i < offsets[row + 1]; ++i)
          sum += colors[neighbors[i]] == colors[row] ? 1 : 0;
      },
      total);
  return total;
}

}  // namespace benchmark::baseline
