# Two targets, since the flags of MPI::MPI_Fortran are not for C++.
add_library(fortran_reference OBJECT reference.cpp)
target_link_libraries(fortran_reference PRIVATE gridcheck::gridcheck)
add_library(fortran_support STATIC support.f90 $<TARGET_OBJECTS:fortran_reference>)
target_link_libraries(fortran_support PUBLIC gridcheck::fortran PRIVATE gridcheck::gridcheck)

foreach(name IN ITEMS boards keys meshes patches wrong_calls)
  add_executable(test_fortran_${name} ${name}.f90)
  target_link_libraries(test_fortran_${name} PRIVATE fortran_support)
  gridcheck_add_run(fortran.${name} test_fortran_${name} RANKS 1 3)
endforeach()

add_test(NAME fortran.error_stop COMMAND test_fortran_wrong_calls stop)
gridcheck_test_properties(fortran.error_stop 1)
set_tests_properties(fortran.error_stop PROPERTIES
  PASS_REGULAR_EXPRESSION "gridcheck: cells must be integers")

add_test(NAME fortran.unknown_statistic COMMAND test_fortran_wrong_calls unknown statistic)
gridcheck_test_properties(fortran.unknown_statistic 1)
set_tests_properties(fortran.unknown_statistic PROPERTIES
  PASS_REGULAR_EXPRESSION "no statistic 'ids'. it has: cells families")

# What keeps the address of an array must not compile with an expression.
foreach(keeper IN ITEMS patch board ids zip graph coloring)
  if(NOT CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
    break()  # The flag and the messages are gfortran's.
  endif()
  add_test(NAME fortran.expression.${keeper}
           COMMAND "${CMAKE_Fortran_COMPILER}" -fsyntax-only -DKEEPER_${keeper}
                   "-I$<TARGET_PROPERTY:gridcheck_fortran,Fortran_MODULE_DIRECTORY>"
                   "${CMAKE_CURRENT_SOURCE_DIR}/expressions.F90")
  set_tests_properties(fortran.expression.${keeper} PROPERTIES
    PASS_REGULAR_EXPRESSION "INTENT|PRIVATE")
endforeach()

add_executable(fortran_rank fortran_rank.f90)
target_link_libraries(fortran_rank PRIVATE gridcheck::fortran)
gridcheck_add_mixed_test(fortran.beside_cpp fortran_rank)

include(examples.cmake)

if(GRIDCHECK_INSTALL)
  set(options "-Dgridcheck_ROOT=${PROJECT_BINARY_DIR}/tests/package/installed.prefix")
  foreach(variable IN ITEMS CMAKE_TOOLCHAIN_FILE CMAKE_Fortran_COMPILER MPI_Fortran_COMPILER
                            CMAKE_CXX_COMPILER MPI_CXX_COMPILER MPIEXEC_EXECUTABLE
                            MPIEXEC_NUMPROC_FLAG fmt_DIR hwy_DIR)
    if(${variable})
      list(APPEND options "-D${variable}=${${variable}}")
    endif()
  endforeach()
  add_test(NAME package.fortran
           COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/consumer"
                   "${CMAKE_CURRENT_BINARY_DIR}/consumer" --build-generator "${CMAKE_GENERATOR}"
                   --build-makeprogram "${CMAKE_MAKE_PROGRAM}" --build-config Debug
                   --build-options --no-warn-unused-cli ${options}
                   --test-command "${CMAKE_CTEST_COMMAND}" --build-config Debug --output-on-failure
                                  --no-tests=error)
  set_tests_properties(package.fortran PROPERTIES LABELS nested PROCESSORS 2 TIMEOUT 600
                                                  FIXTURES_REQUIRED installed.move)
endif()
