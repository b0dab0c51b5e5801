#include "program/io/rules/strict_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include <gridcheck/error.hpp>

namespace gridcheck::io {
namespace {

using Json = nlohmann::json;

constexpr const char* too_large = "the number is outside -2^63 to 2^63 - 1";

[[noreturn]] void refuse_at(const std::string& place, const std::string& cause) {
  throw Error(place.empty() ? cause : place + ": " + cause);
}

/// Short, and safe for a terminal.
std::string quote(const std::string& text) {
  constexpr std::size_t longest = 40;
  const Json start = text.size() > longest ? text.substr(0, longest) + "..." : text;
  return start.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string place_of_key(const std::string& place, const std::string& key) {
  const std::string name = quote(key);
  const bool plain = !key.empty() && name == '"' + key + '"' && key.find(' ') == std::string::npos;
  return place + (place.empty() ? "" : ".") + (plain ? key : name);
}

/// Finds the faults that a parsed document no longer shows, or that would be costly to build.
class Inspector : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return value(); }
  bool boolean(bool) override { return value(); }
  bool number_integer(number_integer_t) override { return value(); }
  bool number_unsigned(number_unsigned_t) override { return value(); }
  bool number_float(number_float_t, const string_t&) override { return value(); }
  bool string(string_t&) override { return value(); }
  bool binary(binary_t&) override { return value(); }
  bool start_object(std::size_t) override { return open(false); }
  bool start_array(std::size_t) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    levels_.back().key = name;
    if (!levels_.back().keys.insert(name).second) refuse_at(place(), "the key is repeated");
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) refuse_at(place(), too_large);
    // Keeps line, column and cause. The echo of the input may be any bytes, and megabytes long.
    std::string message = error.what();
    message = message.substr(0, message.find("; last read"));
    throw Error("not JSON: " + message.substr(message.find("] ") + 2));
  }

 private:
  struct Level {
    bool list = false;
    std::size_t index = 0;
    std::string key;
    std::set<std::string> keys;
  };

  bool value() {
    if (!levels_.empty()) ++levels_.back().index;
    return true;
  }

  bool open(bool list) {
    if (levels_.size() == max_json_depth) {
      refuse_at(place(), fmt::format("nested deeper than the limit of {} levels", max_json_depth));
    }
    levels_.emplace_back().list = list;
    return true;
  }

  bool close() {
    levels_.pop_back();
    return value();
  }

  std::string place() const {
    std::string text;
    for (const Level& level : levels_) {
      text = level.list ? fmt::format("{}[{}]", text, level.index) : place_of_key(text, level.key);
    }
    return text;
  }

  std::vector<Level> levels_;
};

}  // namespace

Json parse_json(std::string_view text) {
  // The parser would take a zero byte for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    throw Error("not JSON: it has zero bytes; if it is UTF-16, save it as UTF-8");
  }
  Inspector inspector;
  Json::sax_parse(text.begin(), text.end(), &inspector);
  return Json::parse(text.begin(), text.end());
}

void JsonNode::refuse(const std::string& cause) const { refuse_at(place_, cause); }

void JsonNode::refuse_as_not(const std::string& wanted) const {
  std::string found = "an object";
  if (value_.is_array()) found = fmt::format("a list of {}", value_.size());
  if (value_.is_primitive()) found = value_.is_string() ? quote(text()) : value_.dump();
  refuse(fmt::format("expected {}, but found {}", wanted, found));
}

bool JsonNode::has(const char* key) const {
  if (!value_.is_object()) refuse_as_not("an object");
  return value_.contains(key);
}

JsonNode JsonNode::at(const char* key) const {
  if (!has(key)) refuse_at(place_of_key(place_, key), "the key is missing");
  return JsonNode(value_.at(key), place_of_key(place_, key));
}

void JsonNode::allow_only(const std::vector<std::string_view>& keys) const {
  if (!value_.is_object()) refuse_as_not("an object");
  for (const auto& entry : value_.items()) {
    if (std::find(keys.begin(), keys.end(), entry.key()) != keys.end()) continue;
    refuse_at(place_of_key(place_, entry.key()),
              fmt::format("unknown key; the keys here are {}", fmt::join(keys, ", ")));
  }
}

std::size_t JsonNode::size() const {
  if (!is_list()) refuse_as_not("a list");
  return value_.size();
}

JsonNode JsonNode::item(std::size_t index) const {
  return JsonNode(value_.at(index), fmt::format("{}[{}]", place_, index));
}

const std::string& JsonNode::text() const {
  if (!value_.is_string())
    refuse("expected a string, but found " + std::string(value_.type_name()));
  return value_.get_ref<const std::string&>();
}

std::int64_t JsonNode::integer() const {
  // The parser turns an integer that it cannot hold into a float.
  if ((value_.is_number_float() && std::abs(value_.get<double>()) >= 0x1p63) ||
      (value_.is_number_unsigned() && value_.get<std::uint64_t>() > INT64_MAX)) {
    refuse(too_large);
  }
  if (!value_.is_number_integer()) refuse_as_not("an integer");
  return value_.get<std::int64_t>();
}

std::vector<std::int64_t> JsonNode::integers() const {
  std::vector<std::int64_t> numbers(size());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = item(i).integer();
  return numbers;
}

}  // namespace gridcheck::io
