#include "program/io/detect/pairs.hpp"

#include "core/fail.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {

bool promises_solution(std::string_view name, std::string_view value) {
  if (upper(value) == "TRUE" || upper(value) == "FALSE") return false;
  const std::string all = upper(name.substr(0, name.find_last_not_of("0123456789_ ") + 1));
  // A number beside "solutions" or "answer_time" tells of a solution, and stands for none.
  const bool is_number =
      !value.empty() && value.find_first_not_of("0123456789.-+eE") == std::string_view::npos;
  for (const std::string_view word : {"SOLUTION", "ANSWER", "OUTPUT", "RESPONSE", "PREDICTION",
                                      "SOLVED", "COMPLETION", "TARGET", "RESULT"}) {
    const std::size_t at = all.rfind(word);
    if (at == std::string::npos || (at >= 2 && all.compare(at - 2, 2, "UN") == 0)) continue;
    if (!is_number || (at + word.size() == all.size() && word != "SOLVED")) return true;
  }
  return false;
}

void PairOrder::add(std::int64_t first, std::int64_t second) {
  full_first_ += (first == 0 ? 1 : 0) - (second == 0 ? 1 : 0);
  differ_ = differ_ || first != second;
}

bool PairOrder::is_solution_first(std::string_view first_name, std::string_view second_name) const {
  if (promises_solution(first_name) != promises_solution(second_name))
    return promises_solution(first_name);
  if (full_first_ == 0 && differ_)
    detail::fail("either of two boards can be the puzzle: give --columns PUZZLE,SOLUTION");
  return full_first_ > 0;
}

}  // namespace gridcheck::io
