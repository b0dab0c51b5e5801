cmake_minimum_required(VERSION 3.22)
project(fortran_mpi LANGUAGES Fortran)

if(NOT TARGET gridcheck::fortran)
  find_package(gridcheck 0.1 REQUIRED COMPONENTS fortran)
endif()

add_executable(fortran_mpi fortran_mpi.f90)
target_link_libraries(fortran_mpi PRIVATE gridcheck::fortran)
