# For -DCMAKE_PROJECT_gridcheck_INCLUDE=FILE in .ci/arm, whose tests are of the kernels for grids.
# What they do not need is left out.
function(gridcheck_leave_out target pattern)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "${pattern}")
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

function(gridcheck_shorten_build)
  foreach(target IN ITEMS gridcheck_host gridcheck_kernels)
    gridcheck_leave_out(${target} "checks/(graph|mesh)/|bindings/|solver/|tasks/")
  endforeach()
  gridcheck_leave_out(test_local "core/")
endfunction()
cmake_language(DEFER CALL gridcheck_shorten_build)
