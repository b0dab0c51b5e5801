# With a CUDA Kokkos, sends the targets that link Kokkos through nvcc, and no others.

# Kokkos links the driver's libcuda.so.1. Where nothing calls it, a machine without a driver must
# still load the program, which can then say that there is no GPU.
add_link_options(LINKER:--as-needed)
# A newer Kokkos does call it, and must still link on a login node, which has no driver.
add_link_options(LINKER:--allow-shlib-undefined)

# Clang compiles CUDA itself.
if(NOT Kokkos_CXX_COMPILER_ID STREQUAL NVIDIA)
  return()
endif()

find_program(GRIDCHECK_NVCC_WRAPPER nvcc_wrapper NO_CACHE REQUIRED
             HINTS "${Kokkos_DIR}/../../.." "${Kokkos_DIR}/../../../.." PATH_SUFFIXES bin)

# Left as a warning, a call across execution spaces compiles to a kernel that does nothing.
# The two numbers are the same mistake with a constexpr function.
set(nvcc_flags "--Werror cross-execution-space-call --diag-error 20013,20015 -Xptxas -v")
if(GRIDCHECK_WERROR)
  string(APPEND nvcc_flags " --Werror all-warnings")
endif()

# Not Kokkos' own launcher: that strips the quotes from definitions, and skips nvcc under ccache.
set(launcher "${PROJECT_BINARY_DIR}/launch-nvcc")
configure_file("${CMAKE_CURRENT_LIST_DIR}/launch-nvcc.in" "${launcher}" @ONLY)
set_property(DIRECTORY PROPERTY RULE_LAUNCH_COMPILE "\"${launcher}\"")
set_property(DIRECTORY PROPERTY RULE_LAUNCH_LINK "\"${launcher}\"")
set(GRIDCHECK_WITH_NVCC ON)
