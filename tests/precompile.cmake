# Speeds up the tests' extra builds of the library, which mostly parse the same standard headers.
# Use it with -DCMAKE_PROJECT_gridcheck_INCLUDE=FILE. The main build does not, and so still finds a
# missing #include.
function(gridcheck_precompile)
  set(common <mpi.h> <algorithm> <functional> <map> <memory> <optional> <string> <vector>)
  target_precompile_headers(gridcheck_host PRIVATE ${common} <fmt/format.h>
                            <gridcheck/gridcheck.hpp>)
  target_precompile_headers(gridcheck_kernels PRIVATE ${common} <exec/versions.hpp>)
  # After a precompiled header, GCC 12 fails on AVX-512 intrinsics without optimisation.
  set_source_files_properties("${PROJECT_SOURCE_DIR}/src/checks/grid/host/vector_kernels.cpp"
                              TARGET_DIRECTORY gridcheck_host PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()
cmake_language(DEFER CALL gridcheck_precompile)
