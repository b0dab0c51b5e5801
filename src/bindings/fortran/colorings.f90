! Validates colourings, once or again and again.
module gridcheck_colorings
  use gridcheck_validators
  implicit none

contains

  ! `blank` is where the result keeps the value of `uncolored`.
  subroutine describe(subject, blank, fault, offsets, neighbors, colors, ids, uncolored, distance, &
                      partial, column_ids, mask)
    type(c_coloring), intent(out) :: subject
    integer(long), intent(out), target :: blank
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), target :: offsets(..), neighbors(..), colors(..)
    type(*), intent(in), optional, target :: ids(..), uncolored(..), column_ids(..)
    integer, intent(in), optional :: distance
    logical, intent(in), optional :: partial
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    integer(c_int), parameter :: partial_distance_2 = 3

    call borrow(neighbors, "neighbors", 1, subject%neighbors, fault)
    call borrow(offsets, "offsets", 1, subject%offsets, fault)
    call borrow(colors, "colors", 1, subject%colors, fault)
    if (present(ids)) call borrow(ids, "ids", 1, subject%ids, fault)
    if (present(column_ids)) call borrow(column_ids, "column_ids", 1, subject%column_ids, fault)
    if (present(uncolored)) then
      call read_number(uncolored, "uncolored", blank, fault)
      subject%uncolored = c_loc(blank)
    end if
    if (present(distance)) then
      if (distance /= 1 .and. distance /= 2) call note(fault, "distance must be 1 or 2")
      subject%distance = distance
    end if
    if (present(partial)) then
      if (partial .and. subject%distance == 1) call note(fault, "partial needs the distance 2")
      if (partial) subject%distance = partial_distance_2
    end if
    call borrow_mask(mask, subject%mask, subject%mask_size, fault)
  end subroutine

  ! Vertex v of this rank has the neighbours neighbors(offsets(v) : offsets(v + 1) - 1), by global
  ! ID. Without `ids`, vertices are numbered through the ranks from 1. `mask(v)` is set to 1 if v
  ! takes part in any violation, and else to 0.
  subroutine gridcheck_validate_coloring(offsets, neighbors, colors, report, comm, ids, uncolored, &
                                         distance, partial, column_ids, options, stat, errmsg, mask)
    type(*), intent(in), target :: offsets(..), neighbors(..), colors(..)
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: comm(..), ids(..), uncolored(..), column_ids(..)
    integer, intent(in), optional :: distance
    logical, intent(in), optional :: partial
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(c_coloring) :: subject
    integer(long), target :: blank
    character(:), allocatable :: fault

    call describe(subject, blank, fault, offsets, neighbors, colors, ids, uncolored, distance, &
                  partial, column_ids, mask)
    call make_report(call_coloring, subject, options, report, fault, comm, stat, errmsg)
  end subroutine

  ! The same, for later. The arrays and the mask are borrowed until the validator is freed. Only
  ! the mask is written: `intent(inout)` keeps out expressions, whose copies would be gone by then.
  subroutine gridcheck_coloring_validator(offsets, neighbors, colors, validator, comm, ids, &
                                          uncolored, distance, partial, column_ids, options, stat, &
                                          errmsg, mask)
    type(*), intent(inout), target :: offsets(..), neighbors(..), colors(..)
    type(gridcheck_validator), intent(inout), target :: validator
    type(*), intent(in), optional, target :: comm(..), uncolored(..)
    type(*), intent(inout), optional, target :: ids(..), column_ids(..)
    integer, intent(in), optional :: distance
    logical, intent(in), optional :: partial
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(c_coloring) :: subject
    integer(long), target :: blank
    character(:), allocatable :: fault

    call describe(subject, blank, fault, offsets, neighbors, colors, ids, uncolored, distance, &
                  partial, column_ids, mask)
    call make_validator(call_coloring, subject, options, validator, fault, comm, stat, errmsg)
  end subroutine
end module
