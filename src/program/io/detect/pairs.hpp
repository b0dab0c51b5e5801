// Which of a record's boards is the puzzle, and which its solution.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridcheck::io {

/// Whether a column's or member's name, such as "model_answer", promises a solution. A `value`
/// that counts or affirms solutions takes that back.
bool promises_solution(std::string_view name, std::string_view value = {});

/// Blanks alone cannot tell, since a puzzle looks like a valid attempt at an answer that was
/// erased.
class PairOrder {
 public:
  /// The numbers of blanks in one pair.
  void add(std::int64_t first, std::int64_t second);

  /// By the names, else by which side has full boards. Throws Error if neither tells.
  bool is_solution_first(std::string_view first_name, std::string_view second_name) const;

 private:
  std::int64_t full_first_ = 0;  ///< Less the full boards that are second.
  bool differ_ = false;
};

}  // namespace gridcheck::io
