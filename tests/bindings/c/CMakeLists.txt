# The C examples are built by tests/package, as a project without C++.
gridcheck_add_test(c SOURCES answers.cpp nonsense.cpp LIBRARIES ${support} RANKS 1 3)
# The structs grow at their end, and a field that is left out is zero.
target_compile_options(test_c PRIVATE -Wno-missing-field-initializers)

if(GRIDCHECK_SHARED AND NOT GRIDCHECK_SANITIZE)
  set(example "${PROJECT_SOURCE_DIR}/examples/bqn")
  gridcheck_add_command(example.bqn 1 "" sh "${CMAKE_CURRENT_SOURCE_DIR}/bqn.sh" "${example}"
                        $<TARGET_FILE:gridcheck>)
  set_tests_properties(example.bqn PROPERTIES SKIP_RETURN_CODE 77)
endif()

add_executable(c_rank c_rank.cpp)
target_compile_options(c_rank PRIVATE -Wno-missing-field-initializers)
target_link_libraries(c_rank PRIVATE gridcheck::gridcheck)
gridcheck_add_mixed_test(c.beside_cpp c_rank)
