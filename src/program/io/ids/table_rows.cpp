#include "program/io/ids/table_rows.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "program/io/ids/table_fields.hpp"

namespace gridcheck::io {
namespace {

bool has_right_width(const TableFields& fields, const IdTableLayout& layout) {
  return fields.size() >= layout.least_fields && fields.filled() <= layout.most_fields;
}

/// A column that is not read may start with the mark of a comment, as "#12" and "# of x" do.
void require_plain_comment(std::string_view line, const IdSource& source, TableFields& fields) {
  if (!fields.split_alone(line) || !has_right_width(fields, source.table)) return;
  if (source.table.delimiter == ' ' && fields.all()[0].size() == 1) return;
  const auto has_id = [&](std::int64_t column) {
    const std::string_view field = fields.all()[column];
    return column > 0 && stands_for_number(field) && field.find(' ') == npos;
  };
  if (std::all_of(source.columns.begin(), source.columns.end(), has_id))
    detail::fail("this may be a comment or a row: quote its first field, or remove the line");
}

}  // namespace

LineCount count_table_lines(const IdSource& source, FilePart part) {
  part.before = {};
  LineCount count;
  source.file.read([&](Input& input) {
    Lines lines(input, part);
    TableFields fields(source.table.delimiter);
    lines.for_each([&](std::string_view line) {
      if (line.find('"') != npos && !is_comment(line)) fields.split(line, lines);
    });
    count.lines = lines.number();
  });
  return count;
}

RowCount read_table_rows(Input& input, const IdSource& source, std::int64_t number,
                         const FilePart& part, IdList& ids, const Reached& reached) {
  const IdTableLayout& layout = source.table;
  Lines lines(input, part, reached);
  TableFields fields(layout.delimiter);
  std::vector<Literal> id;
  RowCount count;
  lines.for_each([&](std::string_view line) {
    const bool is_marked = is_comment(line);
    if (is_marked) require_plain_comment(line, source, fields);
    if (is_marked || is_empty_line(line)) {
      ++count.skipped;
      return;
    }
    const IdOrigin origin{number, lines.number()};
    fields.split(line, lines);
    if (!has_right_width(fields, layout)) {
      detail::fail("expected {} as in the first line, but {} has {}",
                   detail::counted(layout.least_fields, "field"), shown(line), fields.size());
    }
    id.clear();
    for (const std::int64_t column : source.columns)
      id.push_back(whole_number(fields.all()[column]));
    ids.add(id, origin);
    ++count.rows;
  });
  return count;
}

}  // namespace gridcheck::io
