! Checks that a graph is undirected and simple.
module gridcheck_graphs
  use gridcheck_validators
  implicit none

contains

  subroutine describe_graph(subject, fault, offsets, neighbors, ids, allowing_loops, mask)
    type(c_graph), intent(out) :: subject
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), target :: offsets(..), neighbors(..)
    type(*), intent(in), optional, target :: ids(..)
    logical, intent(in), optional :: allowing_loops
    integer(c_int8_t), intent(inout), optional, target :: mask(:)

    call borrow(neighbors, "neighbors", 1, subject%neighbors, fault)
    call borrow(offsets, "offsets", 1, subject%offsets, fault)
    if (present(ids)) call borrow(ids, "ids", 1, subject%ids, fault)
    if (present(allowing_loops)) subject%allows_loops = merge(1, 0, allowing_loops)
    call borrow_mask(mask, subject%mask, subject%mask_size, fault)
  end subroutine

  ! The arrays are those of gridcheck_validate_coloring. A violation's `key` is its edge, and its
  ! `cells` are subscripts of `neighbors`.
  subroutine gridcheck_validate_graph(offsets, neighbors, report, comm, ids, allowing_loops, mask, &
                                      options, stat, errmsg)
    type(*), intent(in), target :: offsets(..), neighbors(..)
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: comm(..), ids(..)
    logical, intent(in), optional :: allowing_loops
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_graph) :: subject
    character(:), allocatable :: fault

    call describe_graph(subject, fault, offsets, neighbors, ids, allowing_loops, mask)
    call make_report(call_graph, subject, options, report, fault, comm, stat, errmsg)
  end subroutine

  ! The same, for later. It borrows the arrays as gridcheck_coloring_validator does.
  subroutine gridcheck_graph_validator(offsets, neighbors, validator, comm, ids, allowing_loops, &
                                       mask, options, stat, errmsg)
    type(*), intent(inout), target :: offsets(..), neighbors(..)
    type(gridcheck_validator), intent(inout), target :: validator
    type(*), intent(in), optional, target :: comm(..)
    type(*), intent(inout), optional, target :: ids(..)
    logical, intent(in), optional :: allowing_loops
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_graph) :: subject
    character(:), allocatable :: fault

    call describe_graph(subject, fault, offsets, neighbors, ids, allowing_loops, mask)
    call make_validator(call_graph, subject, options, validator, fault, comm, stat, errmsg)
  end subroutine
end module
