#include "program/io/ids/table_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "program/io/ids/table_fields.hpp"

namespace gridcheck::io {
namespace {

using Names = std::vector<std::string>;

/// Commas come last, since they may be decimal marks in a table with one of the others.
char find_delimiter(std::string_view line) {
  std::string unquoted;
  bool is_quoted = false;
  for (const char c : trimmed(line)) {
    is_quoted = is_quoted != (c == '"');
    if (!is_quoted) unquoted += c;
  }
  for (const char delimiter : {'\t', ';', ','}) {
    if (unquoted.find(delimiter) != npos) return delimiter;
  }
  return ' ';
}

bool is_number(const std::string& column) { return decimal(column).has_value(); }

/// A line that is taken for a header is not checked, so a damaged row must not pass for one.
bool is_header(const Words& fields, const Names& wanted) {
  if (!std::all_of(wanted.begin(), wanted.end(), is_number)) {
    return std::any_of(wanted.begin(), wanted.end(), [&](const std::string& name) {
      return !is_number(name) && std::any_of(fields.begin(), fields.end(), [&](auto field) {
        return upper(field) == upper(name);
      });
    });
  }
  const auto is_name = [](std::string_view field) {
    const auto is_control = [](char c) { return c >= 0 && c < ' ' && c != '\n' && c != '\t'; };
    return !stands_for_number(field) && std::none_of(field.begin(), field.end(), is_control);
  };
  // Other columns may have numbers as names, if the chosen ones have real names.
  if (std::all_of(fields.begin(), fields.end(), is_name)) return true;
  return !wanted.empty() && std::all_of(wanted.begin(), wanted.end(), [&](const std::string& text) {
    const auto column = static_cast<std::size_t>(decimal(text).value_or(0)) - 1;
    return column < fields.size() && !fields[column].empty() && is_name(fields[column]) &&
           std::none_of(fields[column].begin(), fields[column].end(), is_digit);
  });
}

std::int64_t column_named(const std::string& name, const Names& names) {
  const bool is_exact = std::count(names.begin(), names.end(), name) > 0;
  const auto fits = [&](const std::string& other) {
    return is_exact ? other == name : upper(other) == upper(name);
  };
  const auto count = std::count_if(names.begin(), names.end(), fits);
  if (count > 1) detail::fail("{} columns are named '{}': give a number", count, name);
  if (count == 1) return std::find_if(names.begin(), names.end(), fits) - names.begin();
  if (names.empty()) detail::fail("no column is named '{}': give a number from 1", name);
  detail::fail("no column is named '{}'; there are {}", name, fmt::join(names, ", "));
}

/// Excel's "sep=;".
char stated_delimiter(std::string_view line) {
  return line.size() >= 5 && upper(line.substr(0, 4)) == "SEP=" && is_empty_line(line.substr(5))
             ? line[4]
             : '\0';
}

/// How many lines come before the header or, without one, before the first row. A damaged row must
/// not pass for a title, so that starts with a word, and has another number of fields than the
/// table or an empty line below it.
std::int64_t count_titles(Input& input, const Names& wanted) {
  struct Line {
    std::int64_t number;
    std::string text;
    bool is_set_off;  ///< By an empty line below it.
  };
  constexpr std::size_t most = 8;
  std::vector<Line> first;
  char stated = 0;
  Lines lines(input);
  for (std::string line; first.size() <= most && lines.next(line);) {
    if (stated_delimiter(line) != 0) stated = stated_delimiter(line);
    if (is_empty_line(line) && !first.empty()) first.back().is_set_off = true;
    if (!is_empty_line(line) && !is_comment(line) && stated_delimiter(line) == 0)
      first.push_back({lines.number(), line, false});
  }
  const auto look = [&](const Line& line, char delimiter) {
    TableFields fields(delimiter);
    const bool is_whole = fields.split_alone(line.text) && fields.filled() > 0;
    const auto has_id = [&](const std::string& name) {
      const auto column = static_cast<std::size_t>(decimal(name).value_or(0)) - 1;
      return column < fields.all().size() && stands_for_number(fields.all()[column]);
    };
    return std::tuple(fields.filled(), is_whole && is_header(fields.all(), wanted),
                      is_whole && !fields.all()[0].empty() && !stands_for_number(fields.all()[0]) &&
                          std::none_of(wanted.begin(), wanted.end(), has_id));
  };
  const auto has_number = [](const Line& line, char delimiter) {
    const Words fields = fields_of(line.text, delimiter);
    return delimiter != ' ' && std::any_of(fields.begin(), fields.end(), stands_for_number);
  };
  for (std::size_t k = 1; k < first.size(); ++k) {
    const char delimiter = stated != 0 ? stated : find_delimiter(first[k].text);
    const auto [width, has_names, is_text] = look(first[k], delimiter);
    bool are_titles = true;
    bool is_any_header = false;
    for (std::size_t j = 0; j < k; ++j) {
      const auto [its_width, may_be_header, starts_with_word] = look(first[j], delimiter);
      const bool may_be_row = its_width == width && width > 1 && has_number(first[j], delimiter);
      are_titles = are_titles && !may_be_row && starts_with_word &&
                   (its_width != width || first[j].is_set_off);
      is_any_header = is_any_header || may_be_header;
    }
    if (!are_titles) continue;
    if (has_names && (k + 1 == first.size() || !std::get<1>(look(first[k + 1], delimiter))))
      return first[k].number - 1;
    if (!has_names && !is_text && !is_any_header && first[k - 1].is_set_off)
      return first[k].number - 1;
  }
  return 0;
}

/// The first lines of a table, taken one by one.
class Survey {
 public:
  Survey(Lines& lines, const Names& wanted, std::int64_t titles)
      : lines_(lines), wanted_(wanted), titles_(titles) {}

  /// Returns false at the first row.
  bool take(std::string_view line) {
    if (is_comment(line)) {
      if (upper(line).find("%MATRIXMARKET") <= 1)
        detail::fail(
            "this is a Matrix Market file, whose sizes would count as a row: remove its header, or "
            "give it to gridcheck coloring as the graph");
      comment_ = trimmed(line).substr(1);
      return true;
    }
    if (is_empty_line(line)) return true;
    if (layout.header_line > 0) return take_first_row(line);
    if (stated_delimiter(line) != 0) stated_ = stated_delimiter(line);
    if (stated_delimiter(line) != 0 || lines_.number() <= titles_) {
      layout.body = lines_.rest();
      return true;
    }
    layout.delimiter = stated_ != 0 ? stated_ : find_delimiter(line);
    // A whole line that is the wanted name is one column, whatever spaces it has.
    if (layout.delimiter == ' ' && wanted_.size() == 1 && !is_number(wanted_[0]) &&
        upper(trimmed(line)) == upper(wanted_[0]))
      layout.delimiter = '\t';
    const std::int64_t number = lines_.number();
    TableFields fields(layout.delimiter);
    fields.split(line, lines_);
    layout.most_fields = fields.size();
    layout.least_fields = fields.filled();
    if (fields.filled() == 0 || !is_header(fields.all(), wanted_))
      return take_row_without_header(fields);
    names_.assign(fields.all().begin(), fields.all().end());
    layout.header_line = number;
    layout.body = lines_.rest();
    choose();
    return true;
  }

  IdTableLayout layout;
  ColumnList columns;

 private:
  void choose() {
    if (wanted_.empty()) layout.most_fields = layout.least_fields;
    columns = choose_columns(wanted_, names_, layout.most_fields);
    for (std::size_t k = 0; k < names_.size() && layout.numbering < 0; ++k) {
      const std::string name = upper(names_[k]);
      for (const char* start : {"VERTEX", "NODE"}) {
        if (name == "ID" || name == start ||
            (starts_with(name, start) && name.substr(name.size() - 2) == "ID"))
          layout.numbering = static_cast<std::int64_t>(k);
      }
    }
    for (const std::int64_t column : columns) {
      // pandas writes its index so, and that would make every row unique.
      if (wanted_.empty() && !names_.empty() && names_[column].empty())
        detail::fail("column {} has no name: choose the IDs with --columns", column + 1);
      layout.least_fields = std::max(layout.least_fields, column + 1);
    }
  }

  bool take_row_without_header(const TableFields& row) {
    if (!std::all_of(wanted_.begin(), wanted_.end(), is_number)) {
      // numpy.savetxt writes its header as a comment.
      TableFields header(layout.delimiter);
      const bool has_names = header.split_alone(comment_) && header.size() == row.size() &&
                             is_header(header.all(), wanted_);
      const Words& names = has_names ? header.all() : row.all();
      if (has_names || is_header(names, {})) names_.assign(names.begin(), names.end());
    }
    choose();
    if (columns.empty()) detail::fail("a field is empty");
    return false;
  }

  /// The name of a single column may have spaces in it.
  bool take_first_row(std::string_view line) {
    TableFields row(' ');
    row.split_alone(line);
    if (layout.delimiter == ' ' && row.size() == 1 &&
        (wanted_.empty() || columns == ColumnList{0})) {
      layout.least_fields = layout.most_fields = 1;
      columns = {0};
    }
    return false;
  }

  Lines& lines_;
  const Names& wanted_;
  std::int64_t titles_;
  char stated_ = 0;
  Names names_;
  std::string comment_;
};

}  // namespace

IdTableLayout find_table_layout(Input& input, const Names& wanted, ColumnList& columns) {
  const std::int64_t titles = count_titles(input, wanted);
  Lines lines(input);
  Survey survey(lines, wanted, titles);
  if (lines.take_while([&](std::string_view line) { return survey.take(line); }))
    columns = survey.columns;
  return survey.layout;
}

ColumnList choose_columns(const Names& wanted, const Names& names, std::int64_t width) {
  constexpr std::int64_t widest = 1 << 20;
  if (wanted.empty() && width > widest) detail::fail("it has {} columns", width);
  ColumnList columns(wanted.empty() ? width : 0);
  std::iota(columns.begin(), columns.end(), 0);
  for (const std::string& text : wanted) {
    const auto number = decimal(text);
    if (number && (*number < 1 || *number > width))
      detail::fail("there is no column {}, only {}", *number, detail::counted(width, "column"));
    const std::int64_t column = number ? *number - 1 : column_named(text, names);
    if (std::count(columns.begin(), columns.end(), column) > 0)
      detail::fail("--columns has column {} twice", column + 1);
    columns.push_back(column);
  }
  return columns;
}

}  // namespace gridcheck::io
