! Gives each block of docs/fortran.md the names that it uses. A failed call is an error stop.
program manual
  use, intrinsic :: iso_fortran_env, only: int8
  use mpi_f08
  implicit none
  type(MPI_Comm) :: comm

  call MPI_Init()
  comm = MPI_COMM_WORLD
  call first()
  call grids()
  call keys()
  call mesh()
  call MPI_Finalize()

contains

  subroutine first()
    include "fortran_1.txt"
    if (report%blanks /= 34 .or. report%violation_count /= 2) error stop "the board"
  end subroutine

  subroutine grids()
    use gridcheck
    integer, parameter :: nx = 2, ny = 2, nz = 8
    type(gridcheck_rules) :: rules
    type(gridcheck_report) :: report

    include "fortran_2.txt"
    rules = gridcheck_grid([16, 16], 0, 1)
    include "fortran_3.txt"
    block
      include "fortran_4.txt"
      if (any(marks /= 1)) error stop "the patches"
      block
        integer, target :: offsets(3) = [1, 2, 3], neighbors(2) = [2, 1], colors(2) = 1
        integer(int8), target :: conflicted(2)
        include "fortran_6.txt"
        if (any(conflicted /= 1)) error stop "the colouring"
        call validator%free()
      end block
    end block
  end subroutine

  subroutine keys()
    use gridcheck
    integer, parameter :: n = 2
    integer :: ids(n) = [1, 2], nodes(4, n) = 7, origin(n) = 0, number(n) = [1, 2]
    integer :: ghosts(1) = 2, owned(n) = [1, 2]
    double precision :: x(3, n) = 0
    integer(int8) :: repeated(n)
    type(gridcheck_report) :: report

    include "fortran_5.txt"
    if (any(repeated /= 1) .or. .not. report%valid) error stop "the IDs"
  end subroutine

  subroutine mesh()
    use gridcheck
    integer, target :: tetrahedra(4, 1) = reshape([2, 1, 3, 4], [4, 1])
    integer :: node_ids(4) = [5, 6, 7, 8]
    real :: xyz(3, 4) = reshape([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], [3, 4])
    integer(int8), target :: is_wrong(1)
    type(gridcheck_report) :: report

    include "fortran_7.txt"
    if (is_wrong(1) /= 1 .or. report%kind_counts(gridcheck_inverted) /= 1) error stop "the mesh"
  end subroutine

end program
