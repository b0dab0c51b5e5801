# Someone else's project in C alone, against the install in gridcheck_ROOT: with CMake, and with make.
cmake_minimum_required(VERSION 3.22)
project(c_consumer LANGUAGES C)

enable_testing()
include(../../../cmake/testing.cmake)
find_package(gridcheck REQUIRED)
if(gridcheck_SHARED AND CMAKE_CXX_COMPILER_LOADED)
  message(FATAL_ERROR "A shared gridcheck must not need a C++ compiler")
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
cmake_path(SET examples NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../../examples")
add_subdirectory("${examples}/c_mpi" c_mpi)
gridcheck_add_run(example.c_mpi c_mpi RANKS 1 3 EXPECT "${examples}/c_mpi/expected.txt")
if(gridcheck_WITH_SOLVER)
  add_subdirectory("${examples}/c_board" c_board)
  gridcheck_add_run(example.c_board c_board EXPECT "${examples}/c_board/expected.txt")
endif()

find_package(MPI REQUIRED COMPONENTS C)
find_program(MAKE make REQUIRED)
file(COPY "${examples}/c_mpi/" DESTINATION make)
add_custom_target(made ALL
  COMMAND "${CMAKE_COMMAND}" -E env "PKG_CONFIG_PATH=${gridcheck_DIR}/../../pkgconfig"
          "${MAKE}" -B -C make "MPICC=${MPI_C_COMPILER}")
gridcheck_add_command(example.makefile 1 "${examples}/c_mpi/expected.txt"
                      "${CMAKE_CURRENT_BINARY_DIR}/make/c_mpi")
