#include "support/oracle.hpp"

#include <algorithm>
#include <map>
#include <sstream>

namespace oracle {

using gridcheck::Kind;
using gridcheck::Violation;

namespace {

/// Keeps the first few of each kind, which are found in order.
class Findings {
 public:
  Findings(std::uint64_t max_violations, std::uint64_t max_cells, std::size_t cells)
      : max_violations_(max_violations), max_cells_(max_cells), marks_(cells) {}

  void mark(const Group& cells) {
    for (const std::int64_t cell : cells) marks_[cell] = 1;
  }

  bool has_room(Kind kind) { return lists_[kind].size() < max_violations_; }
  void count(Kind kind, std::int64_t violations) {
    count_ += violations;
    kinds_[kind] += violations;
  }

  void list(Kind kind, int family, std::int64_t group, Number value, Group cells) {
    if (!has_room(kind)) return;
    const auto size = static_cast<std::int64_t>(cells.size());
    std::sort(cells.begin(), cells.end());
    cells.resize(std::min<std::uint64_t>(cells.size(), max_cells_));
    lists_[kind].push_back({kind, family, group, static_cast<std::int64_t>(value), size, cells});
  }

  void add(Kind kind, int family, std::int64_t group, Number value, const Group& cells) {
    count(kind, 1);
    mark(cells);
    list(kind, family, group, value, cells);
  }

  Report report(std::int64_t blanks) const {
    Report report{blanks, count_, {}, marks_, kinds_};
    for (const auto& [kind, list] : lists_) {
      report.violations.insert(report.violations.end(), list.begin(), list.end());
    }
    report.violations.resize(std::min<std::uint64_t>(report.violations.size(), max_violations_));
    return report;
  }

 private:
  std::uint64_t max_violations_;
  std::uint64_t max_cells_;
  std::vector<std::uint8_t> marks_;
  std::int64_t count_ = 0;
  std::map<Kind, std::int64_t> kinds_;
  std::map<Kind, std::vector<Violation>> lists_;
};

bool is_blank(const Rules& rules, Number number) {
  return number == gap || (rules.blank && number == *rules.blank);
}

bool is_value(const Rules& rules, Number number) {
  return number >= rules.first && number <= rules.last;
}

void check_group(const Rules& rules, const Numbers& cells, int f, std::int64_t g, Findings& found) {
  const Family& family = rules.families[f];
  if (family.skips_empty && family.groups[g].empty()) return;
  std::map<Number, Group> places;
  bool has_blank = false;
  Number sum = 0;
  for (const std::int64_t cell : family.groups[g]) {
    has_blank = has_blank || is_blank(rules, cells[cell]);
    if (!is_value(rules, cells[cell])) continue;
    places[cells[cell]].push_back(cell);
    sum += cells[cell];
  }
  std::int64_t frequent_enough = 0;
  for (const auto& [value, where] : places) {
    const auto count = static_cast<std::int64_t>(where.size());
    if (count > family.at_most) found.add(Kind::too_many, f, g, value, where);
    if (count >= family.at_least) ++frequent_enough;
  }
  if (has_blank) return;

  if (family.at_least > 0) {
    for (const auto& [value, where] : places) {
      if (static_cast<std::int64_t>(where.size()) < family.at_least) found.mark(where);
    }
    found.count(Kind::too_few, rules.last - rules.first + 1 - frequent_enough);
    for (Number value = rules.first; value <= rules.last && found.has_room(Kind::too_few);
         ++value) {
      const Group& where = places[value];
      if (static_cast<std::int64_t>(where.size()) >= family.at_least) continue;
      found.list(Kind::too_few, f, g, value, where);
    }
  }
  if (!family.sums.empty() && sum != family.sums[g]) {
    found.add(Kind::wrong_sum, f, g, sum, family.groups[g]);
  }
}

}  // namespace

std::int64_t Rules::cell_count() const {
  std::int64_t count = 1;
  for (const std::int64_t extent : extents) count *= extent;
  return count;
}

gridcheck::Status Report::status() const {
  if (violation_count > 0) return gridcheck::Status::invalid;
  return blanks > 0 ? gridcheck::Status::partial : gridcheck::Status::complete;
}

Report check(const Rules& rules, const Numbers& cells, const Numbers& givens,
             std::uint64_t max_violations, std::uint64_t max_cells) {
  Findings found(max_violations, max_cells, cells.size());
  std::vector<bool> in_a_group(cells.size());
  for (std::size_t f = 0; f < rules.families.size(); ++f) {
    for (std::size_t g = 0; g < rules.families[f].groups.size(); ++g) {
      check_group(rules, cells, static_cast<int>(f), static_cast<std::int64_t>(g), found);
      for (const std::int64_t cell : rules.families[f].groups[g]) in_a_group[cell] = true;
    }
  }

  std::int64_t blanks = 0;
  for (std::int64_t cell = 0; cell < rules.cell_count(); ++cell) {
    if (!in_a_group[cell]) continue;
    if (is_blank(rules, cells[cell])) {
      ++blanks;
    } else if (!is_value(rules, cells[cell])) {
      found.add(Kind::out_of_range, -1, -1, cells[cell], {cell});
    }
    if (!givens.empty() && is_value(rules, givens[cell]) && givens[cell] != cells[cell]) {
      found.add(Kind::changed_given, -1, -1, givens[cell], {cell});
    }
  }
  return found.report(blanks);
}

std::string text(const Report& report) {
  std::ostringstream out;
  out << report.blanks << " blanks, " << report.violation_count << " violations\n";
  for (const auto& [kind, count] : report.kinds) {
    if (count > 0) out << count << ' ' << to_string(kind) << '\n';
  }
  for (const Violation& v : report.violations) {
    out << to_string(v.kind) << " family " << v.family << " group " << v.group << " value "
        << v.value << " count " << v.count << " cells";
    for (const std::int64_t cell : v.cells) out << ' ' << cell;
    for (const gridcheck::Place& place : v.places) out << ' ' << place.rank << ':' << place.slot;
    out << '\n';
  }
  return out.str();
}

std::string text(const gridcheck::Report& report) {
  Report plain{report.blanks(), report.violation_count(), report.violations()};
  for (int kind = 0; kind <= static_cast<int>(Kind::mismatch); ++kind)
    plain.kinds[static_cast<Kind>(kind)] = report.violation_count(static_cast<Kind>(kind));
  return text(plain);
}

}  // namespace oracle
