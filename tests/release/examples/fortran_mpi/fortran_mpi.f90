! Checks a Latin square of which each rank holds some columns, inside a layer of ghost cells.
program fortran_mpi
  use, intrinsic :: iso_fortran_env, only: int16
  use mpi_f08
  use gridcheck
  implicit none

  integer, parameter :: n = 100
  integer :: provided, rank, ranks, first, last

  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  first = rank*n/ranks + 1
  last = (rank + 1)*n/ranks

  block
    integer(int16), allocatable :: a(:, :)
    integer :: i, j
    allocate (a(0:n + 1, first - 1:last + 1), source=-1_int16)
    do j = first, last
      a(1:n, j) = [(int(mod(i + j, n) + 1, int16), i=1, n)]
    end do
    call check(a(1:n, first:last))
    if (first <= 70 .and. 70 <= last) a(5, 70) = 10
    call check(a(1:n, first:last))
  end block

  call MPI_Finalize()

contains

  subroutine check(cells)
    integer(int16), intent(in) :: cells(:, :)
    type(gridcheck_report) :: report
    integer :: i
    ! Every rank gets the same report.
    call gridcheck_validate(gridcheck_latin(n), cells, report, MPI_COMM_WORLD, start=[1, first])
    if (rank /= 0) return
    print "(i0, a)", report%violation_count, " violations"
    do i = 1, size(report%violations)
      associate (v => report%violations(i))
        print "(i0, 3a, i0, a, *(' (', i0, ',', i0, ')', :))", v%value, " is repeated in ", &
          v%family_name, " ", v%group, ":", v%cells
      end associate
    end do
  end subroutine
end program
