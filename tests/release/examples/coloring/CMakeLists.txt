cmake_minimum_required(VERSION 3.22)
project(coloring LANGUAGES CXX)

if(NOT TARGET gridcheck::gridcheck)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(coloring coloring.cpp)
target_link_libraries(coloring PRIVATE gridcheck::gridcheck)
