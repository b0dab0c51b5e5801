cmake_minimum_required(VERSION 3.22...3.25)
project(gridcheck VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Finds values that occur too often in groups of cells, across MPI ranks")

include(GNUInstallDirs)
include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/compile.cmake)
include(cmake/fortran.cmake)

add_subdirectory(src)

if(GRIDCHECK_INSTALL)
  include(cmake/install.cmake)
endif()

if(GRIDCHECK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
