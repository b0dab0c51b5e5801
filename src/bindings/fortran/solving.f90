! Solves boards and batches, and counts their solutions.
module gridcheck_solving
  use gridcheck_boards
  implicit none

  integer, parameter :: gridcheck_invalid_givens = 0, gridcheck_no_solution = 1, &
                        gridcheck_solved = 2, gridcheck_unknown = 3
  integer, parameter :: gridcheck_dynamic = 0, gridcheck_static = 1, gridcheck_shuffle = 2

  type :: gridcheck_solve_options
    integer(long) :: limit = 1  ! Counts so many solutions at most.
    real(c_double) :: time_limit = 0  ! In seconds; 0 for none.
    integer :: schedule = gridcheck_dynamic
    integer(long) :: seed = 0, frontier = 0
  end type

  type :: gridcheck_solution
    integer :: answer = gridcheck_unknown
    integer(long) :: count = 0
    ! The whole grid in array element order, for reshape(); empty if the count is 0.
    integer(long), allocatable :: cells(:)
  end type

contains

  ! All ranks get the same solution. `cells` and `start` are as for gridcheck_validate.
  subroutine gridcheck_solve(rules, cells, solution, comm, start, options, stat, errmsg, &
                             allowing_gaps)
    type(gridcheck_rules), intent(in) :: rules
    type(*), intent(in), target :: cells(..)
    type(gridcheck_solution), intent(out) :: solution
    type(*), intent(in), optional :: comm(..), start(..)
    type(gridcheck_solve_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    logical, intent(in), optional :: allowing_gaps
    type(borrowed_board), target :: board
    type(gridcheck_solution) :: solutions(1)
    character(:), allocatable :: fault

    call borrow_board(rules, cells, .false., board, fault, start, allowing_gaps=allowing_gaps)
    call make_solutions(call_solve, board, options, solutions, fault, comm)
    solution = solutions(1)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! One solution for each of this rank's boards. All ranks share the work.
  subroutine gridcheck_solve_batch(rules, cells, solutions, comm, options, stat, errmsg)
    type(gridcheck_rules), intent(in) :: rules
    type(*), intent(in), target :: cells(..)
    type(gridcheck_solution), allocatable, intent(out) :: solutions(:)
    type(*), intent(in), optional :: comm(..)
    type(gridcheck_solve_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(borrowed_board), target :: boards
    character(:), allocatable :: fault

    call borrow_board(rules, cells, .true., boards, fault)
    allocate (solutions(boards%c%cells%extents(1)))
    call make_solutions(call_solve_batch, boards, options, solutions, fault, comm)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! Frees the board's rules.
  subroutine make_solutions(which, board, options, solutions, fault, comm)
    integer(c_int), intent(in) :: which
    type(borrowed_board), intent(in), target :: board
    type(gridcheck_solve_options), intent(in), optional :: options
    type(gridcheck_solution), intent(inout) :: solutions(:)
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), optional :: comm(..)
    type(c_solve_options) :: chosen
    type(c_ptr), target :: handle
    type(c_solution) :: found
    integer(long) :: i

    if (present(options)) then
      if (options%limit < 1) call note(fault, "limit must be at least 1")
      chosen = c_solve_options(options%limit, options%time_limit, options%schedule, options%seed, &
                               options%frontier)
    end if
    handle = c_null_ptr
    call invoke(which, board%c, chosen, c_loc(handle), fault, comm)
    do i = 1, size(solutions, kind=long)
      found = c_solution(gridcheck_unknown, 0, 0, c_null_ptr)
      if (.not. allocated(fault)) call note_status(fault, c_solutions_get(handle, i - 1, found))
      solutions(i)%answer = found%answer
      solutions(i)%count = found%count
      solutions(i)%cells = numbers_at(found%cells, found%cell_count)
      if (found%count > 0) solutions(i)%cells = in_element_order(solutions(i)%cells, board%extents)
    end do
    call c_solutions_free(handle)
    call c_rules_free(board%c%rules)
  end subroutine
end module
