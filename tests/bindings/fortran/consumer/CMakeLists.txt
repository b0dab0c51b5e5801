# Someone else's project, in Fortran alone. It takes gridcheck from the install in gridcheck_ROOT.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES Fortran)

# Here, since a static gridcheck enables C++, which all folders that link it must see.
find_package(gridcheck 0.1 REQUIRED)

enable_testing()
include(../../../../cmake/testing.cmake)
include(../examples.cmake)
