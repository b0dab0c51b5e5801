# cmake -DBUILD=folder -DOPTIONS=option;... [-DLABEL=label] [-DPROJECT=folder] -P consume.cmake
# Configures, builds and tests the consumer project. Debug without -g is the quickest to build.
# With LABEL, it runs only the tests that have it.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(NOT PROJECT)
  set(PROJECT consumer)
endif()

# The objects of an earlier run may stay, but not what it found.
file(REMOVE "${BUILD}/CMakeCache.txt")
run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/${PROJECT}" -B "${BUILD}" --no-warn-unused-cli
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= ${OPTIONS})
run("${CMAKE_COMMAND}" --build "${BUILD}" --config Debug --parallel 2)
if(LABEL)
  set(selection -L ${LABEL})
endif()
run("${CMAKE_CTEST_COMMAND}" --test-dir "${BUILD}" --build-config Debug --output-on-failure
    --no-tests=error ${selection})
