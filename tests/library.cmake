# The tests of the library itself. Their folders mirror src/.

# Objects, so that the MPI wrappers are linked even where nothing names them.
add_library(gridcheck_support OBJECT
  support/any_rules.cpp
  support/compare.cpp
  support/oracle.cpp
  support/puzzles.cpp
  support/storage.cpp
  support/traffic.cpp)
add_library(gridcheck_profile OBJECT support/device.cpp support/profile.cpp)
target_link_libraries(gridcheck_support PRIVATE gridcheck_catch gridcheck::gridcheck)
target_link_libraries(gridcheck_profile PRIVATE gridcheck::kokkos)
target_include_directories(gridcheck_profile PRIVATE . ../src)

set(support gridcheck_support gridcheck_profile $<LINK_ONLY:Kokkos::kokkos>)

gridcheck_add_test(local
  SOURCES rules/rules.cpp screens/boards.cpp screens/groups.cpp plan/plan.cpp
  LIBRARIES ${support})
gridcheck_add_test(validate
  SOURCES validate/boards.cpp validate/fingerprints.cpp validate/memory.cpp validate/merging.cpp
          validate/wrong_calls.cpp
  LIBRARIES ${support}
  RANKS 1 2 3 5 7)
gridcheck_add_test(keys
  SOURCES validate/colorings.cpp validate/ids.cpp
  LIBRARIES ${support}
  RANKS 1 2 3 5)
gridcheck_add_test(device
  SOURCES comm/gpu.cpp screens/device.cpp validate/streaming.cpp
  LIBRARIES ${support}
  RANKS 1 2 3)
gridcheck_add_optional_test(device gpu_aware 3)
gridcheck_add_test(traffic SOURCES comm/traffic.cpp LIBRARIES ${support} RANKS 32)
gridcheck_add_test(views SOURCES validate/views.cpp LIBRARIES ${support} KOKKOS RANKS 1 3)
gridcheck_add_test(lifetime SOURCES runtime/lifetime.cpp KOKKOS OWN_MAIN RANKS 1 2)
gridcheck_add_test(solve SOURCES solve/calls.cpp solve/engines.cpp LIBRARIES ${support} RANKS 1 3)
