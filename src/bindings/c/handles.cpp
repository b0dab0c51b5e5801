// Errors, and the three kinds of handle.
#include <array>
#include <cstring>
#include <new>

#include "bindings/c/arguments.hpp"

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

template <class T>
const T& element(const std::vector<T>& all, std::int64_t index) {
  if (index < 0 || index >= static_cast<std::int64_t>(all.size()))
    detail::fail("the index is {}, and there are {}", index, all.size());
  return all[index];
}

}  // namespace

int gridcheck::detail::c::guarded(FunctionRef<void()> work) noexcept {
  try {
    work();
    return GRIDCHECK_OK;
  } catch (const std::bad_alloc&) {
    return failed(GRIDCHECK_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return failed(GRIDCHECK_ERROR, error.what());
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
    mine = mine.with(family_of(required(family, "family")));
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
    required(summary, "summary") = {static_cast<int>(it.status()), it.blanks(),
                                    it.violation_count(),
                                    static_cast<int64_t>(it.violations().size())};
  });
}

int gridcheck_report_violation(const gridcheck_report* report, int64_t index,
                               gridcheck_violation* violation) {
  return guarded([&] {
    const Violation& v = element(required(report, "report").report.violations(), index);
    required(violation, "violation") = {static_cast<int>(v.kind),
                                        v.family,
                                        v.group,
                                        v.value,
                                        v.count,
                                        static_cast<int64_t>(v.cells.size()),
                                        v.cells.data(),
                                        v.places.empty() ? nullptr : report->ranks[index].data(),
                                        v.places.empty() ? nullptr : report->slots[index].data()};
  });
}

void gridcheck_report_free(gridcheck_report* report) { delete report; }

int gridcheck_solutions_size(const gridcheck_solutions* solutions, int64_t* size) {
  return guarded([&] {
    required(size, "size") = static_cast<int64_t>(required(solutions, "solutions").all.size());
  });
}

int gridcheck_solutions_get(const gridcheck_solutions* solutions, int64_t index,
                            gridcheck_solution* solution) {
  return guarded([&] {
    const Solution& it = element(required(solutions, "solutions").all, index);
    required(solution, "solution") = {static_cast<int>(it.answer), it.count,
                                      static_cast<int64_t>(it.cells.size()), it.cells.data()};
  });
}

void gridcheck_solutions_free(gridcheck_solutions* solutions) { delete solutions; }
