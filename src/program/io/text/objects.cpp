// The records of JSON, and of arrays as Python and NumPy print them.
#include <fmt/format.h>

#include <algorithm>

#include "program/io/detect/pairs.hpp"
#include "program/io/text/markup.hpp"
#include "program/io/text/records.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {
namespace {

using Values = std::vector<const JsonValue*>;
using Type = JsonValue::Type;

/// Whether its children are records: objects in an array, or boards under numbered or many names.
bool is_list(const JsonValue& value) {
  const std::vector<JsonValue>& all = value.children;
  const auto has_board = [](const JsonValue& child) { return child.has_board; };
  if (value.type == Type::array) return std::any_of(all.begin(), all.end(), has_board);
  const auto stem = [](std::string_view name) {
    return name.substr(0, name.find_first_of("0123456789"));
  };
  const auto is_numbered = [&](const JsonValue& child) {
    return stem(child.name) == stem(all[0].name);
  };
  return all.size() > 1 && std::all_of(all.begin(), all.end(), has_board) &&
         (all.size() > 8 || std::all_of(all.begin(), all.end(), is_numbered));
}

/// The members of nested objects count as the object's own. So do those in lists, without `listed`.
void collect(const JsonValue& value, Values& members, Values* listed) {
  const bool lists = is_list(value);
  if (value.type != Type::object) members.push_back(&value);
  for (const JsonValue& child : value.children) {
    if (lists && listed != nullptr) {
      listed->push_back(&child);
    } else if (lists || value.type == Type::object) {
      collect(child, members, listed);
    }
  }
}

template <class Test>
Values where(const Values& all, const Test& test) {
  Values some;
  std::copy_if(all.begin(), all.end(), std::back_inserter(some),
               [&](auto* value) { return test(*value); });
  return some;
}

}  // namespace

void TextRecords::add_object(const JsonValue& object) {
  Values members;
  Values listed;
  collect(object, members, &listed);
  // Boards in a list beside a board of the object's own may be its solutions.
  const auto is_board = [](const JsonValue& member) { return member.is_board; };
  const auto is_key = [&](const JsonValue& member) {
    return upper(member.name) == upper(keys_[0]);
  };
  if (!listed.empty() &&
      !(keys_.empty() ? where(members, is_board) : where(members, is_key)).empty() &&
      keys_.size() != 1) {
    members.clear();
    collect(object, members, nullptr);
  }
  Values chosen = keys_.empty() ? where(members, is_board) : Values();
  std::string lack;
  for (const std::string& key : keys_) {
    const Values named = where(members, [&](const JsonValue& member) {
      return upper(member.name) == upper(key) && !is_list(member);
    });
    if (named.size() == 1) chosen.push_back(named[0]);
    if (named.size() != 1) lack = (named.empty() ? "no " : "more than one ") + shown(key);
  }
  if (!listed.empty() && (chosen.empty() || !lack.empty())) {
    for (const JsonValue* record : listed) add_object(*record);
    return;
  }
  if (!lack.empty()) return add_damage("--columns: the object has " + lack, object.line);
  if (needs_solutions_ && keys_.empty() && chosen.size() == 1 &&
      !promises_solution(chosen[0]->name)) {
    for (const JsonValue* member : members) {
      if (!member->has_board && promises_solution(member->name, member->text))
        return add_damage(shown(member->name) + " has no board: choose the members with --columns",
                          object.line);
    }
  }
  has_used_keys_ = !keys_.empty();
  gap_ = true;
  if (!keys_.empty()) members = chosen;
  const auto is_long = [](const JsonValue& member) {
    return member.text.size() >= 12 && member.text.find(' ') == npos;
  };
  if (chosen.size() == 1 && chosen[0]->type == Type::array && chosen[0]->is_board) {
    // A lone array may hold several boards, or a large one.
    const std::string& array = chosen[0]->text;
    const bool is_large = array.size() > 4096 || starts_with(array, "[[[") ||
                          (starts_with(array, "[\"") && array.find('"', 2) > 36);
    const auto others = where(
        members, [&](const JsonValue& member) { return &member != chosen[0] && is_long(member); });
    if (is_large || (!keeps_malformed_ && others.empty())) return scan_arrays(array);
  }
  std::string text;
  for (const JsonValue* member : members) {
    if (member->is_board && starts_with(member->text, "[[["))
      return add_damage("the object has a list of boards beside others: choose one with --columns",
                        object.line);
    text.append(member->type == Type::array ? as_field(member->text) : member->text) += ',';
  }
  if (text.size() <= 1) return add_damage("the object has no board", object.line);
  text.pop_back();
  vacancy() = text;
  fill(object.line).is_object = true;
}

void TextRecords::scan_json(std::string_view& text) {
  const std::int64_t line = lines_.number();
  try {
    const JsonValue value = read_json(text, lines_, line_);
    if (value.type == Type::object) return add_object(value);
    // What is too long for a cell is a row or a board.
    if (value.text.size() > 3) return add(value.text, line);
    array_.text += value.text;
  } catch (const Error& error) {
    add_damage(error.what(), line);
    // A record that lacks its end has run into the next one.
    const bool is_next =
        lines_.number() > line && starts_with(line_, "{") && text.size() + 1 >= line_.size();
    text = is_next ? std::string_view(line_) : std::string_view();
  }
}

void TextRecords::scan_arrays(std::string_view text) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(name(), lines_.number(), cause);
  };
  const auto finish = [&] {
    const bool has_cells = array_.text.find_first_not_of(", \t") != npos;
    if (has_cells) add(array_.text, array_.line);
    array_ = {{}, lines_.number()};
    return has_cells;
  };
  for (char before = ' '; !text.empty();) {
    const char c = text[0];
    std::size_t length = 1;
    if (c == '{' || (depth_ > 0 && (c == '"' || c == '\''))) {
      scan_json(text);
      continue;
    }
    if ((before == ' ' || before == '\t') && comment_in(text.substr(0, 2)) == 0) {
      skip(text, false);
      break;
    }
    if (c == '[') {
      if (starts_with(trimmed(text.substr(1)), "]")) throw refusal("an array is empty");
      if (++depth_ > max_nesting)
        throw refusal(fmt::format("arrays are nested past the limit of {}", max_nesting));
      if (finish()) throw refusal("an array holds both cells and arrays");
    } else if (c == ']') {
      if (--depth_ < 0) throw refusal("a ] closes no array");
      if (!finish()) gap_ = true;
    } else if (depth_ == 0) {
      if (starts_with(text, "dtype=")) length = std::min(text.size(), text.find(')'));
      if ((length == 1 && std::string_view(",; \t)").find(c) == npos) || length > 24) {
        add_damage(shown(text) + " is outside the arrays and objects", lines_.number());
        break;
      }
    } else if (starts_with(text, "null") || starts_with(text, "None")) {
      array_.text += '.';
      length = 4;
    } else if (c != '.' || !is_digit(before) || text.find_first_of(" ,]") != 1) {  // NumPy's 3.
      array_.text += c == '\t' ? ' ' : c;
    }
    before = c;
    text.remove_prefix(length);
  }
  // Delimiters between arrays are not kept, so that a part can start after them.
  if (array_.text.find_first_not_of(", \t") == npos) array_.text.clear();
  array_.text += ' ';
  if (array_.text.size() > max_line_bytes)
    throw refusal(fmt::format("an array is longer than the limit of {} bytes", max_line_bytes));
}

}  // namespace gridcheck::io
