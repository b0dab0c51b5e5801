# The tests start the program themselves, alone and under mpiexec.
gridcheck_add_test(cli OWN_MAIN
  SOURCES check_test.cpp generate_test.cpp main.cpp ranks_test.cpp rules_test.cpp
          terminal_test.cpp)
gridcheck_test_properties(cli 3)
add_dependencies(test_cli gridcheck_cli)
target_include_directories(test_cli PRIVATE ../io)

list(JOIN MPIEXEC_PREFLAGS " " preflags)
target_compile_definitions(test_cli PRIVATE
  "GRIDCHECK_PROGRAM=\"$<TARGET_FILE:gridcheck_cli>\""
  "GRIDCHECK_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\""
  "GRIDCHECK_THREE_RANKS=\"${MPIEXEC_NUMPROC_FLAG} 3 ${preflags}\"")
