! gridcheck for Fortran 2018: all of its public names.
!
! a(i, j) is row i, column j. An argument of assumed type takes integers of 8 to 64 bits; `comm`
! takes a communicator of mpi or mpi_f08. With it a call is collective, and fails on all ranks
! alike; without it a call needs no MPI. A failure sets `stat` and `errmsg` or, without `stat`,
! stops the program. A wrong board is a result, not a failure.
module gridcheck
  use gridcheck_rule_data, only: gridcheck_rules, gridcheck_sudoku, gridcheck_latin, gridcheck_grid
  use gridcheck_reports, only: gridcheck_options, gridcheck_report, gridcheck_violation, &
                               gridcheck_invalid, gridcheck_partial, gridcheck_complete, &
                               gridcheck_out_of_range, gridcheck_changed_given, &
                               gridcheck_too_many, gridcheck_too_few, gridcheck_wrong_sum, &
                               gridcheck_mismatch, gridcheck_statistic
  use gridcheck_reports, only: gridcheck_unknown_node, gridcheck_degenerate, gridcheck_duplicate, &
                               gridcheck_non_manifold, gridcheck_misoriented, &
                               gridcheck_disconnected, gridcheck_unused_node, gridcheck_inverted, &
                               gridcheck_coincident, gridcheck_nonconforming, &
                               gridcheck_missing_boundary, gridcheck_stray_boundary
  use gridcheck_meshes, only: gridcheck_validate_mesh, gridcheck_mesh_validator, &
                              gridcheck_elements, gridcheck_line, gridcheck_triangle, &
                              gridcheck_quadrilateral, gridcheck_polygon, gridcheck_tetrahedron, &
                              gridcheck_pyramid, gridcheck_wedge, gridcheck_hexahedron, &
                              gridcheck_polyhedron
  use gridcheck_boards, only: gridcheck_validate, gridcheck_validate_batch, gridcheck_tally, &
                              gridcheck_board_validator, gridcheck_patch
  use gridcheck_keys, only: gridcheck_validate_ids, gridcheck_ids_validator, gridcheck_zip
  use gridcheck_graphs, only: gridcheck_validate_graph, gridcheck_graph_validator
  use gridcheck_colorings, only: gridcheck_validate_coloring, gridcheck_coloring_validator
  use gridcheck_validators, only: gridcheck_validator
  use gridcheck_solving, only: gridcheck_solve, gridcheck_solve_batch, gridcheck_solution, &
                               gridcheck_solve_options, gridcheck_invalid_givens, &
                               gridcheck_no_solution, gridcheck_solved, gridcheck_unknown, &
                               gridcheck_dynamic, gridcheck_static, gridcheck_shuffle
  implicit none
end module
