#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "program/io/format.hpp"
#include "program/io/text/json.hpp"
#include "program/io/text/lines.hpp"
#include "program/io/text/skipped.hpp"

namespace gridcheck::io {

inline constexpr int max_nesting = 8;
/// A pipe holds what it has looked ahead at, comments too.
inline constexpr std::int64_t max_head_bytes = std::int64_t{1} << 26;

/// A line, a CSV record, an innermost array, or a JSON object with its members as fields. Its
/// comment is gone, quotes and bars have become spaces, and spaces around it are gone, but not
/// tabs, which may stand around empty cells. Bars around empty cells have become commas.
struct TextRecord {
  std::string text;
  std::int64_t line = 0;
  bool after_gap = false;   ///< An empty line, or the end of a nested array, comes just before it.
  bool is_object = false;   ///< So it must have a board.
  bool is_damaged = false;  ///< Its text says how.
};

/// The records of a file.
class TextRecords {
 public:
  TextRecords(Input& input, const ReadOptions& options)
      : lines_(input),
        keys_(options.columns),
        syntax_(options.syntax),
        keeps_malformed_(options.keeps_malformed),
        needs_solutions_(options.needs_solutions) {}

  /// Overwrites `record` with the next one; false at the end, or once the lines have passed
  /// `limit`.
  bool next(TextRecord& record, std::int64_t limit = INT64_MAX);

  /// The first records, up to a few thousand or a few MB. Call it before any other method.
  const std::vector<TextRecord>& head();
  /// What the head has shown: that it is the whole file, that --columns names members, and that
  /// sections are left out.
  bool has_ended() const { return has_ended_; }
  bool has_used_keys() const { return has_used_keys_; }
  bool has_skipped() const { return has_skipped_; }

  const std::string& name() const { return lines_.name(); }
  std::int64_t line_number() const { return lines_.number(); }
  std::int64_t last_line() const { return lines_.last_start(); }

  /// Whether place() has all the state, given that a record has just been taken.
  bool is_between_records() const;
  ReadPosition place() const;
  void go_to(const ReadPosition& place);
  /// Goes to the first line from `offset` on, in the state that `model` makes likely.
  void go_to_line(std::int64_t offset, const ReadPosition& model);

  /// Whether the next line will be read for what it has alone.
  bool reads_plain_lines() const { return taken_ == filled_ && depth_ == 0 && !skipping_; }
  /// The last line as the file has it, if it was one plain record of at most `longest` bytes.
  std::string plain_line(std::size_t longest) const;
  void skip_lines(std::int64_t count, std::int64_t length) { lines_.skip(count, length); }

 private:
  bool read_line();
  bool is_in_other_section(std::string_view text);
  /// Takes note of a comment, or of a line of another section.
  void skip(std::string_view text, bool is_whole_line);
  void add_line(std::string_view text);
  void scan_arrays(std::string_view text);
  void scan_json(std::string_view& text);
  void add_object(const JsonValue& object);
  /// The text of the next record, which counts once it is filled.
  std::string& vacancy();
  TextRecord& fill(std::int64_t line);
  void add(std::string_view text, std::int64_t line);
  void add_damage(const std::string& cause, std::int64_t line);

  Lines lines_;
  std::string line_;
  std::vector<std::string> keys_;
  Syntax syntax_;
  bool keeps_malformed_;
  bool needs_solutions_;
  ReadPosition::Counts counts_;
  SkippedLines comments_;
  std::vector<std::string> fields_;
  std::vector<TextRecord> ahead_;  ///< Those past `filled_` only keep their room for later ones.
  std::size_t taken_ = 0;
  std::size_t filled_ = 0;
  bool has_ended_ = false;
  bool has_used_keys_ = false;
  bool has_skipped_ = false;
  std::size_t bytes_ = 0;
  bool gap_ = false;
  bool is_plain_ = false;  ///< The last line.
  bool has_sections_ = false;
  bool skipping_ = false;
  int depth_ = 0;     ///< Of arrays.
  TextRecord array_;  ///< The innermost, so far.
};

}  // namespace gridcheck::io
