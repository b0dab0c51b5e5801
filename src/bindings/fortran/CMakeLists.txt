# A copy, since its own folder may be full of headers that only one C++ compiler can read.
configure_file("${GRIDCHECK_FORTRAN_BINDING}" binding/ISO_Fortran_binding.h COPYONLY)

add_library(gridcheck_fortran_bridge OBJECT descriptors.cpp)
target_include_directories(gridcheck_fortran_bridge PRIVATE ../..)
target_include_directories(gridcheck_fortran_bridge SYSTEM PRIVATE
                           "${CMAKE_CURRENT_BINARY_DIR}/binding")
target_link_libraries(gridcheck_fortran_bridge PRIVATE gridcheck)

add_library(gridcheck_fortran
  c_interface.f90 arguments.f90 rules.f90 reports.f90 boards.f90 validators.f90 keys.f90
  graphs.f90 colorings.f90 meshes.f90 solving.f90 gridcheck.f90
  $<TARGET_OBJECTS:gridcheck_fortran_bridge>)
add_library(gridcheck::fortran ALIAS gridcheck_fortran)
target_include_directories(gridcheck_fortran PUBLIC
                           "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/modules>")
target_link_libraries(gridcheck_fortran PUBLIC MPI::MPI_Fortran PRIVATE gridcheck)
target_link_options(gridcheck_fortran INTERFACE ${GRIDCHECK_SANITIZER_FLAG})
set_target_properties(gridcheck_fortran gridcheck_fortran_bridge PROPERTIES
  POSITION_INDEPENDENT_CODE ON)
set_target_properties(gridcheck_fortran PROPERTIES
  EXPORT_NAME fortran
  Fortran_MODULE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules"
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
