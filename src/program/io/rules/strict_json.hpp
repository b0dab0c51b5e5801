// JSON read strictly. Every fault is an Error that starts with its place: "families[2].shape: ...".
#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridcheck::io {

inline constexpr std::size_t max_json_depth = 16;

/// Also refuses repeated keys and deep nesting, before it builds anything.
nlohmann::json parse_json(std::string_view text);

/// A borrowed value of a document, and its place there. Each accessor refuses another type.
class JsonNode {
 public:
  explicit JsonNode(const nlohmann::json& value, std::string place = {})
      : value_(value), place_(std::move(place)) {}

  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuse_as_not(const std::string& wanted) const;

  bool has(const char* key) const;
  JsonNode at(const char* key) const;
  void allow_only(const std::vector<std::string_view>& keys) const;

  bool is_list() const { return value_.is_array(); }
  std::size_t size() const;
  JsonNode item(std::size_t index) const;

  bool is_true() const { return value_ == true; }
  const std::string& text() const;
  std::int64_t integer() const;
  std::vector<std::int64_t> integers() const;

 private:
  const nlohmann::json& value_;
  std::string place_;
};

}  // namespace gridcheck::io
