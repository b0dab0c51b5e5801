# The tests of the library itself. Their folders mirror src/.

# Objects, so that the MPI wrappers are linked even where nothing names them.
add_library(gridcheck_support OBJECT
  support/any_rules.cpp
  support/compare.cpp
  support/level.cpp
  support/oracle.cpp
  support/puzzles.cpp
  support/storage.cpp
  support/traffic.cpp)
add_library(gridcheck_profile OBJECT support/device.cpp support/profile.cpp
            support/strict_device.cpp)
target_link_libraries(gridcheck_support PRIVATE gridcheck_catch gridcheck_internal)
gridcheck_precompile(gridcheck_support <catch.hpp> <filesystem> <random> <gridcheck/gridcheck.hpp>)
target_link_libraries(gridcheck_profile PRIVATE gridcheck_internal Kokkos::kokkos)
target_include_directories(gridcheck_profile PRIVATE .)

set(support gridcheck_support gridcheck_profile $<LINK_ONLY:Kokkos::kokkos>)

gridcheck_add_test(local
  SOURCES core/cells.cpp checks/grid/rules.cpp core/text.cpp driver/collector.cpp checks/grid/batches.cpp
          checks/grid/plan.cpp checks/grid/small_boards.cpp
  LIBRARIES ${support})
gridcheck_add_test(validate
  SOURCES checks/grid/boards.cpp checks/grid/false_passes.cpp checks/grid/fingerprints.cpp
          checks/grid/merging.cpp checks/grid/patches.cpp driver/memory.cpp driver/wrong_calls.cpp
          support/allocations.cpp
  LIBRARIES ${support}
  RANKS 1 2 3 5 7)
gridcheck_add_test(kernels SOURCES checks/grid/kernels.cpp LIBRARIES ${support} RANKS 1 2)
if(NOT GRIDCHECK_SANITIZE)
  gridcheck_add_test(allocations SOURCES driver/allocations.cpp support/allocations.cpp
                     LIBRARIES ${support} RANKS 1 2)
endif()
gridcheck_add_test(changing SOURCES driver/changing_data.cpp LIBRARIES ${support} RANKS 1 2)
gridcheck_add_test(keys
  SOURCES checks/ids/ids.cpp checks/ids/methods.cpp checks/ids/oracle.cpp checks/ids/periods.cpp
          checks/ids/properties.cpp checks/ids/trial.cpp
          checks/graph/graphs.cpp support/allocations.cpp
  LIBRARIES ${support}
  RANKS 1 2 3 5)
# The route by hash has a lane for each thread, and another loop for many ranks.
foreach(ranks IN ITEMS 2 7)
  gridcheck_add_command(keys.route.np${ranks} ${ranks} "" "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG}
                        ${ranks} ${MPIEXEC_PREFLAGS} $<TARGET_FILE:test_keys> "*by their hash*")
endforeach()
set_property(TEST keys.route.np2 APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=2)
gridcheck_add_test(graph
  SOURCES checks/graph/colorings.cpp support/allocations.cpp
  LIBRARIES ${support}
  RANKS 1 2 3 5)
gridcheck_add_test(mesh
  SOURCES checks/mesh/calls.cpp checks/mesh/meshes.cpp checks/mesh/oracle.cpp
          checks/mesh/properties.cpp checks/mesh/share.cpp support/allocations.cpp
  LIBRARIES ${support}
  RANKS 1 2 3 5)
gridcheck_add_test(device
  SOURCES comm/distributor.cpp comm/gpu.cpp checks/grid/device.cpp
  LIBRARIES ${support}
  RANKS 1 2 3)
gridcheck_add_optional_test(device gpu_aware 3)
gridcheck_add_test(traffic SOURCES comm/traffic.cpp LIBRARIES ${support} RANKS 32)
gridcheck_add_test(locality SOURCES comm/locality.cpp LIBRARIES ${support} RANKS 12)
gridcheck_add_test(views SOURCES checks/grid/views.cpp LIBRARIES ${support} KOKKOS RANKS 1 3)
gridcheck_add_test(lifetime SOURCES exec/lifetime.cpp exec/memory.cpp KOKKOS OWN_MAIN RANKS 1 2)
gridcheck_add_test(sessions SOURCES comm/sessions.cpp OWN_MAIN RANKS 1 2)
gridcheck_add_test(solve SOURCES solver/calls.cpp solver/engines.cpp LIBRARIES ${support} RANKS 1 3)

add_library(unused_results OBJECT EXCLUDE_FROM_ALL core/unused_results.cpp)
target_include_directories(unused_results PRIVATE ../include "${PROJECT_BINARY_DIR}/include")
target_link_libraries(unused_results PRIVATE MPI::MPI_CXX)
target_compile_features(unused_results PRIVATE cxx_std_17)
target_compile_options(unused_results PRIVATE -Werror=unused-result -Werror=unused-value)
add_test(NAME unused_results
         COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target unused_results)
string(REPEAT "error: ignoring return.*" 5 warnings)
set_tests_properties(unused_results PROPERTIES PASS_REGULAR_EXPRESSION "${warnings}")

add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}/src"
                             -P "${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake")
