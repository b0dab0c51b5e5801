target_sources(gridcheck_host PRIVATE
  comm/comm.cpp
  comm/merge_sorted.cpp
  plan/merge.cpp
  plan/ownership.cpp
  plan/plan.cpp
  rules/family.cpp
  rules/held.cpp
  rules/lower.cpp
  rules/report.cpp
  rules/rules.cpp
  runtime/node.cpp
  screens/host/boards.cpp
  screens/host/cells.cpp
  screens/host/fingerprint.cpp
  screens/host/groups.cpp
  screens/host/kernels.cpp
  screens/host/portable_kernels.cpp
  validate/batch.cpp
  validate/call.cpp
  validate/fingerprints.cpp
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
  histogram/histogram.cpp
  histogram/sparse.cpp
  runtime/scratch.cpp
  runtime/space.cpp
  runtime/start.cpp)
