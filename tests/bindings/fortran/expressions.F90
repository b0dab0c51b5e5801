! Each of these calls would keep the address of a temporary, and is a compile error.
program expressions
  use gridcheck
  implicit none
  integer, target :: a(4) = 1, b(2, 2) = 1
  type(gridcheck_validator) :: validator
  type(gridcheck_patch) :: patch

#if defined(KEEPER_patch)
  patch = gridcheck_patch(transpose(b) + 1, [1, 1])
#elif defined(KEEPER_board)
  call gridcheck_board_validator(gridcheck_latin(2), reshape(a, [2, 2]), validator)
#elif defined(KEEPER_ids)
  call gridcheck_ids_validator(a, validator, within=a([1, 3]))
#elif defined(KEEPER_zip)
  call gridcheck_ids_validator(gridcheck_zip(a, a), validator)
#elif defined(KEEPER_graph)
  call gridcheck_graph_validator(a + 1, a, validator)
#elif defined(KEEPER_coloring)
  call gridcheck_coloring_validator(a, a, int(a, 1), validator)
#endif
end program
