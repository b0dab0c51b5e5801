target_sources(gridcheck_host PRIVATE
  checks/graph/graph_check.cpp checks/graph/naming.cpp
  checks/grid/batch_check.cpp checks/grid/box_tree.cpp checks/grid/decoder.cpp
  checks/grid/fingerprints.cpp checks/grid/ghost_cells.cpp checks/grid/givens.cpp
  checks/grid/grid_check.cpp checks/grid/large_groups.cpp checks/grid/local.cpp
  checks/grid/local_block.cpp checks/grid/locate.cpp checks/grid/setup.cpp
  checks/grid/shared_lists.cpp checks/grid/small_board.cpp checks/grid/tiles.cpp
  checks/grid/validate.cpp checks/grid/workspace.cpp
  checks/grid/device/neighbor_screen.cpp
  checks/grid/histogram/group_histogram.cpp
  checks/grid/host/boards.cpp checks/grid/host/boxes.cpp checks/grid/host/cells.cpp
  checks/grid/host/fingerprint.cpp checks/grid/host/lists.cpp checks/grid/host/portable_kernels.cpp
  checks/grid/host/private_histogram.cpp checks/grid/host/reader.cpp checks/grid/host/stencils.cpp
  checks/grid/host/table_counter.cpp checks/grid/host/worker.cpp
  checks/grid/plan/decomposition.cpp checks/grid/plan/ghosts.cpp checks/grid/plan/ownership.cpp
  checks/grid/plan/plan.cpp
  checks/grid/rules/board_rules.cpp checks/grid/rules/cover.cpp checks/grid/rules/family.cpp
  checks/grid/rules/lower.cpp checks/grid/rules/rules.cpp
  checks/ids/id_arguments.cpp checks/ids/key_check.cpp
  checks/mesh/point_tree.cpp checks/mesh/seams.cpp
  comm/comm.cpp comm/merge_sorted.cpp comm/messenger.cpp
  core/column.cpp
  counting/bin_counter.cpp counting/bins.cpp counting/bitmaps.cpp counting/blocks.cpp
  counting/counter.cpp counting/hash_route.cpp counting/homes.cpp counting/id_reader.cpp
  counting/key_collector.cpp counting/key_report.cpp counting/packing.cpp counting/partition.cpp
  counting/records.cpp counting/staging.cpp counting/workspace.cpp
  driver/collector.cpp driver/context.cpp driver/report_builder.cpp
  exec/instruction_set.cpp
  halo/components.cpp)
gridcheck_cold_sources(gridcheck_host
  bindings/c/arguments.cpp bindings/c/calls.cpp bindings/c/handles.cpp
  checks/graph/coloring_check.cpp checks/graph/description.cpp checks/graph/graph_arguments.cpp
  checks/grid/description.cpp checks/grid/user_histogram.cpp
  checks/ids/description.cpp
  checks/mesh/arguments.cpp checks/mesh/description.cpp checks/mesh/mesh_check.cpp
  checks/mesh/report.cpp
  comm/gpu.cpp
  core/report.cpp core/text.cpp
  driver/validator.cpp driver/version.cpp
  exec/node.cpp)

if(GRIDCHECK_WITH_SOLVER)
  target_sources(gridcheck_host PRIVATE
    solver/candidates.cpp solver/classic.cpp solver/explorer.cpp solver/model.cpp
    solver/search_task.cpp)
  gridcheck_cold_sources(gridcheck_host
    bindings/c/solving.cpp
    solver/search_coordinator.cpp solver/solve.cpp
    tasks/checkpoint.cpp tasks/dispatcher.cpp tasks/pending_tasks.cpp tasks/task_farm.cpp
    tasks/worker_pool.cpp)
endif()

if(GRIDCHECK_WITH_HIGHWAY)
  target_sources(gridcheck_host PRIVATE checks/grid/host/vector_kernels.cpp)
endif()

if(GRIDCHECK_WITH_CADICAL)
  target_sources(gridcheck_host PRIVATE solver/learning.cpp)
endif()

target_sources(gridcheck_kernels PRIVATE
  checks/graph/back_edges.cpp checks/graph/color_halo.cpp checks/graph/coloring_histogram.cpp
  checks/graph/edge_reader.cpp checks/graph/edges.cpp checks/graph/ghosts.cpp
  checks/graph/group_counter.cpp checks/graph/group_lister.cpp checks/graph/symmetry.cpp
  checks/graph/transposition.cpp
  checks/grid/cell_keys.cpp checks/grid/transfer.cpp
  checks/grid/device/boards.cpp checks/grid/device/compare.cpp checks/grid/device/groups.cpp
  checks/grid/device/neighbors.cpp
  checks/grid/histogram/cells.cpp checks/grid/histogram/histogram.cpp
  checks/grid/histogram/sparse.cpp
  checks/ids/id_kernels.cpp
  checks/mesh/buckets.cpp checks/mesh/elements.cpp checks/mesh/faces.cpp checks/mesh/faults.cpp
  checks/mesh/geometry.cpp checks/mesh/inversion.cpp checks/mesh/nodes.cpp
  checks/mesh/numbering.cpp checks/mesh/parts.cpp
  comm/distributor.cpp
  counting/device_bitmaps.cpp counting/exchange.cpp counting/histogram.cpp counting/key_index.cpp
  counting/selection.cpp counting/survey.cpp
  exec/arena.cpp exec/checksum.cpp exec/shares.cpp exec/space.cpp exec/start.cpp
  halo/agreement.cpp halo/directory.cpp halo/id_table.cpp)
