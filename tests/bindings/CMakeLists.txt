add_executable(cpp_rank cpp_rank.cpp)
target_link_libraries(cpp_rank PRIVATE gridcheck::gridcheck)

# Runs cpp_rank and this target as the two ranks of one job.
function(gridcheck_add_mixed_test test target)
  gridcheck_add_command(${test} 2 "" "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS}
                        ${MPIEXEC_NUMPROC_FLAG} 1 $<TARGET_FILE:cpp_rank> :
                        ${MPIEXEC_NUMPROC_FLAG} 1 $<TARGET_FILE:${target}>)
endfunction()

add_subdirectory(c)
if(GRIDCHECK_WITH_FORTRAN)
  add_subdirectory(fortran)
endif()
