#include "program/io/text/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <istream>
#include <utility>

#include "core/fail.hpp"
#include "program/io/text/markup.hpp"
#include "program/io/text/skipped.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

using Json = nlohmann::json;

/// Gives the parser no more of the lines than it asks for, with Python's and JavaScript's spellings
/// made JSON's.
class Characters : public std::streambuf {
 public:
  Characters(std::string_view& rest, Lines& lines, std::string& line)
      : rest_(rest), lines_(lines), line_(line), end_(lines.offset() + max_object_bytes) {}

 private:
  int_type uflow() override {
    while (due_.empty()) {
      if (rest_.empty()) return next_line();
      due_ = quote_ != 0 ? next_in_string() : next_token();
    }
    return traits_type::to_int_type(take(due_, 1)[0]);
  }

  int_type next_line() {
    if (lines_.offset() > end_)
      detail::fail("the object is past the limit of {} bytes", max_object_bytes);
    if (quote_ != 0 || !lines_.next(line_)) return traits_type::eof();
    rest_ = line_;
    // That is the next line of JSON Lines, not the value that this one lacks.
    return last_ == ':' && starts_with(rest_, "{\"") ? traits_type::eof() : '\n';
  }

  std::string_view next_in_string() {
    const char c = rest_[0];
    if (c == '\\') return starts_with(rest_, "\\'") ? take(rest_, 2).substr(1) : take(rest_, 2);
    if (c != '"' && c != quote_)
      return take(rest_, std::max<std::size_t>(1, rest_.find_first_of("\"'\\")));
    rest_.remove_prefix(1);
    return c != quote_ ? "\\\"" : (quote_ = 0, "\"");
  }

  std::string_view next_token() {
    const char c = rest_[0];
    if (c == ' ' || c == '\t') return take(rest_, 1);
    if (c == '#' || starts_with(rest_, "//")) return rest_ = {};
    // A comma is held back, since the last item may have one too.
    const bool is_closer = c == '}' || c == ']' || c == ')';
    if (std::exchange(has_comma_, false) && !is_closer) return ",";
    if (is_letter(c) && !is_digit(last_)) return next_word();
    last_ = c;
    has_comma_ = c == ',';
    if (c == '"' || c == '\'') quote_ = c;
    const std::string_view own = take(rest_, 1);
    return has_comma_ ? "" : quote_ != 0 ? "\"" : c == '(' ? "[" : c == ')' ? "]" : own;
  }

  /// A name without quotes is a string, and that of a function is left out.
  std::string_view next_word() {
    const auto* const end = std::find_if_not(rest_.begin(), rest_.end(), [](char c) {
      return is_alphanumeric(c) || c == '_' || c == '.';
    });
    const std::string word = upper(rest_.substr(0, end - rest_.begin()));
    word_ = '"' + std::string(take(rest_, word.size())) + '"';
    if (starts_with(rest_, "(")) return {};
    if (word == "INFINITY" || word == "INF") return "1e99";
    return word == "NULL" || word == "NONE" || word == "NAN" ? "null" : std::string_view(word_);
  }

  static std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view start = text.substr(0, count);
    text.remove_prefix(start.size());
    return start;
  }

  std::string_view& rest_;
  Lines& lines_;
  std::string& line_;
  std::int64_t end_;
  std::string_view due_;
  std::string word_;
  char quote_ = 0;
  char last_ = 0;  ///< Outside of strings.
  bool has_comma_ = false;
};

/// Unlike the library's own tree, this one keeps members that have one name.
class Builder : public nlohmann::json_sax<Json> {
 public:
  explicit Builder(const Lines& lines) : lines_(lines) {}

  JsonValue result() { return std::move(open_[0].children.at(0)); }

  bool null() override { return scalar("null"); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return scalar(text);
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& name) override { return name_ = name, true; }
  bool start_object(std::size_t /*size*/) override { return open(JsonValue::Type::object, ""); }
  bool start_array(std::size_t /*size*/) override { return open(JsonValue::Type::array, "["); }
  bool end_object() override { return close(); }

  bool string(string_t& text) override {
    std::string field = as_field(text);
    std::replace_if(
        field.begin(), field.end(), [](unsigned char c) { return c == '\\' || c < ' '; }, '?');
    return scalar(is_in_array() ? '"' + field + '"' : field);
  }

  bool end_array() override {
    std::string& text = open_.back().text;
    if (text.back() == ',') text.pop_back();
    text += ']';
    return close();
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view words = error.what();
    const std::string_view cause =
        words.substr(words.find(" - ") == words.npos ? 0 : words.find(" - ") + 3);
    detail::fail("the JSON that starts here is malformed in line {}: {}", lines_.number(),
                 cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120)));
  }

 private:
  bool is_in_array() const { return open_.back().type == JsonValue::Type::array; }

  bool scalar(const std::string& text) {
    if (!is_in_array()) return open(JsonValue::Type::scalar, text) && close();
    open_.back().text.append(text) += ',';
    return true;
  }

  bool open(JsonValue::Type type, const std::string& text) {
    constexpr std::size_t deepest = 64;
    if (open_.size() > deepest) detail::fail("the JSON is nested past the limit of {}", deepest);
    open_.push_back({type, std::exchange(name_, {}), text, {}, lines_.number()});
    return true;
  }

  bool close() {
    JsonValue value = std::move(open_.back());
    open_.pop_back();
    JsonValue& parent = open_.back();
    const bool is_inner_array = is_in_array() && value.type == JsonValue::Type::array;
    value.is_board =
        !is_inner_array && (may_hold_board(value.text) ||
                            (value.type == JsonValue::Type::array && may_hold_row(value.text)));
    value.has_board = value.has_board || value.is_board;
    parent.has_board = parent.has_board || value.has_board;
    if (is_inner_array) {
      parent.text.append(value.text) += ',';
      std::move(value.children.begin(), value.children.end(), std::back_inserter(parent.children));
    } else if (may_hold_board(value.name)) {
      // As in {puzzle: solution}: the two are a record of their own.
      const auto wrapped = [&](JsonValue::Type type, std::vector<JsonValue> children) {
        return JsonValue{type, {}, {}, std::move(children), lines_.number(), false, true};
      };
      const JsonValue key{
          JsonValue::Type::scalar, "key", as_field(value.name), {}, value.line, true, true};
      parent.children.push_back(
          wrapped(JsonValue::Type::array, {wrapped(JsonValue::Type::object, {key, value})}));
      parent.has_board = true;
    } else {
      parent.children.push_back(std::move(value));
    }
    return true;
  }

  const Lines& lines_;
  std::vector<JsonValue> open_{1};  ///< The first holds the result.
  std::string name_;
};

}  // namespace

JsonValue read_json(std::string_view& rest, Lines& lines, std::string& line) {
  Characters characters(rest, lines, line);
  std::istream stream(&characters);
  Builder builder(lines);
  Json::sax_parse(stream, &builder, Json::input_format_t::json, false, true);
  return builder.result();
}

}  // namespace gridcheck::io
