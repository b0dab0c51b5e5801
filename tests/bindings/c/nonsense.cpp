// Null and nonsense arguments get a code and a cause, on every rank.
#include <functional>
#include <vector>

#include "handles.hpp"

namespace {

void refused(int code, const std::string& cause) {
  CHECK(code == GRIDCHECK_ERROR);
  CHECK_THAT(gridcheck_last_error(), ContainsSubstring(cause));
}

}  // namespace

TEST_CASE("a nonsense board on one rank fails on all") {
  const RulesHandle rules = sudoku(2, 2);
  const std::vector<std::int32_t> cells(17);
  const std::int64_t zeros[2] = {};
  using Board = gridcheck_board;
  const std::pair<const char*, std::function<void(Board&)>> cases[] = {
      {"rules is NULL", [](Board& b) { b.rules = nullptr; }},
      {"null", [](Board& b) { b.cells.data = nullptr; }},
      {"unknown type 0", [](Board& b) { b.cells.type = 0; }},
      {"unknown type 99", [](Board& b) { b.cells.type = 99; }},
      {"must be integers", [](Board& b) { b.cells.type = GRIDCHECK_FLOAT; }},
      {"has 6 axes", [](Board& b) { b.cells.axes = 6; }},
      {"has -1 axes", [](Board& b) { b.cells.axes = -1; }},
      {"-16", [](Board& b) { b.cells.extents[0] = -16; }},
      {"17", [](Board& b) { b.cells.extents[0] = 17; }},
      {"beyond its 1 axes", [](Board& b) { b.cells.extents[1] = 2; }},
      {"beyond its 1 axes", [](Board& b) { b.cells.strides[4] = 1; }},
      {"patches", [](Board& b) { b.patch_count = 1; }},
      {"aligned", [](Board& b) { b.cells.data = static_cast<const char*>(b.cells.data) + 1; }},
      {"givens has the unknown type", [](Board& b) { b.givens.data = b.cells.data; }},
      {"block", [&](Board& b) { b.block_offset = zeros; }}};
  for (const auto& [cause, spoil] : cases) {
    Board board{
        rules.get(), gridcheck_flat(cells.data(), GRIDCHECK_INT32, 16), {}, nullptr, nullptr};
    if (world(MPI_Comm_rank) + 1 == world(MPI_Comm_size)) spoil(board);
    auto* report = reinterpret_cast<gridcheck_report*>(&board);
    refused(gridcheck_validate(&board, MPI_COMM_WORLD, nullptr, &report), cause);
    CHECK(report == nullptr);
    gridcheck_solutions* solutions = nullptr;
    refused(gridcheck_solve(&board, MPI_COMM_WORLD, nullptr, &solutions), cause);
    gridcheck_results results{};
    refused(gridcheck_validate_batch(&board, MPI_COMM_WORLD, nullptr, &results), cause);
  }
}

TEST_CASE("a field that does not apply is refused") {
  const RulesHandle rules = sudoku(1, 1);
  const std::int64_t one[] = {1, 1};
  using Family = gridcheck_family;
  const std::pair<const char*, std::function<void(Family&)>> cases[] = {
      {"only lines", [](Family& f) { f.axis = 1; }},
      {"take a shape",
       [&](Family& f) {
         f.shape = {one, 2};
       }},
      {"take labels",
       [&](Family& f) {
         f.labels = {one, 1};
       }},
      {"take offsets",
       [&](Family& f) {
         f.offsets = {one, 2};
       }},
      {"take members",
       [&](Family& f) {
         f.members = {one, 1};
       }},
      {"can be periodic",
       [&](Family& f) {
         f.periodic_along = {one, 1};
       }},
      {"0 sums",
       [&](Family& f) {
         f.sums = {one, 0};
       }},
      {"need has_bounds", [](Family& f) { f.at_most = 2; }}};
  for (const auto& [cause, spoil] : cases) {
    Family family{GRIDCHECK_ROWS};
    spoil(family);
    refused(gridcheck_rules_add(rules.get(), &family), cause);
  }

  const gridcheck_array cell = gridcheck_flat(one, GRIDCHECK_INT64, 1);
  gridcheck_report* report = nullptr;
  const gridcheck_patch patch{cell, {0, 0, 0}, {1, 1, 5}};
  gridcheck_board board{rules.get()};
  board.has_patches = 1;
  board.patches = &patch;
  board.patch_count = 1;
  refused(gridcheck_validate_local(&board, nullptr, &report), "beyond its 2 axes");
  board = {rules.get(), cell};
  gridcheck_results results{2};
  refused(gridcheck_validate_batch_local(&board, nullptr, &results), "room for 2");

  gridcheck_ids right{cell};
  gridcheck_ids left{cell};
  left.within = &right;
  right.agreeing_on = cell;
  refused(gridcheck_validate_ids_local(&left, nullptr, &report), "no question of its own");
}

TEST_CASE("every function refuses NULL, and indices out of range") {
  const RulesHandle rules = sudoku(1, 1);
  const std::int8_t cell = 1;
  const gridcheck_board board{
      rules.get(), gridcheck_flat(&cell, GRIDCHECK_INT8, 1), {}, nullptr, nullptr};
  gridcheck_rules* none = nullptr;
  gridcheck_report* report = nullptr;
  gridcheck_solutions* solutions = nullptr;
  gridcheck_results results{};
  gridcheck_family family{};
  const char* name = nullptr;
  const std::string null = "is NULL";
  refused(gridcheck_rules_latin(4, nullptr), null);
  refused(gridcheck_rules_sudoku(0, 3, &none), "");
  refused(gridcheck_rules_create(2, nullptr, 1, 2, nullptr, &none), null);
  refused(gridcheck_rules_add(nullptr, &family), null);
  refused(gridcheck_rules_add(rules.get(), nullptr), null);
  refused(gridcheck_rules_add(rules.get(), &family), "unknown type");
  family.type = GRIDCHECK_REGIONS;
  family.labels.size = 1;
  refused(gridcheck_rules_add(rules.get(), &family), null);
  refused(gridcheck_rules_family_name(rules.get(), 3, &name), "family");
  refused(gridcheck_validate_local(nullptr, nullptr, &report), null);
  refused(gridcheck_validate_local(&board, nullptr, nullptr), null);
  refused(gridcheck_validate(&board, MPI_COMM_NULL, nullptr, &report), "MPI_COMM_NULL");
  refused(gridcheck_validate_batch_local(nullptr, nullptr, &results), null);
  refused(gridcheck_validate_batch_local(&board, nullptr, nullptr), null);
  refused(gridcheck_validate_ids_local(nullptr, nullptr, &report), null);
  refused(gridcheck_validate_graph_local(nullptr, nullptr, &report), null);
  gridcheck_ids ids{};
  ids.zipped_count = 2;
  refused(gridcheck_validate_ids_local(&ids, nullptr, &report), null);
  refused(gridcheck_validate_coloring_local(nullptr, nullptr, &report), null);
  refused(gridcheck_solve_batch_local(&board, nullptr, nullptr), null);
  const gridcheck_solve_options unknown{0, 0, 3, 0, 0};
  refused(gridcheck_solve_local(&board, &unknown, &solutions), "schedule");

  gridcheck_violation violation{};
  gridcheck_solution solution{};
  ok(gridcheck_validate_local(&board, nullptr, &report));
  ok(gridcheck_solve_local(&board, nullptr, &solutions));
  refused(gridcheck_report_summary(report, nullptr), null);
  refused(gridcheck_report_text(report, nullptr), null);
  refused(gridcheck_report_text(nullptr, &name), null);
  ok(gridcheck_report_text(report, &name));
  CHECK(name == std::string("complete: 1x1 cells, checked by row, column and box"));
  refused(gridcheck_report_violation(nullptr, 0, &violation), null);
  refused(gridcheck_report_violation(report, 0, &violation), "there are 0");
  refused(gridcheck_solutions_get(solutions, -1, &solution), "there are 1");
  refused(gridcheck_solutions_size(solutions, nullptr), null);
  gridcheck_report_free(report);
  gridcheck_solutions_free(solutions);
  gridcheck_rules_free(none);
}
