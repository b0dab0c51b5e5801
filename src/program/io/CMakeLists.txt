# Adds sources in which no run spends its time. They compile much faster with -O1 than with -O3.
function(gridcheck_cold_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
endfunction()

# The readers and writers of files. None of them calls MPI.
add_library(gridcheck_io STATIC
  input.cpp notation.cpp reader.cpp writer.cpp
  graphs/dimacs.cpp graphs/graph_file.cpp graphs/matrix_market.cpp graphs/metis.cpp
  ids/id_list.cpp ids/npy_ids.cpp ids/table_rows.cpp ids/whole_number.cpp
  npy/header.cpp npy/npy_array.cpp npy/npy_reader.cpp
  text/columns.cpp text/csv.cpp text/json.cpp text/lines.cpp text/markup.cpp text/objects.cpp
  text/patterns.cpp text/records.cpp text/rows.cpp text/skipped.cpp text/text_reader.cpp
  text/titles.cpp text/words.cpp)
gridcheck_cold_sources(gridcheck_io
  decoding.cpp format.cpp output_file.cpp
  detect/columns.cpp detect/infer.cpp detect/layout.cpp detect/pairs.cpp detect/ruled.cpp
  detect/sizing.cpp detect/table.cpp
  ids/array.cpp ids/id_source.cpp ids/table_layout.cpp npy/npz.cpp npy/npz_reader.cpp npy/passes.cpp
  parts/part.cpp parts/shared_file.cpp rules/rules_json.cpp rules/strict_json.cpp text/resynchronize.cpp)
target_link_libraries(gridcheck_io
  PUBLIC gridcheck_internal
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

find_package(Iconv REQUIRED)
target_link_libraries(gridcheck_io PRIVATE Iconv::Iconv)
find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  target_link_libraries(gridcheck_io PRIVATE ZLIB::ZLIB)
  target_compile_definitions(gridcheck_io PUBLIC GRIDCHECK_HAS_ZLIB)
endif()
find_package(LibArchive QUIET)
if(LibArchive_FOUND)
  target_link_libraries(gridcheck_io PRIVATE LibArchive::LibArchive)
  target_compile_definitions(gridcheck_io PUBLIC GRIDCHECK_HAS_LIBARCHIVE)
endif()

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
  gridcheck_cold_sources(gridcheck_io
    hdf5/library/crash_guard.cpp hdf5/library/datasets.cpp hdf5/library/handle.cpp
    hdf5/library/names.cpp hdf5/library/storage.cpp)
  target_link_libraries(gridcheck_io PRIVATE gridcheck_hdf5)
else()
  message(STATUS "gridcheck: HDF5 not found; the program will refuse HDF5 files")
  target_sources(gridcheck_io PRIVATE hdf5/without_hdf5.cpp)
endif()
