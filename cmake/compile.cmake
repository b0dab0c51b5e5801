# How gridcheck's own code is compiled. These are properties of this folder and those below it:
# every target of ours gets them, and neither an enclosing project nor a consumer does.

set(CMAKE_CXX_EXTENSIONS OFF)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  set(warnings -Wall -Wextra -Wshadow -Wpedantic)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    list(APPEND warnings -Wno-restrict)  # In C++20 it warns of its own std::string.
  endif()
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    list(APPEND warnings -Wno-unused-private-field)  # Each check reads only its own subject's.
  endif()
  if(GRIDCHECK_WERROR)
    list(APPEND warnings -Werror)
  endif()
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endif()

set(GRIDCHECK_WITH_NVCC OFF)
if(Kokkos_ENABLE_CUDA)
  include("${CMAKE_CURRENT_LIST_DIR}/cuda/compile.cmake")
endif()

set(GRIDCHECK_SANITIZER_FLAG "")
if(GRIDCHECK_SANITIZE)
  set(GRIDCHECK_SANITIZER_FLAG -fsanitize=address,undefined)
  add_compile_options(${GRIDCHECK_SANITIZER_FLAG} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(${GRIDCHECK_SANITIZER_FLAG})
  add_compile_definitions($<$<CXX_COMPILER_ID:Clang>:__SANITIZE_ADDRESS__>)  # As GCC does itself.
endif()

# Most files take longer to parse the same few headers than to compile their own code.
function(gridcheck_precompile target)
  target_precompile_headers(${target} PRIVATE <mpi.h> <algorithm> <functional> <map> <memory>
                            <optional> <string> <vector> ${ARGN})
endfunction()

# Adds sources in which no run spends its time. They compile much faster with -O1 than with -O3.
function(gridcheck_cold_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES
                              COMPILE_OPTIONS $<$<BOOL:${GRIDCHECK_OPTIMIZE}>:-O1>)
endfunction()
