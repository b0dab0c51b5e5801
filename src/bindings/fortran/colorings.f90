! Validates colourings, once or again and again.
module gridcheck_colorings
  use gridcheck_reports
  implicit none

  ! Keeps a graph's plan. A copy refers to the same one, so free only one of them.
  type :: gridcheck_validator
    type(c_ptr), private :: handle = c_null_ptr
  contains
    procedure :: validate => run_validator
    procedure :: free => free_validator
  end type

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
    if (.not. present(mask)) return
    subject%mask_size = size(mask, kind=long)
    if (subject%mask_size > 1 .and. .not. is_contiguous(mask)) call note(fault, "mask has gaps")
    if (subject%mask_size > 0) subject%mask = c_loc(mask(1))
    if (subject%mask_size /= subject%colors%extents(1)) &
      call note(fault, "mask must have the size of colors")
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
    call make_report(call_coloring, subject, options, report, fault, comm)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! The same, for later. The arrays and the mask are borrowed until the validator is freed, so they
  ! must have the attribute `target`, and be no expressions.
  subroutine gridcheck_coloring_validator(offsets, neighbors, colors, validator, comm, ids, &
                                          uncolored, distance, partial, column_ids, options, stat, &
                                          errmsg, mask)
    type(*), intent(in), target :: offsets(..), neighbors(..), colors(..)
    type(gridcheck_validator), intent(inout), target :: validator
    type(*), intent(in), optional, target :: comm(..), ids(..), uncolored(..), column_ids(..)
    integer, intent(in), optional :: distance
    logical, intent(in), optional :: partial
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(c_coloring) :: subject
    type(c_options) :: chosen
    integer(long), target :: blank
    character(:), allocatable :: fault

    call validator%free()
    call describe(subject, blank, fault, offsets, neighbors, colors, ids, uncolored, distance, &
                  partial, column_ids, mask)
    call read_options(options, chosen, fault)
    call invoke(call_coloring_validator, subject, chosen, c_loc(validator%handle), fault, comm)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! Checks the colours as they are now, or other `colors`. Collective if the validator has a comm.
  subroutine run_validator(validator, report, colors, stat, errmsg)
    class(gridcheck_validator), intent(in) :: validator
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: colors(..)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_array), target :: array
    type(c_ptr) :: other, handle
    character(:), allocatable :: mine, fault

    other = c_null_ptr
    if (present(colors)) then
      call borrow(colors, "colors", 1, array, mine)
      other = c_loc(array)
    end if
    call note(mine, "")
    if (.not. c_associated(validator%handle)) call note(fault, "the validator has not been made")
    call note_status(fault, c_run(validator%handle, other, handle, mine//c_null_char))
    call read_report(call_coloring, handle, report, fault)
    call conclude(fault, stat, errmsg)
  end subroutine

  subroutine free_validator(validator)
    class(gridcheck_validator), intent(inout) :: validator
    call c_validator_free(validator%handle)
    validator%handle = c_null_ptr
  end subroutine
end module
