! A bad argument on one rank fails on all, with its cause. This one uses the module mpi.
program wrong_calls
  use, intrinsic :: iso_fortran_env, only: int8
  use mpi
  use gridcheck
  use support, only: check, start_mpi, me, ranks
  implicit none
  integer :: a(6, 6) = 0, stat
  character(200) :: errmsg

  call test_without_mpi()
  call start_mpi()
  call test_arrays(me == ranks - 1)
  call test_rules(me == ranks - 1)
  call MPI_Finalize(stat)

contains

  subroutine refused(cause)
    character(*), intent(in) :: cause
    call check(stat /= 0 .and. index(errmsg, cause) > 0, cause//", not: "//trim(errmsg))
    errmsg = ""
  end subroutine

  subroutine test_without_mpi()
    type(gridcheck_report) :: report
    type(gridcheck_solution) :: solution
    integer(int8) :: mask(5)
    if (command_argument_count() == 1) call gridcheck_validate(gridcheck_latin(6), real(a), report)
    errmsg = "untouched"
    call gridcheck_validate(gridcheck_latin(6), a, report, stat=stat, errmsg=errmsg)
    call check(stat == 0 .and. errmsg == "untouched" .and. report%blanks == 36, "success")
    if (command_argument_count() == 2) print *, report%statistic("ids")
    call gridcheck_validate(gridcheck_latin(6), a, report, MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
    call refused("MPI is not running")
    call check(.not. report%valid .and. size(report%violations) == 0, "the report of a failure")
    call gridcheck_validate(gridcheck_latin(6), a, report, 1.0, stat=stat, errmsg=errmsg)
    call refused("comm must be a communicator")
    call gridcheck_validate(gridcheck_latin(6), a == 0, report, stat=stat, errmsg=errmsg)
    call refused("cells must be integers")
    call gridcheck_validate(gridcheck_latin(6), a, report, start=[1], stat=stat, errmsg=errmsg)
    call refused("start must have the shape (2)")
    call gridcheck_validate_ids(a(:, 1), report, exactly=[1], stat=stat, errmsg=errmsg)
    call refused("exactly must have the shape (2)")
    call gridcheck_solve(gridcheck_latin(6), a, solution, options=gridcheck_solve_options(0), &
                         stat=stat, errmsg=errmsg)
    call refused("limit must be at least 1")
    call gridcheck_validate_ids(a(:, 1), report, mask=mask, stat=stat, errmsg=errmsg)
    call refused("the mask has size 5")
    call gridcheck_validate_graph([1, 1], a(1:0, 1), report, mask=mask(1:0), stat=stat, errmsg=errmsg)
    call refused("the mask has size 0")
    call pass_assumed_size(a)
    call refused("assumed-size")
  end subroutine

  subroutine pass_assumed_size(ids)
    integer, intent(in) :: ids(*)
    type(gridcheck_report) :: report
    call gridcheck_validate_ids(ids, report, stat=stat, errmsg=errmsg)
  end subroutine

  subroutine test_arrays(wrong)
    logical, intent(in) :: wrong
    type(gridcheck_rules) :: rules
    type(gridcheck_report) :: report
    type(gridcheck_solution), allocatable :: solutions(:)
    integer(int8), allocatable :: statuses(:)
    integer :: batch(6, 6, 2)
    rules = gridcheck_sudoku(2, 3)
    batch = 0

    if (wrong) then
      call gridcheck_validate(rules, real(a), report, MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
    else
      call gridcheck_validate(rules, a, report, MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
    end if
    call refused("cells must be integers")
    call gridcheck_validate(rules, a(:, :merge(5, 6, wrong)), report, MPI_COMM_WORLD, &
                            stat=stat, errmsg=errmsg)
    call refused("the cells have size")
    call gridcheck_validate(rules, a, report, MPI_COMM_NULL, stat=stat, errmsg=errmsg)
    call refused("MPI_COMM_NULL")
    call gridcheck_validate_batch(rules, a, statuses, MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
    call refused("cells must be an array of rank 3")
    call gridcheck_validate_batch(rules, batch(:, :merge(5, 6, wrong), :), statuses, &
                                  MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
    call refused("the shape of the grid")
    call gridcheck_solve_batch(rules, batch(:merge(3, 6, wrong), :, :), solutions, MPI_COMM_WORLD, &
                               stat=stat, errmsg=errmsg)
    call refused("cells")
    call gridcheck_validate_coloring([1, 2] - merge(1, 0, wrong), [1], [1], report, &
                                     MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
    call refused("offsets must ascend from 1")
    call gridcheck_validate_coloring([1, 2], [merge(0, 1, wrong)], [1], report, MPI_COMM_WORLD, &
                                     stat=stat, errmsg=errmsg)
    call refused("0")
  end subroutine

  subroutine test_rules(wrong)
    logical, intent(in) :: wrong
    character(*), parameter :: causes(*) = [character(36) :: &
      "no family of the type 'knights'", "boxes need shape", "only lines take axis", &
      "axis must be from 1", "divide", "labels must have the shape (6, 6)", "outside the grid", &
      "sums is empty", "side must be integers", "1 to 4 extents", "have not been set"]
    type(gridcheck_rules) :: rules, unset
    type(gridcheck_report) :: report
    integer :: i
    do i = 1, size(causes)
      rules = gridcheck_latin(6)
      select case (merge(i, 0, wrong))
      case (1); call rules%add("knights")
      case (2); call rules%add("boxes")
      case (3); call rules%add("rows", axis=1)
      case (4); call rules%add("lines", axis=0)
      case (5); call rules%add("boxes", shape=[4, 3])
      case (6); call rules%add("regions", labels=reshape(a, [4, 9]))
      case (7); call rules%add("groups", offsets=[1, 2], members=reshape([1, 7], [2, 1]))
      case (8); call rules%add("rows", sums=a(1:0, 1))
      case (9); rules = gridcheck_latin(6.0)
      case (10); rules = gridcheck_grid([1, 1, 1, 1, 1], 1, 2)
      case (11); rules = unset
      end select
      call gridcheck_validate(rules, a, report, MPI_COMM_WORLD, stat=stat, errmsg=errmsg)
      call refused(trim(causes(i)))
    end do
  end subroutine
end program
