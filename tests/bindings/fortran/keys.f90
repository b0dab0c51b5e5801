! IDs and colourings give what C++ gives, numbered from 1.
program keys
  use support
  implicit none
  integer, parameter :: n = 30
  integer :: first, last

  call start_mpi()
  first = before(me, n) + 1
  last = before(me + 1, n)
  call test_ids()
  call test_colorings()
  call test_validator()
  call MPI_Finalize()

contains

  subroutine test_ids()
    type(gridcheck_report) :: report
    integer :: ids(n), i, length
    integer, allocatable :: none(:)
    ids = [(below(n + 2), i=1, n)]
    length = reference_ids(ids, n, expected)
    call gridcheck_validate_ids(ids(first:last), report, MPI_COMM_WORLD, 0, [1, n - 2])
    call check_report(report, length, [1], "IDs", before([(i, i=0, ranks - 1)], n))
    call gridcheck_validate_ids(int(ids, int8), report, ignoring=0_int64, exactly=[1, n - 2])
    call check_report(report, length, [1], "local IDs", [0])

    do i = -2, 4, 3
      call gridcheck_validate_ids(ids(5:i), report)
      call check(report%valid, "an empty section")
      allocate (none(5:i))
      call gridcheck_validate_ids(none, report)
      call check(report%valid, "an empty array")
      deallocate (none)
    end do
  end subroutine

  subroutine test_validator()
    type(gridcheck_validator) :: validator
    type(gridcheck_report) :: report
    integer, target :: offsets(4), neighbors(1), colors(3)
    integer(int8), target :: mask(3)
    integer :: stat
    offsets = [1, 2, 2, 2]
    neighbors = modulo(3*me + 4, 3*ranks) + 1  ! The second vertex of the next rank.
    colors = [1, 2, 3]
    call validator%validate(report, stat=stat)
    call check(stat /= 0, "a validator that has not been made")
    call gridcheck_coloring_validator(offsets, neighbors, colors, validator, MPI_COMM_WORLD, &
                                      mask=mask)
    call validator%validate(report)
    call check(report%valid .and. all(mask == 0), "a proper colouring")
    colors(1) = 2
    call validator%validate(report)
    call check(report%violation_count == ranks .and. all(mask == [1, 1, 0]), "new colours")
    call check(report%violations(1)%group == 1, "the lowest vertex")
    if (me == 0) call validator%validate(report, [1.0, 2.0, 3.0], stat)
    if (me /= 0) call validator%validate(report, [1, 2, 3], stat)
    call check(stat /= 0, "one rank's mistake")
    call validator%validate(report, [4_int8, 5_int8, 4_int8])
    call check(report%valid, "other colours")
    call validator%free()
    call gridcheck_validate_coloring(offsets, neighbors, colors, report, MPI_COMM_WORLD, mask=mask)
    call check(all(mask == [1, 1, 0]), "the mask of one call")
  end subroutine

  subroutine test_colorings()
    type(gridcheck_report) :: report
    integer :: neighbors(2*n), colors(n), offsets(n + 1), i, which, length
    neighbors = [(below(n) + 1, i=1, 2*n)]
    colors = [(below(5), i=1, n)]
    offsets = [(2*i + 1, i=0, n)]
    do which = 1, 3
      length = reference_coloring(neighbors - 1, colors, n, which, expected)
      call gridcheck_validate_coloring(offsets(:last - first + 2), neighbors(2*first - 1:2*last), &
                                       colors(first:last), report, MPI_COMM_WORLD, uncolored=0, &
                                       distance=min(which, 2), partial=which == 3)
      call check_report(report, length, [1], "colouring")
      call gridcheck_validate_coloring(offsets, neighbors(2*n:1:-1), int(colors(n:1:-1), int8), &
                                       report, ids=[(i, i=n, 1, -1)], uncolored=0, &
                                       distance=min(which, 2), partial=which == 3)
      call check_report(report, length, [1], "colouring with IDs")
    end do
    call gridcheck_validate_coloring(offsets, neighbors, colors(n:1:-1), report, uncolored=0, &
                                     partial=.true., column_ids=[(i, i=n, 1, -1)])
    call check_report(report, length, [1], "colouring with the columns' IDs")
  end subroutine
end program
