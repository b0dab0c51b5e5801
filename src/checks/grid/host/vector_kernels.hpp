// The loops that need byte shuffles, which compilers do not find. They are written in Highway, and
// all but the screen once more in plain C++.
#pragma once

#include <cstdint>
#include <vector>

#include <gridcheck/report.hpp>

#include "checks/grid/rules/board_rules.hpp"
#include "exec/instruction_set.hpp"

namespace gridcheck::detail::host {

struct VectorKernels {
  InstructionSet instruction_set;

  /// `count` lines of `width` codes, of `bytes` each, become `width` lines that start `pitch`
  /// apart. `count` is a multiple of 64 bytes. Below a width of 16 bytes, it reads that many of
  /// each line.
  void (*transpose)(int bytes, const void* lines, Index count, Index width, void* out, Index pitch);

  /// Judges a stack of boards by their range and their repeats. The byte codes lie board after
  /// board or, `is_lined_up`, cell after cell. Meanwhile it prefetches as many bytes from `next`.
  /// Null in plain C++, where comparing the groups in lanes is faster.
  void (*screen_stack)(const BoardRules& rules, const std::uint8_t* codes, bool is_lined_up,
                       const std::uint8_t* next, std::uint8_t* scratch, Status* statuses);

  /// Turns `width` characters of each line into `table[character] - 1`, and returns how many lines
  /// come before the first that has a 0 in the table, a control character or one above 127. May
  /// read and write 64 bytes too far.
  Index (*translate)(const std::uint8_t* table, const char* text, Index pitch, Index width,
                     Index lines, std::uint8_t* out);
};

/// The best that instruction_set() allows.
const VectorKernels& vector_kernels();

/// Those that this processor can run, the best first. None without Highway.
std::vector<const VectorKernels*> highway_kernels();

/// Lets a test watch which of them are called.
inline const VectorKernels* forced_kernels = nullptr;

}  // namespace gridcheck::detail::host
