! Validates IDs and colourings.
module gridcheck_keys
  use gridcheck_reports
  implicit none

contains

  ! No ID may occur twice. With `exactly = [first, last]` each of those must occur, and no other.
  subroutine gridcheck_validate_ids(ids, report, comm, ignoring, exactly, options, stat, errmsg)
    type(*), intent(in), target :: ids(..)
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional :: comm(..), ignoring(..), exactly(..)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ids) :: subject
    integer(long), target :: ignored
    integer(long), allocatable, target :: ends(:)
    character(:), allocatable :: fault

    call borrow(ids, "ids", 1, subject%ids, fault)
    if (present(ignoring)) then
      call read_number(ignoring, "ignoring", ignored, fault)
      subject%ignored = c_loc(ignored)
    end if
    if (present(exactly)) then
      call read_list(exactly, "exactly", 1, ends, fault, [2_long])
      if (.not. allocated(fault)) subject%exactly = c_loc(ends)
    end if
    call make_report(call_ids, subject, options, report, fault, comm)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! Vertex v of this rank has the neighbours neighbors(offsets(v) : offsets(v + 1) - 1), by global
  ! ID. Without `ids`, vertices are numbered through the ranks from 1.
  subroutine gridcheck_validate_coloring(offsets, neighbors, colors, report, comm, ids, uncolored, &
                                         distance, partial, column_ids, options, stat, errmsg)
    type(*), intent(in), target :: offsets(..), neighbors(..), colors(..)
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: comm(..), ids(..), uncolored(..), column_ids(..)
    integer, intent(in), optional :: distance
    logical, intent(in), optional :: partial
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int), parameter :: partial_distance_2 = 3
    type(c_coloring) :: subject
    integer(long), target :: blank
    integer(long), allocatable, target :: from_zero(:)
    character(:), allocatable :: fault

    call borrow(neighbors, "neighbors", 1, subject%neighbors, fault)
    call read_offsets(offsets, subject%neighbors%extents(1), from_zero, fault)
    call borrow(from_zero, "offsets", 1, subject%offsets, fault)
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
    call make_report(call_coloring, subject, options, report, fault, comm)
    call conclude(fault, stat, errmsg)
  end subroutine
end module
