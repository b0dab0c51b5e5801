cmake_minimum_required(VERSION 3.22)
project(c_mpi LANGUAGES C)

if(NOT TARGET gridcheck::gridcheck)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(c_mpi c_mpi.c)
target_link_libraries(c_mpi PRIVATE gridcheck::gridcheck)
