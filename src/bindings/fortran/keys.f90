! Validates IDs.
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
end module
