# cmake -DNM=nm -DLIBRARY=libgridcheck.so -P exports.cmake
# The shared library may export only what the public headers declare.

execute_process(COMMAND "${NM}" --dynamic --defined-only --demangle "${LIBRARY}"
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "gridcheck::validate_local" OR NOT symbols MATCHES "gridcheck_validate_local")
  message(FATAL_ERROR "The public calls are not among:\n${symbols}")
endif()

string(REGEX REPLACE "[0-9a-f]+ . (typeinfo (name )?for |vtable for )?gridcheck[^\n]*\n" "" others "${symbols}")
if(others)
  message(SEND_ERROR "These are not gridcheck's:\n${others}")
endif()

file(GLOB headers "${CMAKE_CURRENT_LIST_DIR}/../../include/gridcheck/*")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(APPEND declared "${text}")
endforeach()
string(REGEX MATCHALL "gridcheck::detail::[A-Za-z_]*" names "${symbols}")
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  string(REPLACE "gridcheck::detail::" "" word "${name}")
  if(NOT declared MATCHES " ${word}[ ;(]")
    message(SEND_ERROR "${name} is exported")
  endif()
endforeach()
