! What the Fortran tests share: seeded numbers, checks, and the answers of reference.cpp.
module support
  use, intrinsic :: iso_c_binding, only: c_int, c_int64_t
  use, intrinsic :: iso_fortran_env, only: int8, int16, int64
  use mpi_f08
  use gridcheck
  implicit none

  integer :: me = 0, ranks = 1
  integer(int64) :: expected(4000)  ! Room for 100 violations.
  integer(int64), private :: state = 2024

  interface
    integer(c_int) function reference_board(which, cells, givens, out) bind(c)
      import
      integer(c_int), value :: which
      integer(c_int), intent(in) :: cells(*), givens(*)
      integer(c_int64_t), intent(out) :: out(*)
    end function

    integer(c_int) function reference_cube(cells, out) bind(c)
      import
      integer(c_int), intent(in) :: cells(*)
      integer(c_int64_t), intent(out) :: out(*)
    end function

    integer(c_int) function reference_count(which, cells, limit) bind(c)
      import
      integer(c_int), value :: which, limit
      integer(c_int), intent(in) :: cells(*)
    end function

    integer(c_int) function reference_ids(ids, count, out) bind(c)
      import
      integer(c_int), intent(in) :: ids(*)
      integer(c_int), value :: count
      integer(c_int64_t), intent(out) :: out(*)
    end function

    integer(c_int) function reference_coloring(neighbors, colors, count, distance, out) bind(c)
      import
      integer(c_int), intent(in) :: neighbors(*), colors(*)
      integer(c_int), value :: count, distance
      integer(c_int64_t), intent(out) :: out(*)
    end function
  end interface

contains

  subroutine start_mpi()
    integer :: provided
    call MPI_Init_thread(MPI_THREAD_FUNNELED, provided)
    call MPI_Comm_rank(MPI_COMM_WORLD, me)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  end subroutine

  ! From 0 to n - 1, and the same on every rank.
  integer function below(n)
    integer, intent(in) :: n
    state = mod(state*48271, 2147483647_int64)
    below = int(mod(state, int(n, int64)))
  end function

  ! How many of n items the ranks below `rank` hold. Of three ranks, the middle one has none.
  elemental integer function before(rank, n)
    integer, intent(in) :: rank, n
    before = rank*n/ranks
    if (ranks == 3 .and. rank == 2) before = n/3
  end function

  subroutine check(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    if (.not. condition) error stop "failed: "//what
  end subroutine

  ! Compares with expected(:length). A position counts `strides` cells a step. IDs need
  ! `before_rank`, how many the lower ranks hold.
  subroutine check_report(report, length, strides, what, before_rank)
    type(gridcheck_report), intent(in) :: report
    integer, intent(in) :: length, strides(:)
    character(*), intent(in) :: what
    integer, intent(in), optional :: before_rank(0:)
    integer(int64), allocatable :: got(:), cells(:)
    integer :: i, k
    allocate (got, source=[int(report%status, int64), report%blanks, report%violation_count])
    do i = 1, size(report%violations)
      associate (v => report%violations(i))
        cells = [(sum((v%cells(:, k) - 1)*strides), k=1, size(v%cells, 2))]
        if (present(before_rank)) cells = cells + before_rank(v%ranks)
        got = [got, int([v%kind, v%family - 1], int64), v%group - 1, v%value, v%count, cells]
      end associate
    end do
    call check(report%valid .eqv. report%violation_count == 0, what//": valid")
    call check(size(got) == length, what//": length")
    call check(all(got == expected(:length)), what)
  end subroutine
end module
