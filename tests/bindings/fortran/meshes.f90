! A strip of squares, one per rank.
program meshes_test
  use support
  implicit none

  integer(int16), target :: triangles(3, 2), lines(2, 4)
  integer, target :: corners(4) = [1, 3, 4, 2], offsets(2) = [1, 5], names(2)
  integer :: node_ids(5), stat
  double precision, target :: xy(2, 5)
  integer(int8), target :: is_wrong(2), is_unused(5)
  type(gridcheck_elements) :: none(0)
  type(gridcheck_report) :: report
  type(gridcheck_validator) :: validator
  character(200) :: message

  call start_mpi()
  triangles = int(reshape([1, 3, 2, 2, 3, 4], [3, 2]), int16)
  lines = int(reshape([1, 3, 2, 4, 1, 2, 3, 4], [2, 4]), int16)
  node_ids = [2*me + 1, 2*me + 2, 2*me + 3, 2*me + 4, 99]
  xy = reshape([me, 0, me, 1, me + 1, 0, me + 1, 1, -5, -5], [2, 5])
  names = [10*me + 1, 10*me + 2]

  call gridcheck_validate_mesh([gridcheck_elements(gridcheck_polygon, corners, offsets)], report, &
                               MPI_COMM_WORLD, node_ids=node_ids, coordinates=xy, mask=is_unused, &
                               boundary=[gridcheck_elements(gridcheck_line, lines)])
  call check(report%violation_count == 1 .and. all(is_unused == [0, 0, 0, 0, 1]), "an unused node")
  call check(report%violations(1)%kind == gridcheck_unused_node, "its kind")
  call check(all(report%violations(1)%key == 99 .and. report%violations(1)%count == ranks), "its key")
  call check(all(report%violations(1)%cells == 5), "its rows")
  call check(report%statistic("free_faces") == 2*ranks + 2, "the free edges")

  call gridcheck_validate_mesh([gridcheck_elements(gridcheck_triangle, triangles)], report, &
                               boundary=none)
  call check(report%kind_counts(gridcheck_missing_boundary) == 4, "an empty boundary")

  call gridcheck_mesh_validator([gridcheck_elements(gridcheck_triangle, triangles, ids=names, &
                                                    mask=is_wrong)], validator, MPI_COMM_WORLD, &
                                node_ids=node_ids, coordinates=xy, allowing=[gridcheck_unused_node])
  call validator%validate(report)
  call check(report%valid .and. report%statistic("unused_node") == 1, "an allowed kind")
  if (me == ranks - 1) xy(2, 4) = -2
  call validator%validate(report)
  call check(report%kind_counts(gridcheck_inverted) == 1, "a node that has moved")
  call check(all(is_wrong == [0, merge(1, 0, me == ranks - 1)]), "the mask")
  call check(index(report%text, "slot 2)") > 0, "the text is numbered from 1")
  call validator%free()

  call gridcheck_validate_mesh([gridcheck_elements(gridcheck_triangle, xy)], report, &
                               MPI_COMM_WORLD, stat=stat, errmsg=message)
  call check(stat /= 0 .and. index(message, "in a block, nodes must be integers") > 0, message)
  call MPI_Finalize()
end program
