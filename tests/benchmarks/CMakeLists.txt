add_executable(gridcheck_benchmark main.cpp batch.cpp grid.cpp keys.cpp model.cpp)
target_include_directories(gridcheck_benchmark PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gridcheck_benchmark PRIVATE gridcheck::gridcheck fmt::fmt)
set_target_properties(gridcheck_benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The baselines get every advantage. The library runs as it was built.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native GRIDCHECK_HAS_MARCH_NATIVE)
if(GRIDCHECK_HAS_MARCH_NATIVE AND NOT CMAKE_CROSSCOMPILING)
  target_compile_options(gridcheck_benchmark PRIVATE -march=native)
endif()

# On small inputs this checks the answers, and no target.
gridcheck_add_run(benchmark gridcheck_benchmark RANKS 2 ENVIRONMENT GRIDCHECK_BENCHMARK_SMOKE=1)
