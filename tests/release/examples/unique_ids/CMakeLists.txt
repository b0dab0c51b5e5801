cmake_minimum_required(VERSION 3.22)
project(unique_ids LANGUAGES CXX)

if(NOT TARGET gridcheck::gridcheck)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(unique_ids unique_ids.cpp)
target_link_libraries(unique_ids PRIVATE gridcheck::gridcheck)
