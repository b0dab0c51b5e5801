target_sources(gridcheck_host PRIVATE
  version.cpp
  bindings/c/arguments.cpp bindings/c/calls.cpp bindings/c/handles.cpp
  comm/comm.cpp comm/gpu.cpp comm/merge_sorted.cpp comm/messenger.cpp
  core/board_rules.cpp core/box_tree.cpp core/cover.cpp
  core/column.cpp core/family.cpp core/local_block.cpp core/lower.cpp core/report.cpp
  core/rules.cpp core/text.cpp
  counting/bin_counter.cpp counting/bins.cpp counting/bitmaps.cpp counting/blocks.cpp
  counting/counter.cpp counting/homes.cpp counting/packing.cpp counting/partition.cpp
  counting/staging.cpp
  counting/workspace.cpp
  driver/context.cpp driver/report_builder.cpp driver/validator.cpp driver/violation_collector.cpp
  exec/instruction_set.cpp exec/node.cpp
  graph/coloring_check.cpp graph/graph_arguments.cpp graph/graph_check.cpp
  grid/batch_check.cpp grid/decoder.cpp grid/fingerprints.cpp grid/ghost_cells.cpp grid/givens.cpp
  grid/grid_check.cpp grid/large_groups.cpp grid/local.cpp grid/locate.cpp grid/setup.cpp grid/shared_lists.cpp
  grid/small_board.cpp grid/streamer.cpp grid/tiles.cpp grid/user_histogram.cpp grid/validate.cpp
  grid/workspace.cpp
  grid/device/neighbor_screen.cpp grid/histogram/group_histogram.cpp
  grid/host/boards.cpp grid/host/boxes.cpp grid/host/cells.cpp grid/host/fingerprint.cpp
  grid/host/lists.cpp grid/host/portable_kernels.cpp grid/host/private_histogram.cpp
  grid/host/reader.cpp grid/host/stencils.cpp grid/host/table_counter.cpp grid/host/worker.cpp
  grid/plan/decomposition.cpp grid/plan/ghosts.cpp grid/plan/ownership.cpp grid/plan/plan.cpp
  keys/id_arguments.cpp keys/key_check.cpp keys/key_collector.cpp keys/key_report.cpp
  solve/candidates.cpp solve/classic.cpp solve/explorer.cpp solve/model.cpp
  solve/search_coordinator.cpp solve/search_task.cpp solve/solve.cpp
  tasks/checkpoint.cpp tasks/dispatcher.cpp tasks/pending_tasks.cpp
  tasks/task_farm.cpp tasks/worker_pool.cpp)

if(GRIDCHECK_WITH_HIGHWAY)
  target_sources(gridcheck_host PRIVATE grid/host/vector_kernels.cpp)
endif()

if(GRIDCHECK_WITH_CADICAL)
  target_sources(gridcheck_host PRIVATE solve/learning.cpp)
endif()

target_sources(gridcheck_kernels PRIVATE
  comm/distributor.cpp
  counting/agreement.cpp counting/device_bitmaps.cpp counting/exchange.cpp counting/histogram.cpp
  counting/key_index.cpp counting/selection.cpp counting/survey.cpp
  graph/back_edges.cpp graph/coloring_histogram.cpp graph/directory.cpp graph/edge_reader.cpp
  graph/edges.cpp graph/ghosts.cpp graph/group_counter.cpp graph/halo.cpp graph/id_table.cpp
  grid/cell_keys.cpp grid/transfer.cpp
  exec/arena.cpp exec/checksum.cpp exec/shares.cpp exec/space.cpp exec/start.cpp
  grid/histogram/cells.cpp grid/histogram/histogram.cpp grid/histogram/sparse.cpp
  grid/device/boards.cpp grid/device/compare.cpp grid/device/groups.cpp
  grid/device/neighbors.cpp
  keys/id_kernels.cpp)
