# These tests start the program themselves, alone and under mpiexec.
add_library(gridcheck_test_program INTERFACE)
add_dependencies(gridcheck_test_program gridcheck_cli)
list(JOIN MPIEXEC_PREFLAGS " " preflags)
target_compile_definitions(gridcheck_test_program INTERFACE
  "GRIDCHECK_PROGRAM=\"$<TARGET_FILE:gridcheck_cli>\""
  "GRIDCHECK_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\""
  "GRIDCHECK_MPIEXEC_FLAGS=\"${preflags} ${MPIEXEC_NUMPROC_FLAG}\"")

gridcheck_add_test(cli OWN_MAIN
  SOURCES check_test.cpp formats_test.cpp generate_test.cpp main.cpp ranks_test.cpp rules_test.cpp
          solve_test.cpp terminal_test.cpp
  LIBRARIES gridcheck_test_program)
gridcheck_test_properties(cli 3)
gridcheck_add_optional_test(cli terminal 1)
target_compile_definitions(test_cli PRIVATE $<TARGET_PROPERTY:gridcheck_io,INTERFACE_COMPILE_DEFINITIONS>)

find_package(nlohmann_json CONFIG REQUIRED)
gridcheck_add_test(cli_arrays OWN_MAIN
  SOURCES coloring_test.cpp hdf5_test.cpp ids_test.cpp main.cpp mesh_test.cpp
  LIBRARIES gridcheck_test_program nlohmann_json::nlohmann_json)
gridcheck_test_properties(cli_arrays 3)
gridcheck_add_optional_test(cli_arrays terminal 1)
if(TARGET gridcheck_hdf5)
  target_link_libraries(test_cli_arrays PRIVATE gridcheck_hdf5)
endif()
