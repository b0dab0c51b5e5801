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
