# For -DCMAKE_PROJECT_gridcheck_INCLUDE=FILE in .ci/cuda. nvcc has no precompiled headers, and spends
# most of its time on those of Kokkos, so each line below is compiled as one file.
# The files of a line must not share a local name. One that is in no line is compiled alone.
function(gridcheck_join group)
  foreach(name IN LISTS ARGN)
    file(GLOB file "src/${name}.cpp" "src/checks/${name}.cpp")
    set_source_files_properties(${file} TARGET_DIRECTORY gridcheck_kernels PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

function(gridcheck_join_kernels)
  set_target_properties(gridcheck_kernels PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(gridcheck_kernels PRIVATE -Wno-subobject-linkage)  # It takes them for headers.
  gridcheck_join(grid_device grid/device/*)
  gridcheck_join(a graph/back_edges graph/color_halo graph/edges graph/symmetry mesh/buckets)
  gridcheck_join(b graph/ghosts graph/group_counter mesh/elements mesh/faults)
  gridcheck_join(c graph/coloring_histogram graph/edge_reader graph/transposition ids/id_kernels)
  gridcheck_join(d graph/group_lister mesh/faces mesh/geometry)
  gridcheck_join(e halo/directory mesh/nodes mesh/parts)
  gridcheck_join(f halo/id_table mesh/numbering)
  gridcheck_join(g counting/key_index halo/agreement mesh/inversion)
  gridcheck_join(h counting/device_bitmaps counting/exchange counting/histogram counting/selection
                 counting/survey)
  gridcheck_join(i comm/distributor exec/checksum exec/shares exec/space exec/start grid/cell_keys
                 grid/histogram/* grid/transfer)
endfunction()
cmake_language(DEFER CALL gridcheck_join_kernels)
