#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <gridcheck/rules.hpp>

#include "program/io/text/words.hpp"

namespace gridcheck::io {

/// The characters for the values 1, 2, 3, ... unless a file shows otherwise.
inline constexpr std::string_view symbols = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr auto max_character_side = static_cast<std::int64_t>(symbols.size());

/// What the user has said of symbols.
struct NotationOptions {
  std::string symbols;
  std::optional<std::string> blank;
};

/// What a sample of cells says about 0.
struct Zeros {
  std::int64_t zeros = 0;
  std::int64_t tops = 0;  ///< Of the highest value from 1.
  std::int64_t rows = 0;
  bool has_marks = false;  ///< Other blanks.

  /// Only another blank shows that: a full board from 0 is also one from 1 with its highest value
  /// blanked.
  bool are_values() const { return has_marks && zeros > 0 && tops == 0 && 2 * zeros <= 3 * rows; }

  /// Nor may a board from 0 with a few slips pass as a valid one from 1 with blanks.
  bool are_in_doubt() const {
    if (has_marks && tops == 0) return zeros > 0;
    if (has_marks) return 4 * tops <= rows && tops <= zeros && zeros <= 2 * rows;
    return 4 * tops < rows && 4 * zeros >= 3 * rows && zeros <= 2 * rows;
  }
};

/// How often each cell occurs in a sample. It borrows the words.
class SymbolCounts {
 public:
  void add(char c) { ++characters_[static_cast<unsigned char>(c)]; }
  void add(std::string_view word) {
    if (word.size() == 1) return add(word[0]);
    ++words_[word];
  }

  /// Calls `take(word, count)` for each distinct cell.
  template <class Take>
  void for_each(const Take& take) const {
    for (std::size_t i = 0; i < characters_.size(); ++i) {
      const auto c = static_cast<char>(i);
      if (characters_[i] > 0) take(std::string_view(&c, 1), characters_[i]);
    }
    for (const auto& [word, count] : words_) take(word, count);
  }

 private:
  std::array<std::int64_t, 256> characters_{};
  std::unordered_map<std::string_view, std::int64_t> words_;
};

/// How a file spells cells. Whatever that is, the values become 1..side and the blank 0, unless a
/// rules file says what they are.
class Notation {
 public:
  /// Decimal numbers from `first`, which is 0 or 1.
  explicit Notation(std::int64_t side = 9, int first = 1);

  /// From the options and a sample of cells. With `characters`, no cell has more than one. Throws
  /// Error if the options do not fit the side or, with `must_be_sure`, if 0 could be either.
  Notation(std::int64_t side, const NotationOptions& options, const SymbolCounts& sample,
           bool characters, bool must_be_sure = true);

  /// For a rules file, where 0 and -1 are numbers like any other.
  Notation(const Values& values, bool characters);

  /// A cell's value, also one that is out of range, or the blank. Nothing for any other word.
  std::optional<std::int64_t> value(std::string_view word) const;
  /// The same for a character, but negative unless it is at most 254.
  std::int64_t byte(char c) const { return table_[static_cast<unsigned char>(c)]; }
  bool is_cell(char c) const { return byte(c) != no_cell; }
  bool is_blank(std::string_view word) const { return value(word) == blank_; }
  /// A value or the blank. Under rules without one, any other number means that nothing is given.
  bool can_be_given(std::int64_t value) const {
    return value == blank_ || (value >= (values_ ? values_->first() : 1) && value <= side_) ||
           (values_ && !values_->blank());
  }
  /// Where the rules have none, it is a number that is no value.
  std::int64_t blank() const { return blank_; }

  /// Whether the file is known to use this blank, as a row of nothing else must.
  bool uses_blank(std::string_view word) const;
  void note_blank(std::string_view word);
  bool has_letters() const;
  /// Whether cells of several digits are decimal numbers.
  bool is_decimal() const { return symbols_.empty() && !only_blank_; }

  /// The number that the file's first value stands for.
  int first() const { return first_; }
  std::string spell(std::int64_t value) const;
  /// "symbols 1 to 9, blank . or 0"
  std::string describe() const;

 private:
  static constexpr std::int16_t no_cell = -1;
  static constexpr std::int16_t other_blank = -2;

  void choose_symbols(const SymbolCounts& sample, bool characters, bool must_be_sure);
  void fill_table();

  std::int64_t side_;
  std::optional<Values> values_;  ///< Of a rules file.
  std::int64_t blank_ = 0;
  int first_ = 1;
  std::string symbols_;  ///< Empty for decimal numbers.
  std::optional<std::string> only_blank_;
  std::vector<std::string> blanks_;  ///< Those in the sample.
  std::array<std::int16_t, 256> table_{};
};

}  // namespace gridcheck::io
