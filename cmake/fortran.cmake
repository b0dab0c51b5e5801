# Decides whether the Fortran module can be built, and sets GRIDCHECK_WITH_FORTRAN.

set(GRIDCHECK_WITH_FORTRAN OFF)
if(NOT GRIDCHECK_BUILD_FORTRAN OR SKBUILD)
  return()
endif()
if(GRIDCHECK_WITH_NVCC)
  message(STATUS "gridcheck: nvcc links this build; skipping the Fortran module")
  return()
endif()

include(CheckLanguage)
check_language(Fortran)
if(NOT CMAKE_Fortran_COMPILER)
  message(STATUS "gridcheck: no Fortran compiler found; skipping the Fortran module")
  return()
endif()
enable_language(Fortran)
if(CMAKE_Fortran_COMPILER_ID STREQUAL GNU AND CMAKE_Fortran_COMPILER_VERSION VERSION_LESS 12)
  # Older ones lose the type of an assumed-type argument on its way to C.
  message(STATUS "gridcheck: gfortran is older than 12; skipping the Fortran module")
  return()
endif()

find_package(MPI 3.0 QUIET COMPONENTS Fortran)
if(NOT MPI_Fortran_FOUND OR NOT MPI_Fortran_HAVE_F90_MODULE OR NOT MPI_Fortran_HAVE_F08_MODULE)
  message(STATUS "gridcheck: MPI's mpi and mpi_f08 modules not found; skipping the Fortran module")
  return()
endif()

# It must be the Fortran compiler's own, whatever compiles the C++.
get_filename_component(fortran_bin "${CMAKE_Fortran_COMPILER}" DIRECTORY)
find_file(GRIDCHECK_FORTRAN_BINDING ISO_Fortran_binding.h NO_DEFAULT_PATH
          PATHS ${CMAKE_Fortran_IMPLICIT_INCLUDE_DIRECTORIES} "${fortran_bin}/.."
          PATH_SUFFIXES include include/flang)
if(NOT GRIDCHECK_FORTRAN_BINDING)
  message(STATUS "gridcheck: ISO_Fortran_binding.h not found (set GRIDCHECK_FORTRAN_BINDING); "
                 "skipping the Fortran module")
  return()
endif()

if(CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  # It takes the bounds of every unallocated array for uninitialised.
  set(warnings -Wall -Wextra -Wno-uninitialized -Wno-maybe-uninitialized)
  if(GRIDCHECK_WERROR)
    list(APPEND warnings -Werror)
  endif()
  add_compile_options("$<$<COMPILE_LANGUAGE:Fortran>:${warnings}>")
endif()
set(GRIDCHECK_WITH_FORTRAN ON)
