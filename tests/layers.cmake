# cmake -DSOURCE=src -P layers.cmake
# Fails if a folder includes one that is below it in docs/architecture.md, or a check includes another.

set(layers core exec comm driver counting halo checks tasks solver bindings program)

file(GLOB_RECURSE files RELATIVE "${SOURCE}" "${SOURCE}/*pp" "${SOURCE}/*.inc")
if(NOT files)
  message(FATAL_ERROR "${SOURCE} has no sources")
endif()
foreach(file IN LISTS files)
  string(REGEX MATCH "^([^/]*)/?[^/]*" check "${file}")
  list(FIND layers "${CMAKE_MATCH_1}" own)
  if(own EQUAL -1)
    message(SEND_ERROR "${file} is in no layer")
  endif()
  file(STRINGS "${SOURCE}/${file}" lines REGEX "^# *include \"")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "\"(([^/\"]*)/?[^/\"]*)" header "${line}")
    list(FIND layers "${CMAKE_MATCH_2}" used)
    if(used EQUAL -1 OR used GREATER own
       OR (used EQUAL own AND CMAKE_MATCH_2 STREQUAL checks AND NOT CMAKE_MATCH_1 STREQUAL check))
      message(SEND_ERROR "${file} may not ${line}")
    endif()
  endforeach()
endforeach()
