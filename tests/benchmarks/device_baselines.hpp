// What the benchmark `device` compares with: plain kernels on Kokkos' default execution space.
// All pointers are to its memory, and each call has finished when it returns.
#pragma once

#include <cstddef>
#include <cstdint>

namespace benchmark::baseline {

/// Two ways to copy; which is faster depends on the device. The kernel moves 16 bytes at a time,
/// so the pointers and `bytes` are multiples of that.
void copy_by_kernel(void* to, const void* from, std::size_t bytes);
void copy_by_runtime(void* to, const void* from, std::size_t bytes);

/// How many (group, value) pairs of these Sudokus occur more than once, by one atomic addition a
/// cell and group. `counts` has room for three times the cells.
template <class T>
std::int64_t sudoku_histogram(const T* cells, std::int64_t boards, int box, int* counts);

/// The same for `count` IDs, all in `first..first + count - 1`, and as many counts.
std::int64_t id_histogram(const std::uint64_t* ids, std::int64_t count, std::uint64_t first,
                          int* counts);

/// Sorts IDs into `sorted` with CUB's radix sort, which needs `work` for as many IDs and a quarter.
/// Returns false in a build without CUDA.
bool radix_sort(const std::uint64_t* ids, std::int64_t count, std::uint64_t* sorted,
                std::uint64_t* work);

/// How many entries of a CSR graph join equal colours, with one thread per row.
std::int64_t conflicts(const int* offsets, const int* neighbors, const int* colors, int rows);

}  // namespace benchmark::baseline
