add_library(gridcheck_io STATIC
  decoding.cpp format.cpp input.cpp notation.cpp output_file.cpp reader.cpp writer.cpp
  detect/columns.cpp detect/infer.cpp detect/layout.cpp detect/pairs.cpp detect/ruled.cpp
  detect/sizing.cpp detect/table.cpp
  npy/header.cpp npy/npy_array.cpp npy/npy_reader.cpp npy/npz.cpp npy/npz_reader.cpp npy/passes.cpp
  rules/rules_json.cpp rules/strict_json.cpp
  text/columns.cpp text/csv.cpp text/json.cpp text/lines.cpp text/markup.cpp text/objects.cpp
  text/patterns.cpp text/records.cpp text/resynchronize.cpp text/rows.cpp text/skipped.cpp
  text/text_reader.cpp text/titles.cpp text/words.cpp)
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

include(ids_and_graphs.cmake)
