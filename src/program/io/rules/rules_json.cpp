#include "program/io/rules/rules_json.hpp"

#include <array>
#include <vector>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "program/io/input.hpp"
#include "program/io/rules/strict_json.hpp"

namespace gridcheck::io {
namespace {

using Numbers = std::vector<std::int64_t>;

constexpr std::int64_t format_version = 1;
constexpr std::size_t max_families = 256;
constexpr std::size_t max_name_bytes = 100;
/// Diagonals alone take memory out of proportion to their text.
constexpr std::int64_t max_diagonal_side = std::int64_t{1} << 20;

struct Type {
  std::string_view name;
  const char* key;  ///< Of its argument, if it has one.
};

constexpr std::array<Type, 9> types = {{{"rows", nullptr},
                                        {"columns", nullptr},
                                        {"lines", "axis"},
                                        {"boxes", "shape"},
                                        {"diagonals", nullptr},
                                        {"regions", "labels"},
                                        {"groups", "members"},
                                        {"neighbors", "offsets"},
                                        {"windows", "shape"}}};
constexpr std::array<const char*, 4> bound_keys = {"at_most", "exactly", "between", "any_number"};

/// Gives the library's refusal a place. `make` must not read nodes, whose errors have one.
template <class Make>
auto blaming(const JsonNode& node, const Make& make) {
  try {
    return make();
  } catch (const Error& error) {
    node.refuse(error.what());
  }
}

Indices indices_of(const JsonNode& node) {
  if (node.size() < 1 || node.size() > 4) node.refuse_as_not("a list of 1 to 4 integers");
  return node.integers();
}

Numbers range_of(const JsonNode& node) {
  if (!node.is_list() || node.size() != 2) node.refuse_as_not("[lowest, highest]");
  return node.integers();
}

void append_nested(const JsonNode& node, const Indices& extents, std::size_t axis,
                   Numbers& labels) {
  if (axis == extents.size()) return labels.push_back(node.integer());
  if (static_cast<std::int64_t>(node.size()) != extents[axis]) {
    node.refuse_as_not(fmt::format("a list of {}", extents[axis]));
  }
  for (std::size_t i = 0; i < node.size(); ++i) {
    append_nested(node.item(i), extents, axis + 1, labels);
  }
}

Family regions_of(const JsonNode& node, const Indices& extents) {
  if (node.size() == 0 || !node.item(0).is_list()) return regions(node.integers());
  Numbers labels;
  append_nested(node, extents, 0, labels);
  return regions(labels);
}

Family groups_of(const JsonNode& node) {
  Numbers offsets{0};
  Numbers members;
  for (std::size_t group = 0; group < node.size(); ++group) {
    const Numbers cells = node.item(group).integers();
    members.insert(members.end(), cells.begin(), cells.end());
    offsets.push_back(static_cast<std::int64_t>(members.size()));
  }
  return groups(offsets, members);
}

Family neighbors_of(const JsonNode& node) {
  std::vector<Indices> offsets;
  offsets.reserve(node.size());
  for (std::size_t i = 0; i < node.size(); ++i) offsets.push_back(indices_of(node.item(i)));
  return neighbors(offsets);
}

Family lines_of(const JsonNode& node, const Indices& extents) {
  const std::int64_t axis = node.integer();
  if (axis < 0 || axis >= static_cast<std::int64_t>(extents.size())) {
    node.refuse_as_not(fmt::format("an axis from 0 to {}", extents.size() - 1));
  }
  return lines(static_cast<int>(axis));
}

Family bare_family(std::string_view type, const JsonNode& argument, const Indices& extents) {
  if (type == "rows") return rows();
  if (type == "columns") return columns();
  if (type == "lines") return lines_of(argument, extents);
  if (type == "boxes") return boxes(indices_of(argument));
  if (type == "regions") return regions_of(argument, extents);
  if (type == "groups") return groups_of(argument);
  if (type == "neighbors") return neighbors_of(argument);
  if (type == "windows") return windows(indices_of(argument));
  if (extents[0] > max_diagonal_side) {
    argument.refuse(fmt::format("diagonals have a limit of {} cells each", max_diagonal_side));
  }
  return diagonals();
}

const Type& type_of(const JsonNode& node) {
  for (const Type& type : types) {
    if (type.name == node.text()) return type;
  }
  node.refuse_as_not(
      "rows, columns, lines, boxes, diagonals, regions, groups, neighbors or windows");
}

/// A name is printed as it is, so it must not be able to steer a terminal or start a line.
const std::string& name_of(const JsonNode& node) {
  const std::string& name = node.text();
  if (name.empty() || name.size() > max_name_bytes) {
    node.refuse(fmt::format("a name has 1 to {} bytes", max_name_bytes));
  }
  if (detail::printable(name) != name) node.refuse("a name cannot have control characters");
  return name;
}

Family bounded(const Family& family, std::string_view key, const JsonNode& node) {
  if (key == "any_number") {
    if (!node.is_true()) node.refuse_as_not("true");
    return family.any_number();
  }
  const Numbers range = key == "between" ? range_of(node) : Numbers{node.integer()};
  return blaming(node,
                 [&] { return family.between(key == "at_most" ? 0 : range[0], range.back()); });
}

Rules with_family(const Rules& rules, const JsonNode& node) {
  const Type& type = type_of(node.at("type"));
  std::vector<std::string_view> keys = {"type", "name", "sums"};
  keys.insert(keys.end(), bound_keys.begin(), bound_keys.end());
  if (type.key != nullptr) keys.insert(keys.begin() + 1, type.key);
  if (type.name == "neighbors" || type.name == "windows") keys.emplace_back("periodic_along");
  node.allow_only(keys);

  const JsonNode argument = node.at(type.key != nullptr ? type.key : "type");
  Family family = bare_family(type.name, argument, rules.extents());
  if (node.has("name")) family = family.named(name_of(node.at("name")));

  // The family is tried after each addition, so that a refusal names the key that caused it.
  const auto attempt = [&](const JsonNode& cause) {
    return blaming(cause, [&] { return rules.with(family); });
  };
  Rules result = attempt(argument);
  if (node.has("periodic_along")) {
    const JsonNode axes = node.at("periodic_along");
    family = family.periodic_along(axes.size() == 0 ? Indices() : indices_of(axes));
    result = attempt(axes);
  }
  const char* bound = nullptr;
  for (const char* key : bound_keys) {
    if (!node.has(key)) continue;
    if (bound != nullptr) node.refuse(fmt::format("give {} or {}, not both", bound, key));
    bound = key;
    family = bounded(family, key, node.at(key));
    result = attempt(node.at(key));
  }
  if (!node.has("sums")) return result;
  const Numbers sums = node.at("sums").integers();
  family = blaming(node.at("sums"), [&] { return family.sums(sums); });
  return attempt(node.at("sums"));
}

Values values_of(const JsonNode& root) {
  const Numbers range = range_of(root.at("values"));
  const Values values = blaming(root.at("values"), [&] { return Values(range[0], range[1]); });
  if (!root.has("blank")) return values;
  const std::int64_t blank = root.at("blank").integer();
  return blaming(root.at("blank"), [&] { return values.with_blank(blank); });
}

void check_version(const JsonNode& node) {
  if (node.integer() > format_version) {
    node.refuse(fmt::format("version {} needs a later gridcheck: this one reads version {}",
                            node.integer(), format_version));
  }
  if (node.integer() < 1) node.refuse_as_not("1");
}

}  // namespace

Rules rules_from_json(std::string_view text) {
  if (text.size() > max_rules_bytes) {
    detail::fail("the rules are longer than the limit of {} bytes", max_rules_bytes);
  }
  const nlohmann::json document = parse_json(text);
  const JsonNode root(document);
  // First, since a later version may have other keys.
  if (root.has("version")) check_version(root.at("version"));
  root.allow_only({"version", "extents", "values", "blank", "families"});

  const Indices extents = indices_of(root.at("extents"));
  const Values values = values_of(root);
  Rules rules = blaming(root.at("extents"), [&] { return Rules(extents, values); });
  // With no family, every board would be complete.
  const JsonNode families = root.at("families");
  if (families.size() < 1 || families.size() > max_families) {
    families.refuse_as_not(fmt::format("1 to {} families", max_families));
  }
  for (std::size_t i = 0; i < families.size(); ++i) rules = with_family(rules, families.item(i));
  return rules;
}

RulesFile read_rules_file(const std::string& path) {
  // It may be an endless pipe. Just over the limit is enough to be refused.
  const std::string text(Input(path).peek(max_rules_bytes + 1));
  return {path, text, in_file(path, [&] { return rules_from_json(text); })};
}

}  // namespace gridcheck::io
