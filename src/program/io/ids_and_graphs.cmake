# The readers of `gridcheck ids` and `gridcheck coloring`. None of them calls MPI.
add_library(gridcheck_ids_and_graphs STATIC
  graphs/dimacs.cpp graphs/graph_file.cpp graphs/matrix_market.cpp graphs/metis.cpp
  ids/array.cpp ids/id_list.cpp ids/id_source.cpp ids/npy_ids.cpp ids/table_layout.cpp
  ids/table_rows.cpp ids/whole_number.cpp
  parts/part.cpp parts/shared_file.cpp)
target_link_libraries(gridcheck_ids_and_graphs PUBLIC gridcheck_io PRIVATE fmt::fmt)

# FindHDF5 tries the library with a C compiler.
include(CheckLanguage)
check_language(C)
if(CMAKE_C_COMPILER)
  enable_language(C)
  find_package(HDF5 1.10.5 QUIET COMPONENTS C)
endif()
if(HDF5_FOUND)
  add_library(gridcheck_hdf5 INTERFACE)
  target_link_libraries(gridcheck_hdf5 INTERFACE HDF5::HDF5)
  target_compile_definitions(gridcheck_hdf5 INTERFACE GRIDCHECK_HAS_HDF5)
  target_sources(gridcheck_ids_and_graphs PRIVATE
    hdf5/library/crash_guard.cpp hdf5/library/datasets.cpp hdf5/library/handle.cpp
    hdf5/library/names.cpp hdf5/library/storage.cpp)
  target_link_libraries(gridcheck_ids_and_graphs PRIVATE gridcheck_hdf5)
else()
  message(STATUS "gridcheck: HDF5 not found; the program will refuse HDF5 files")
  target_sources(gridcheck_ids_and_graphs PRIVATE hdf5/without_hdf5.cpp)
endif()
