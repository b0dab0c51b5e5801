# cmake -DREADME=file -DBUILD=folder -DOPTIONS=option;... -P readme.cmake
# Builds and runs the README's program with the README's CMake lines, as they are printed.

file(READ "${README}" text)
file(REMOVE_RECURSE "${BUILD}")
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(WRITE "${BUILD}/app.cpp" "${CMAKE_MATCH_1}")
string(REGEX MATCH "```cmake\n([^`]*)```" block "${text}")
file(WRITE "${BUILD}/CMakeLists.txt" "${CMAKE_MATCH_1}")

execute_process(COMMAND "${CMAKE_COMMAND}" -S "${BUILD}" -B "${BUILD}/build" --no-warn-unused-cli
                        "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${BUILD}>" ${OPTIONS}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}/build" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${BUILD}/app" OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "```text\n([^`]*)```" block "${text}")
if(NOT block OR NOT printed STREQUAL CMAKE_MATCH_1)
  message(FATAL_ERROR "The README's program printed: ${printed}")
endif()
