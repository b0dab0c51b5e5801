cmake_minimum_required(VERSION 3.22)
project(time_steps LANGUAGES CXX)

if(NOT TARGET gridcheck::kokkos)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(time_steps time_steps.cpp)
target_link_libraries(time_steps PRIVATE gridcheck::kokkos)
