add_library(gridcheck_io STATIC
  columns.cpp
  election.cpp
  format.cpp
  guess.cpp
  infer.cpp
  input.cpp
  lattice.cpp
  lines.cpp
  margins.cpp
  markup.cpp
  notation.cpp
  npy.cpp
  npy_array.cpp
  npy_reader.cpp
  objects.cpp
  output_file.cpp
  passes.cpp
  patterns.cpp
  reader.cpp
  records.cpp
  rows.cpp
  ruled_text.cpp
  shared_file.cpp
  sizing.cpp
  table.cpp
  text_reader.cpp
  titles.cpp
  words.cpp
  writer.cpp)
target_include_directories(gridcheck_io PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gridcheck_io PUBLIC gridcheck::gridcheck PRIVATE fmt::fmt)

find_package(nlohmann_json 3.9 CONFIG QUIET)
if(nlohmann_json_FOUND)
  add_library(gridcheck_rules_json STATIC rules_file.cpp rules_json.cpp strict_json.cpp)
  target_include_directories(gridcheck_rules_json PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(gridcheck_rules_json
    PUBLIC gridcheck::gridcheck
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
endif()
