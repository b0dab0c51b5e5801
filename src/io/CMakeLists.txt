add_library(gridcheck_io STATIC
  format.cpp
  infer.cpp
  lines.cpp
  output_file.cpp
  parse.cpp
  reader.cpp
  records.cpp
  writer.cpp)
target_include_directories(gridcheck_io PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gridcheck_io PUBLIC gridcheck::gridcheck PRIVATE fmt::fmt)
