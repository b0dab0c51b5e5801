cmake_minimum_required(VERSION 3.22)
project(one_board LANGUAGES CXX)

if(NOT TARGET gridcheck::gridcheck)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(one_board one_board.cpp)
target_link_libraries(one_board PRIVATE gridcheck::gridcheck)
