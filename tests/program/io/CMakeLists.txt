gridcheck_add_test(io OWN_MAIN
  SOURCES forms_test.cpp lost_boards_test.cpp main.cpp output_test.cpp passes_test.cpp patterns_test.cpp reader_test.cpp
          round_trip_test.cpp rules_json_test.cpp
  LIBRARIES gridcheck_io ${support})

# Only compiled here, for the linter: .ci/fuzz runs it.
add_library(fuzz_readers OBJECT fuzz.cpp)
target_link_libraries(fuzz_readers PRIVATE gridcheck_io)

gridcheck_add_test(ids_and_graphs OWN_MAIN
  SOURCES fuzz_ids_and_graphs.cpp graph_files_test.cpp id_files_test.cpp main.cpp mesh_files_test.cpp
  LIBRARIES gridcheck_io)
