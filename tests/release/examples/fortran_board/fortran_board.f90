! Solves a Sudoku with boxes of 2 rows and 3 columns, spoils the solution, and checks it.
program fortran_board
  use gridcheck
  implicit none

  ! order=[2, 1] fills the array row by row, as it is written here.
  integer, parameter :: puzzle(6, 6) = reshape([1, 0, 3, 0, 5, 0, &
                                                0, 5, 6, 1, 0, 3, &
                                                2, 3, 0, 5, 0, 4, &
                                                5, 0, 4, 0, 3, 1, &
                                                0, 1, 2, 6, 4, 0, &
                                                6, 4, 0, 3, 0, 2], [6, 6], order=[2, 1])
  integer :: board(6, 6)
  type(gridcheck_rules) :: rules
  type(gridcheck_solution) :: solution

  rules = gridcheck_sudoku(2, 3)
  call gridcheck_solve(rules, puzzle, solution, options=gridcheck_solve_options(limit=2))
  print "(a, i0)", "solutions: ", solution%count
  board = int(reshape(solution%cells, shape(board)))
  print "(6i2)", transpose(board)

  board(1, 4) = 2
  call explain(board)

contains

  subroutine explain(cells)
    integer, intent(in) :: cells(:, :)
    type(gridcheck_report) :: report
    integer :: i
    call gridcheck_validate(rules, cells, report, givens=puzzle)
    do i = 1, size(report%violations)
      associate (v => report%violations(i))
        print "(i0, 3a, i0, a, *(' (', i0, ',', i0, ')', :))", v%value, " is repeated in ", &
          v%family_name, " ", v%group, ":", v%cells
      end associate
    end do
  end subroutine
end program
