#include "io/records.hpp"

#include <utility>

namespace gridcheck::io {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view content(std::string_view line) {
  // A # that touches a cell is damage, or somebody's blank, and must not hide the rest of the line.
  const std::size_t hash = line.find('#');
  if (hash != npos && (hash == 0 || spaces.find(line[hash - 1]) != npos)) {
    line = line.substr(0, hash);
  }
  const std::size_t first = line.find_first_not_of(spaces);
  if (first == npos) return {};
  return line.substr(first, line.find_last_not_of(spaces) + 1 - first);
}

}  // namespace

bool Records::read(Record& record) {
  record.after_gap = false;
  while (const auto line = lines_.next()) {
    record.text = content(*line);
    record.line = lines_.number();
    if (!record.text.empty()) return true;
    record.after_gap = true;
  }
  return false;
}

bool Records::next(Record& record) {
  if (ahead_.empty()) return read(record);
  record = std::move(ahead_.front());
  ahead_.pop_front();
  return true;
}

const std::deque<Record>& Records::peek(std::size_t count) {
  for (Record record; ahead_.size() < count && read(record);) ahead_.push_back(record);
  return ahead_;
}

}  // namespace gridcheck::io
