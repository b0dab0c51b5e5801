#pragma once

#include <gridcheck/gridcheck.h>

#include <memory>

#include "catch.hpp"

using RulesHandle = std::unique_ptr<gridcheck_rules, void (*)(gridcheck_rules*)>;

inline void ok(int code) {
  if (code != GRIDCHECK_OK) FAIL(gridcheck_last_error());
}

inline RulesHandle sudoku(int box_rows, int box_columns) {
  gridcheck_rules* rules = nullptr;
  ok(gridcheck_rules_sudoku(box_rows, box_columns, &rules));
  return {rules, gridcheck_rules_free};
}

inline int world(int (*query)(MPI_Comm, int*)) {
  int answer = 0;
  query(MPI_COMM_WORLD, &answer);
  return answer;
}
