#include "program/io/text/csv.hpp"

#include "core/fail.hpp"
#include "program/io/text/lines.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io {

bool read_csv(std::string_view line, char delimiter,
              detail::FunctionRef<bool(std::string&)> next_line, std::vector<std::string>& fields) {
  const auto skip = [&](std::size_t count) { line.remove_prefix(std::min(count, line.size())); };
  std::string later;
  fields.clear();
  for (bool has_more = true; has_more; has_more = !line.empty(), skip(1)) {
    std::string& field = fields.emplace_back();
    skip(line.find_first_not_of(' '));
    if (line.empty() || line[0] != '"') {
      field = trimmed(line.substr(0, line.find(delimiter)));
      skip(line.find(delimiter));
      continue;
    }
    for (skip(1);;) {
      const std::size_t quote = line.find('"');
      field += line.substr(0, quote);
      if (quote == npos) {
        if (field.size() > max_line_bytes || !next_line(later))
          detail::fail("a quote is not closed");
        field += '\n';
        line = later;
        continue;
      }
      skip(quote + 1);
      if (line.empty() || line[0] != '"') break;
      field += '"';
      skip(1);
    }
    skip(line.find_first_not_of(' '));
    if (line.empty() || line[0] == delimiter) continue;
    if (later.empty()) return false;
    detail::fail("a quote is not closed before {}", shown(later));
  }
  return true;
}

}  // namespace gridcheck::io
