#include "program/io/detect/pairs.hpp"

#include "core/fail.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {

bool promises_solution(std::string_view name, std::string_view value) {
  std::string word = upper(name.substr(0, name.find_last_not_of("0123456789_ ") + 1));
  const bool is_plural = !word.empty() && word.back() == 'S';
  if (is_plural) word.pop_back();
  if ((is_plural && decimal(value)) || upper(value) == "TRUE" || upper(value) == "FALSE")
    return false;
  for (const std::string_view end : {"SOLUTION", "ANSWER", "OUTPUT", "RESPONSE", "PREDICTION"}) {
    if (word.size() >= end.size() && word.substr(word.size() - end.size()) == end) return true;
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
