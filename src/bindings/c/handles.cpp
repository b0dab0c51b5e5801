// Errors, rules and reports.
#include <algorithm>
#include <array>
#include <cstring>

#include "bindings/c/arguments.hpp"
#include "core/access.hpp"
#include "core/out_of_memory.hpp"
#include "core/text.hpp"

using namespace gridcheck;
using namespace gridcheck::detail::c;

namespace {

/// A fixed buffer, because the cause may be that memory has run out.
thread_local std::array<char, 1024> last_error;

int failed(int code, const char* cause) {
  std::strncpy(last_error.data(), cause, last_error.size() - 1);
  return code;
}

template <class Make>
int make_rules(gridcheck_rules** rules, const Make& make) {
  return guarded([&] {
    required(rules, "rules") = nullptr;
    *rules = new gridcheck_rules{make()};
  });
}

gridcheck_list list_of(const std::int64_t* data, std::size_t size) {
  return {data, static_cast<std::int64_t>(size)};
}

}  // namespace

int gridcheck::detail::c::guarded(FunctionRef<void()> work) noexcept {
  try {
    work();
    return GRIDCHECK_OK;
  } catch (const std::exception& error) {
    return failed(is_out_of_memory(error) ? GRIDCHECK_OUT_OF_MEMORY : GRIDCHECK_ERROR,
                  cause_of(error));
  } catch (...) {
    return failed(GRIDCHECK_ERROR, "an unknown exception");
  }
}

const char* gridcheck_last_error() { return last_error.data(); }
const char* gridcheck_version() { return version(); }

gridcheck_array gridcheck_flat(const void* data, int type, int64_t count) {
  return {data, type, 1, {count}, {1}};
}

int gridcheck_rules_sudoku(int64_t box_rows, int64_t box_columns, gridcheck_rules** rules) {
  return make_rules(rules, [&] { return Rules::sudoku(box_rows, box_columns); });
}

int gridcheck_rules_latin(int64_t side, gridcheck_rules** rules) {
  return make_rules(rules, [&] { return Rules::latin(side); });
}

int gridcheck_rules_create(int axes, const int64_t* extents, int64_t first, int64_t last,
                           const int64_t* blank, gridcheck_rules** rules) {
  return make_rules(rules, [&] {
    const Values values(first, last);
    return Rules(indices_of(extents, axes, "extents"),
                 blank != nullptr ? values.with_blank(*blank) : values);
  });
}

int gridcheck_rules_add(gridcheck_rules* rules, const gridcheck_family* family) {
  return guarded([&] {
    Rules& mine = required(rules, "rules").rules;
    mine = mine.with(family_of(required(family, "family"), mine.extents().size()));
  });
}

int gridcheck_rules_family_name(const gridcheck_rules* rules, int family, const char** name) {
  return guarded(
      [&] { required(name, "name") = required(rules, "rules").rules.family_name(family).c_str(); });
}

void gridcheck_rules_free(gridcheck_rules* rules) { delete rules; }

int gridcheck_report_summary(const gridcheck_report* report, gridcheck_summary* summary) {
  return guarded([&] {
    const Report& it = required(report, "report").report;
    const detail::Counts& counts = detail::Access::counts(it);
    const std::lock_guard<std::mutex> lock(report->mutex);
    // It must not allocate: a summary that stayed zero would read as a pass.
    const auto& names = report->statistic_names = detail::Access::description(it)->statistics();
    required(summary, "summary") = {
        static_cast<int>(it.status()),
        it.blanks(),
        it.violation_count(),
        static_cast<int64_t>(it.violations().size()),
        list_of(counts.kinds.data(), counts.kinds.size()),
        list_of(counts.statistics.data(),
                names.size() - std::count(names.begin(), names.end(), nullptr)),
        names.data()};
  });
}

int gridcheck_report_statistic(const gridcheck_report* report, const char* name, int64_t* value) {
  return guarded([&] {
    required(value, "value") = required(report, "report").report.statistic(&required(name, "name"));
  });
}

int gridcheck_report_violation(const gridcheck_report* report, int64_t index,
                               gridcheck_violation* violation) {
  return guarded([&] {
    const auto& listed = required(report, "report").report.violations();
    const Violation& v = element(listed.data(), listed.size(), index);
    const std::lock_guard<std::mutex> lock(report->mutex);
    auto& [ranks, slots] = report->places[index];
    ranks.reserve(v.places.size());
    slots.reserve(v.places.size());
    for (std::size_t i = ranks.size(); i < v.places.size(); ++i) {
      ranks.push_back(v.places[i].rank);
      slots.push_back(v.places[i].slot);
    }
    const auto& keys = report->report.keys();
    const gridcheck_list cells = list_of(v.cells.data(), v.cells.size());
    gridcheck_violation& out = required(violation, "violation");
    out = {static_cast<int>(v.kind),
           v.family,
           v.group,
           v.value,
           v.count,
           cells.size,
           cells.data,
           ranks.empty() ? nullptr : ranks.data(),
           slots.empty() ? nullptr : slots.data(),
           {}};
    if (!keys.empty()) out.key = list_of(keys[index].data(), keys[index].size());
  });
}

int gridcheck_report_text(const gridcheck_report* report, const char** text) {
  return guarded([&] {
    const std::lock_guard<std::mutex> lock(required(report, "report").mutex);
    if (report->text.empty()) report->text = detail::text_of(report->report, {report->origin});
    required(text, "text") = report->text.c_str();
  });
}

void gridcheck_report_free(gridcheck_report* report) { delete report; }
