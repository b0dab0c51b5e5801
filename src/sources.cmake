target_sources(gridcheck_host PRIVATE
  comm/comm.cpp
  comm/merge_sorted.cpp
  plan/keys.cpp
  plan/merge.cpp
  plan/ownership.cpp
  plan/plan.cpp
  rules/column.cpp
  rules/family.cpp
  rules/held.cpp
  rules/id_list.cpp
  rules/lower.cpp
  rules/report.cpp
  rules/rules.cpp
  runtime/node.cpp
  screens/host/boards.cpp
  screens/host/cells.cpp
  screens/host/fingerprint.cpp
  screens/host/groups.cpp
  screens/host/ids.cpp
  screens/host/kernels.cpp
  screens/host/portable_kernels.cpp
  validate/batch.cpp
  validate/call.cpp
  validate/coloring.cpp
  validate/fingerprints.cpp
  validate/ghosts.cpp
  validate/id_screens.cpp
  validate/ids.cpp
  validate/key_call.cpp
  validate/ledger.cpp
  validate/listing.cpp
  validate/local.cpp
  validate/merger.cpp
  validate/road.cpp
  validate/suspects.cpp
  validate/user_histogram.cpp
  validate/validate.cpp
  validate/version.cpp
  validate/workshop.cpp)

if(GRIDCHECK_WITH_HIGHWAY)
  target_sources(gridcheck_host PRIVATE screens/host/vector_kernels.cpp)
endif()

target_sources(gridcheck_kernels PRIVATE
  histogram/cells.cpp
  histogram/graph.cpp
  histogram/histogram.cpp
  histogram/ids.cpp
  histogram/key_table.cpp
  histogram/post.cpp
  histogram/sparse.cpp
  runtime/scratch.cpp
  runtime/space.cpp
  runtime/start.cpp
  screens/graph.cpp)
