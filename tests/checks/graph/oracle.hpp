// What the report on a colouring must be, from sets and maps.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "support/compare.hpp"

namespace colorings {

using gridcheck::Kind, gridcheck::Options;
using List = std::vector<std::int64_t>;
enum class Mode { near, far, partial };
inline constexpr std::int64_t none = -1;

/// A whole graph or matrix. Rows name their neighbours by index.
struct Whole {
  Mode mode = Mode::near;
  std::vector<List> rows;
  List colors;
  List ids;  ///< Of what has colours.
  bool named = false;
  bool has_none = false;

  /// For each row, who must all differ.
  std::vector<std::set<std::int64_t>> groups() const {
    std::vector<std::set<std::int64_t>> result(rows.size());
    for (std::size_t u = 0; u < rows.size(); ++u) {
      if (mode != Mode::partial) result[u].insert(static_cast<std::int64_t>(u));
      for (const std::int64_t w : rows[u]) {
        result[u].insert(w);
        if (mode != Mode::partial) result[w].insert(static_cast<std::int64_t>(u));
      }
    }
    return result;
  }

  void color_greedily() {
    const auto all = groups();
    std::vector<std::set<std::int64_t>> rivals(colors.size());
    for (std::size_t u = 0; u < all.size(); ++u) {
      if (mode == Mode::near) rivals[u] = all[u];
      for (const std::int64_t w : all[u]) {
        if (mode != Mode::near) rivals[w].insert(all[u].begin(), all[u].end());
      }
    }
    std::fill(colors.begin(), colors.end(), none);
    for (std::size_t u = 0; u < colors.size(); ++u) {
      std::set<std::int64_t> taken;
      for (const std::int64_t w : rivals[u]) taken.insert(colors[w]);
      for (colors[u] = 0; taken.count(colors[u]) > 0;) ++colors[u];
    }
  }
};

/// Also gives the IDs of the vertices that take part in a violation.
inline oracle::Report expected_for(const Whole& whole, const Options& options,
                                   std::set<std::int64_t>& marked) {
  const auto is_none = [&](std::int64_t color) { return whole.has_none && color == none; };
  std::set<std::tuple<std::int64_t, std::int64_t, std::set<std::int64_t>>> found;
  const auto groups = whole.groups();
  for (std::size_t u = 0; u < groups.size(); ++u) {
    std::map<std::int64_t, std::set<std::int64_t>> by_color;
    for (const std::int64_t w : groups[u]) {
      if (!is_none(whole.colors[w])) by_color[whole.colors[w]].insert(whole.ids[w]);
    }
    const auto name = whole.mode == Mode::partial ? static_cast<std::int64_t>(u) : whole.ids[u];
    for (const auto& [color, members] : by_color) {
      if (whole.mode != Mode::near && members.size() > 1) found.insert({name, color, members});
      if (whole.mode != Mode::near || color != whole.colors[u]) continue;
      for (const std::int64_t other : members) {
        if (other > name) found.insert({name, color, {name, other}});
      }
    }
  }
  oracle::Report report{std::count_if(whole.colors.begin(), whole.colors.end(), is_none),
                        static_cast<std::int64_t>(found.size()),
                        {}};
  report.kinds[Kind::too_many] = report.violation_count;
  marked.clear();
  for (const auto& violation : found)
    marked.insert(std::get<2>(violation).begin(), std::get<2>(violation).end());
  for (const auto& [group, color, members] : found) {
    if (report.violations.size() == options.max_violations) break;
    List cells(members.begin(), members.end());
    cells.resize(std::min<std::uint64_t>(cells.size(), options.max_cells));
    report.violations.push_back(
        {Kind::too_many, 0, group, color, static_cast<std::int64_t>(members.size()), cells});
  }
  return report;
}

}  // namespace colorings
