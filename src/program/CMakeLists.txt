add_executable(gridcheck_cli
  arguments.cpp check.cpp check_plan.cpp check_tasks.cpp collector.cpp drawing.cpp files.cpp
  generate.cpp info.cpp long_job.cpp main.cpp option_values.cpp progress.cpp puzzles.cpp
  signals.cpp solve.cpp summary_json.cpp summary_text.cpp verdicts.cpp)
set_target_properties(gridcheck_cli PROPERTIES OUTPUT_NAME gridcheck)
target_link_libraries(gridcheck_cli PRIVATE
  gridcheck_io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

target_sources(gridcheck_cli PRIVATE
  coloring.cpp graph_rows.cpp id_files.cpp ids.cpp
  sharing.cpp world.cpp)
target_link_libraries(gridcheck_cli PRIVATE gridcheck_ids_and_graphs)
