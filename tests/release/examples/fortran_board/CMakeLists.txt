cmake_minimum_required(VERSION 3.22)
project(fortran_board LANGUAGES Fortran)

if(NOT TARGET gridcheck::fortran)
  find_package(gridcheck 0.1 REQUIRED COMPONENTS fortran)
endif()

add_executable(fortran_board fortran_board.f90)
target_link_libraries(fortran_board PRIVATE gridcheck::fortran)
