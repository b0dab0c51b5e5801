#include "program/places.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"

namespace gridcheck::cli {
namespace {

io::ColumnList columns_from_one(const io::IdSource& source) {
  io::ColumnList numbers = source.columns;
  for (std::int64_t& number : numbers) ++number;
  return numbers;
}

/// All lines but the rows and the header.
std::int64_t skipped_lines(const io::IdSource& source, const io::RowCount& count) {
  return count.skipped + std::max<std::int64_t>(0, source.table.header_line - 1);
}

std::string how_read(const io::IdSource& source, const io::RowCount& count) {
  const io::IdTableLayout& table = source.table;
  if (source.columns.empty()) return "";
  std::string text;
  if ((source.is_table() ? table.most_fields : source.array.width) > 1)
    text = fmt::format(" in column{} {}", source.columns.size() > 1 ? "s" : "",
                       fmt::join(columns_from_one(source), ","));
  if (!source.is_table())
    return fmt::format("{}, {}int{}", text, source.array.is_signed ? "" : "u",
                       8 * source.array.bytes);
  if (table.header_line > 0) text += fmt::format(", a header in line {}", table.header_line);
  const std::int64_t skipped = skipped_lines(source, count);
  return skipped > 0 ? fmt::format("{}, {} skipped", text, detail::counted(skipped, "line")) : text;
}

}  // namespace

Options listing_options(bool is_json) {
  Options options;
  options.max_violations = is_json ? 100 : 20;
  return options;
}

Origins origins_of(const World& world, const IdFiles& files, const Report& report) {
  std::vector<std::int64_t> cells;
  for (const Violation& violation : report.violations())
    cells.insert(cells.end(), violation.cells.begin(), violation.cells.end());
  const std::vector<io::IdOrigin> all = find_origins(world, files, cells);
  Origins origins;
  auto next = all.begin();
  for (const Violation& violation : report.violations()) {
    const auto first = next;
    std::advance(next, violation.cells.size());
    origins.emplace_back(first, next);
  }
  return origins;
}

std::string enumerated(const std::vector<std::string>& items, std::int64_t count) {
  const std::int64_t more = count - static_cast<std::int64_t>(items.size());
  if (more > 0) return fmt::format("{} and {} more", fmt::join(items, ", "), more);
  if (items.size() == 1) return items[0];
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string places_as_text(const IdFiles& files, const std::vector<io::IdOrigin>& origins,
                           std::int64_t count) {
  std::vector<std::string> places;
  places.reserve(origins.size());
  for (const io::IdOrigin& origin : origins)
    places.push_back(detail::printable(files.place_of(origin)));
  return enumerated(places, count);
}

Json places_as_json(const IdFiles& files, const std::vector<io::IdOrigin>& origins) {
  Json places = Json::array();
  for (const io::IdOrigin& origin : origins) {
    const io::IdSource& source = files.sources[origin.source];
    places.push_back({{"file", source.file.name()},
                      {"line", source.is_table() ? Json(origin.number) : Json()},
                      {"dataset", source.has_name() ? Json(source.dataset) : Json()},
                      {"index", source.is_table() ? Json() : Json(origin.number)}});
  }
  return places;
}

std::string sources_as_text(const IdFiles& files, const std::string& noun) {
  std::string text;
  for (std::size_t i = 0; i < files.sources.size(); ++i) {
    const io::IdSource& source = files.sources[i];
    text +=
        fmt::format("{}: {}{}\n", detail::printable(name_of(source)),
                    detail::counted(files.counts[i].rows, noun), how_read(source, files.counts[i]));
  }
  return text;
}

Json sources_as_json(const IdFiles& files) {
  Json sources = Json::array();
  for (std::size_t i = 0; i < files.sources.size(); ++i) {
    const io::IdSource& source = files.sources[i];
    const std::int64_t header = source.table.header_line;
    sources.push_back({{"file", source.file.name()},
                       {"dataset", source.has_name() ? Json(source.dataset) : Json()},
                       {"rows", files.counts[i].rows},
                       {"columns", columns_from_one(source)},
                       {"header_line", header > 0 ? Json(header) : Json()},
                       {"skipped_lines", skipped_lines(source, files.counts[i])}});
  }
  return sources;
}

std::string verdict_as_text(const Report& report) {
  if (report.valid()) return "no violations\n";
  const auto shown = static_cast<std::int64_t>(report.violations().size());
  return detail::counted(report.violation_count(), "violation") +
         (shown < report.violation_count() ? fmt::format(", the first {}:\n", shown) : ":\n");
}

Json number_as_json(std::int64_t bits, bool is_unsigned) {
  return is_unsigned ? Json(static_cast<std::uint64_t>(bits)) : Json(bits);
}

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gridcheck::cli
