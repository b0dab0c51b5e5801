# Someone else's project. It takes gridcheck from the source tree SUBDIRECTORY if that is set, and
# else from the install in gridcheck_ROOT.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

enable_testing()
include(../../../cmake/testing.cmake)

if(SUBDIRECTORY)
  include(fetch.cmake)
  get_target_property(sources gridcheck_host SOURCES)
  if(TARGET gridcheck_cli OR TARGET gridcheck_catch OR TARGET gridcheck::cadical
     OR sources MATCHES "solver/|tasks/")
    message(FATAL_ERROR "As a subdirectory, gridcheck must add its checks and nothing else")
  endif()
endif()

add_subdirectory(../programs programs)

if(CHECK_HEADERS)
  find_package(gridcheck REQUIRED)
  # No list to keep: whatever was installed must compile alone, and twice over.
  set(include_dir "${gridcheck_ROOT}/${CHECK_HEADERS}")
  file(GLOB_RECURSE headers RELATIVE "${include_dir}" "${include_dir}/gridcheck/*")
  if(NOT "gridcheck/gridcheck.hpp" IN_LIST headers)
    message(FATAL_ERROR "No headers in ${include_dir}")
  endif()
  foreach(header IN LISTS headers)
    string(MAKE_C_IDENTIFIER "${header}" name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include <${header}>\n#include <${header}>\n")
    add_library(${name} OBJECT ${name}.cpp)
    if(header STREQUAL "gridcheck/kokkos.hpp")
      target_link_libraries(${name} PRIVATE gridcheck::kokkos)
    else()
      target_link_libraries(${name} PRIVATE gridcheck::gridcheck)
    endif()
  endforeach()
endif()
