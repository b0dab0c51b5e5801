cmake_minimum_required(VERSION 3.22)
project(mpi_board LANGUAGES CXX)

if(NOT TARGET gridcheck::gridcheck)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(mpi_board mpi_board.cpp)
target_link_libraries(mpi_board PRIVATE gridcheck::gridcheck)
