! Boards, batches and solving give what C++ gives, for every kind and layout.
program boards
  use support
  implicit none
  integer :: number

  call start_mpi()
  do number = 1, 4
    call test_boards(number)
    call test_batch(number)
  end do
  call test_cube()
  call test_options()
  call test_solving()
  call MPI_Finalize()

contains

  ! As in reference.cpp.
  function rules_of(which) result(rules)
    integer, intent(in) :: which
    type(gridcheck_rules) :: rules
    integer :: i, j
    select case (which)
    case (1)
      rules = gridcheck_sudoku(2, 3)
    case (2)
      rules = gridcheck_sudoku(3_int8, 2_int64)
      call rules%add("diagonals")
    case (3)
      rules = gridcheck_latin(6)
      call rules%add("boxes", shape=[1, 2], at_most=huge(0_int64))
    case default
      rules = gridcheck_grid([6, 6], 1, 6, blank=0)
      call rules%add("columns", at_least=1)
      call rules%add("rows", at_most=2)
      call rules%add("regions", labels=reshape([((i + 2*j - 2, i=0, 5), j=0, 5)], [6, 6]))
      call rules%add("groups", offsets=[1, 3, 6], sums=[5, 9], name="cage", &
                     members=reshape([1, 2, 1, 3, 2, 1, 3, 2, 6, 6], [2, 5]))
    end select
  end function

  ! A Sudoku with boxes of 2 rows and 3 columns, with so many cells overwritten by 0 to top.
  function board(changes, top) result(a)
    integer, intent(in) :: changes, top
    integer :: a(6, 6), i, j, k
    k = below(6)
    a = reshape([((mod(3*i + shiftr(i, 1) + j + k, 6) + 1, i=0, 5), j=0, 5)], [6, 6])
    do k = 1, changes
      i = below(6) + 1
      j = below(6) + 1
      a(i, j) = below(top + 1)
    end do
  end function

  subroutine test_boards(which)
    integer, intent(in) :: which
    type :: cell
      integer :: value
      real :: weight
    end type
    type(gridcheck_rules) :: rules
    type(gridcheck_report) :: report
    type(cell) :: mesh(6, 6)
    integer :: a(6, 6), givens(6, 6), wide(0:13, 2, 0:7), round, n, first, last

    rules = rules_of(which)
    first = before(me, 6) + 1
    last = before(me + 1, 6)
    do round = 0, 2
      a = board(2*round, 7)
      givens = merge(a, 0, board(30, 0) /= 0 .and. a <= 6)
      if (round == 2) givens(2, 5) = 3
      n = reference_board(which, transpose(a), transpose(givens), expected)

      call gridcheck_validate(rules, a, report, givens=givens)
      call check_report(report, n, [6, 1], "local")
      call gridcheck_validate(rules, int(a, int8), report, givens=int(givens, int64))
      call check_report(report, n, [6, 1], "int8")
      call gridcheck_validate(rules, int(a, int16), report, MPI_COMM_SELF, givens=givens, &
                              options=gridcheck_options(histogram_only=.true.))
      call check_report(report, n, [6, 1], "int16")
      mesh%value = a
      call gridcheck_validate(rules, mesh%value, report, givens=givens)
      call check_report(report, n, [6, 1], "components")
      wide = -1
      wide(12:2:-2, 2, 6:1:-1) = a
      call gridcheck_validate(rules, wide(12:2:-2, 2, 6:1:-1), report, givens=givens)
      call check_report(report, n, [6, 1], "negative strides")
      if (round /= 2) cycle

      call gridcheck_validate(rules, int(a, int64), report, MPI_COMM_WORLD, givens=givens)
      call check_report(report, n, [6, 1], "whole")
      call gridcheck_validate(rules, a(first:last, :), report, MPI_COMM_WORLD, [first, 1], &
                              givens(first:last, :))
      call check_report(report, n, [6, 1], "blocks of rows")
    end do
    if (which == 4) call check(report%violations(size(report%violations))%family_name /= "", "name")
  end subroutine

  subroutine test_batch(which)
    integer, intent(in) :: which
    integer, parameter :: n = 70
    integer :: a(6, 6, n), givens(6, 6, n), b, first, last
    integer(int64) :: wanted(3, n)
    integer(int8), allocatable :: statuses(:)
    integer(int64), allocatable :: violations(:), blanks(:)
    type(gridcheck_tally) :: tally

    do b = 1, n
      a(:, :, b) = board(mod(b, 3), 7*mod(b, 2))
      givens(:, :, b) = merge(a(:, :, b), 0, board(30, 0) /= 0 .and. a(:, :, b) <= 6)
      if (mod(b, 7) == 0) givens(1, 2, b) = 4
      first = reference_board(which, transpose(a(:, :, b)), transpose(givens(:, :, b)), expected)
      wanted(:, b) = expected(:3)
    end do
    first = before(me, n) + 1
    last = before(me + 1, n)
    call gridcheck_validate_batch(rules_of(which), int(a(:, :, first:last), int8), statuses, &
                                  MPI_COMM_WORLD, givens(:, :, first:last), tally, violations, &
                                  blanks)
    call check(size(statuses) == last - first + 1, "batch size")
    call check(all(statuses == wanted(1, first:last)), "statuses")
    call check(all(blanks == wanted(2, first:last)), "blank counts")
    call check(all(violations == wanted(3, first:last)), "violation counts")
    call check(tally%invalid == count(wanted(1, :) == gridcheck_invalid) .and. &
               tally%partial == count(wanted(1, :) == gridcheck_partial) .and. &
               tally%complete == count(wanted(1, :) == gridcheck_complete), "tally")
    call gridcheck_validate_batch(rules_of(which), a(:, :, n:1:-1), statuses, &
                                  givens=givens(:, :, n:1:-1))
    call check(all(statuses == wanted(1, n:1:-1)), "a reversed batch")
  end subroutine

  subroutine test_cube()
    type(gridcheck_rules) :: rules, copy
    type(gridcheck_report) :: report
    integer :: flat(24), a(2, 3, 4), i, first, last
    integer(int8), allocatable :: statuses(:)
    integer(int64), allocatable :: counts(:)
    rules = gridcheck_grid([2, 3, 4], -1, 3)
    call rules%add("lines", axis=3)
    call rules%add("boxes", shape=[2, 1, 2], name="brick")
    copy = rules
    call rules%add("lines", axis=1)
    flat = [(below(5) - 1, i=1, 24)]
    a = reshape(flat, shape(a), order=[3, 2, 1])
    first = before(me, 4) + 1
    last = before(me + 1, 4)
    ! MPI_VAL is the communicator of the module mpi.
    call gridcheck_validate(copy, a(:, :, first:last), report, MPI_COMM_WORLD%MPI_VAL, &
                            [1, 1, first])
    call check_report(report, reference_cube(flat, expected), [12, 4, 1], "cube")
    call check(report%violations(size(report%violations))%family_name == "brick", "family name")

    ! A batch is read with mirrored rules until boxes have sums.
    do i = 1, 4
      if (i == 2) call rules%add("regions", labels=a(:, 3:1:-1, :))
      if (i == 3) call rules%add("groups", offsets=[1, 3], sums=[a(1, 2, 4) + a(2, 1, 3)], &
                                 members=reshape([1, 2, 4, 2, 1, 3], [3, 2]))
      if (i == 4) call rules%add("boxes", shape=[1, 1, 1], sums=flat)
      call gridcheck_validate(rules, a, report)
      call gridcheck_validate_batch(rules, spread(a, 4, 2), statuses, violation_counts=counts)
      call check(all(counts == report%violation_count), "a batch of cubes")
    end do
  end subroutine

  subroutine test_options()
    type(gridcheck_report) :: report
    integer :: a(6, 6)
    a = 1
    call gridcheck_validate(rules_of(1), a, report, options=gridcheck_options(max_violations=0))
    call check(report%violation_count == 18 .and. size(report%violations) == 0, "no violations")
    call gridcheck_validate(rules_of(1), a, report, options=gridcheck_options(2, 0))
    call check(size(report%violations) == 2 .and. size(report%violations(2)%cells) == 0, "no cells")
  end subroutine

  subroutine test_solving()
    type(gridcheck_solve_options), parameter :: counting = gridcheck_solve_options(limit=50)
    type(gridcheck_solution) :: solution
    type(gridcheck_solution), allocatable :: solutions(:)
    integer :: a(6, 6, 4), b, first, last
    do b = 1, 4
      a(:, :, b) = board(12*b, 0)
    end do
    a(1, :2, 1) = 1
    call gridcheck_solve_batch(rules_of(1), a, solutions, MPI_COMM_WORLD, counting)
    call check(size(solutions) == 4, "one solution a board")
    call check(solutions(1)%answer == gridcheck_invalid_givens, "invalid givens")
    call check(size(solutions(1)%cells) == 0, "no cells without a solution")
    do b = 2, 4
      call check_solution(solutions(b), a(:, :, b), 50)
    end do
    first = before(me, 6) + 1
    last = before(me + 1, 6)
    call gridcheck_solve(rules_of(1), a(:, first:last, 3), solution, MPI_COMM_WORLD, [1, first])
    call check_solution(solution, a(:, :, 3), 1)
    call gridcheck_solve(rules_of(1), a(:, :, 4), solution, options=counting)
    call check_solution(solution, a(:, :, 4), 50)
  end subroutine

  subroutine check_solution(solution, puzzle, limit)
    type(gridcheck_solution), intent(in) :: solution
    integer, intent(in) :: puzzle(6, 6), limit
    type(gridcheck_report) :: report
    call check(solution%answer == gridcheck_solved, "solved")
    call check(solution%count == reference_count(1, transpose(puzzle), limit), "count")
    call gridcheck_validate(rules_of(1), reshape(solution%cells, [6, 6]), report, givens=puzzle)
    call check(report%status == gridcheck_complete, "the solution answers the puzzle")
  end subroutine
end program
