cmake_minimum_required(VERSION 3.22)
project(c_board LANGUAGES C)

if(NOT TARGET gridcheck::gridcheck)
  find_package(gridcheck 0.1 REQUIRED)
endif()

add_executable(c_board c_board.c)
target_link_libraries(c_board PRIVATE gridcheck::gridcheck)
