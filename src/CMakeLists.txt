# libgridcheck is made of two object libraries, so that a device compiler sees only the kernels.

# Plain C++: sees MPI, fmt and Highway, and no Kokkos header.
add_library(gridcheck_host OBJECT)

# Everything that includes Kokkos. No fmt here: nvcc compiles these.
add_library(gridcheck_kernels OBJECT)

include(sources.cmake)
