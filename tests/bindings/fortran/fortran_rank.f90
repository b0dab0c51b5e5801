! Rank 1 beside ../cpp_rank.cpp.
program fortran_rank
  use, intrinsic :: iso_fortran_env, only: int8
  use gridcheck
  use mpi_f08
  implicit none
  integer :: cells(2, 2, 1) = reshape([1, 0, 0, 0], [2, 2, 1]), stat
  integer(int8), allocatable :: statuses(:)
  type(gridcheck_report) :: report
  type(gridcheck_tally) :: tally
  type(gridcheck_solution) :: solution
  type(gridcheck_solution), allocatable :: solutions(:)

  call MPI_Init()
  call gridcheck_validate(gridcheck_latin(2), cells(:, :, 1), report, MPI_COMM_WORLD)
  if (report%text /= "partial: 3 blanks in 2x2 cells, checked by row and column") &
    error stop report%text
  call gridcheck_validate_ids([1], report, MPI_COMM_WORLD)
  if (index(report%text, "twice: rank 0 slot 1 and rank 1 slot 1") == 0) error stop report%text
  call gridcheck_validate_coloring([1, 2], [1], [1], report, MPI_COMM_WORLD)
  if (index(report%text, "twice: vertex 1 and vertex 2") == 0) error stop report%text
  call gridcheck_validate_ids([1.0], report, MPI_COMM_WORLD, stat=stat)
  if (stat == 0) error stop "a mistake"
  call gridcheck_solve(gridcheck_latin(2), cells(:, :, 1), solution, MPI_COMM_WORLD)
  call gridcheck_solve_batch(gridcheck_latin(2), cells, solutions, MPI_COMM_WORLD)
  if (solution%count /= 1 .or. size(solutions) /= 1) error stop "solving"
  call gridcheck_validate_batch(gridcheck_latin(2), cells, statuses, MPI_COMM_WORLD, tally=tally)
  if (tally%partial /= 2) error stop "a batch"
  call MPI_Finalize()
end program
