! What validating takes and gives: options, and reports as plain data numbered from 1.
module gridcheck_reports
  use gridcheck_arguments
  use gridcheck_rule_data, only: position_of
  implicit none

  integer, parameter :: gridcheck_invalid = 0, gridcheck_partial = 1, gridcheck_complete = 2
  integer, parameter :: gridcheck_out_of_range = 0, gridcheck_changed_given = 1, &
                        gridcheck_too_many = 2, gridcheck_too_few = 3, gridcheck_wrong_sum = 4, &
                        gridcheck_mismatch = 5
  integer, parameter :: gridcheck_unknown_node = 6, gridcheck_degenerate = 7, &
                        gridcheck_duplicate = 8, gridcheck_non_manifold = 9, &
                        gridcheck_misoriented = 10, gridcheck_disconnected = 11, &
                        gridcheck_unused_node = 12, gridcheck_inverted = 13, &
                        gridcheck_coincident = 14, gridcheck_nonconforming = 15, &
                        gridcheck_missing_boundary = 16, gridcheck_stray_boundary = 17

  type :: gridcheck_options
    integer(long) :: max_violations = 100, max_cells = 16
    integer(long) :: memory_limit = 0  ! In bytes; 0 for automatic.
    logical :: histogram_only = .false.
  end type

  type :: gridcheck_violation
    integer :: kind = gridcheck_out_of_range
    integer :: family = 0  ! It and the group are 0 for a fault of one cell.
    character(:), allocatable :: family_name
    integer(long) :: group = 0, value = 0, count = 0
    ! cells(:, k) is the position of a cell, the ID of a vertex, or the slot of anything else.
    integer(long), allocatable :: cells(:, :)
    integer, allocatable :: ranks(:)  ! The MPI rank of each slot. Empty for boards and colourings.
    integer(long), allocatable :: key(:)  ! The words of the ID or the edge, or the nodes at fault.
  end type

  type :: gridcheck_statistic
    character(32) :: name = ""
    integer(long) :: value = 0
  end type

  type :: gridcheck_report
    integer :: status = gridcheck_invalid
    logical :: valid = .false.
    integer(long) :: blanks = 0, violation_count = 0
    type(gridcheck_violation), allocatable :: violations(:)
    character(:), allocatable :: text  ! For print "(a)": the counts, and a line per violation.
    integer(long) :: kind_counts(0:gridcheck_stray_boundary) = 0  ! Listed or not.
    type(gridcheck_statistic), allocatable :: statistics(:)  ! How much was checked.
  contains
    procedure :: statistic
  end type

contains

  ! An unknown name stops the program.
  pure integer(long) function statistic(report, name)
    class(gridcheck_report), intent(in) :: report
    character(*), intent(in) :: name
    character(:), allocatable :: names
    integer :: i
    if (.not. allocated(report%statistics)) error stop "gridcheck: nothing has been checked"
    names = ""
    do i = 1, size(report%statistics)
      statistic = report%statistics(i)%value
      if (report%statistics(i)%name == name) return
      names = names//" "//trim(report%statistics(i)%name)
    end do
    error stop "gridcheck: this report has no statistic '"//name//"'; it has:"//names
  end function

  subroutine read_options(options, chosen, fault)
    type(gridcheck_options), intent(in), optional :: options
    type(c_options), intent(out) :: chosen
    character(:), allocatable, intent(inout) :: fault
    if (.not. present(options)) return
    if (options%max_violations < 0) call note(fault, "max_violations is negative")
    if (options%max_cells < 0) call note(fault, "max_cells is negative")
    ! To C, 0 is the default and -1 is none.
    chosen = c_options(merge(1, 0, options%histogram_only), &
                       merge(-1_long, options%max_violations, options%max_violations == 0), &
                       merge(-1_long, options%max_cells, options%max_cells == 0), &
                       options%memory_limit)
  end subroutine

  ! Makes a call that gives a report. The rules and extents are those of a board.
  subroutine make_report(which, subject, options, report, fault, comm, stat, errmsg, rules, extents)
    integer(c_int), intent(in) :: which
    type(*), intent(in) :: subject
    type(gridcheck_options), intent(in), optional :: options
    type(gridcheck_report), intent(out) :: report
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), optional :: comm(..)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr), intent(in), optional :: rules
    integer(long), intent(in), optional :: extents(:)
    type(c_options) :: chosen
    type(c_ptr), target :: handle

    call read_options(options, chosen, fault)
    call invoke(which, subject, chosen, c_loc(handle), fault, comm)
    call read_report(which, handle, report, fault, rules, extents)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! Frees the handle, which exists unless there is a fault.
  subroutine read_report(which, handle, report, fault, rules, extents)
    integer(c_int), intent(in) :: which
    type(c_ptr), intent(in) :: handle
    type(gridcheck_report), intent(out) :: report
    character(:), allocatable, intent(inout) :: fault
    type(c_ptr), intent(in), optional :: rules
    integer(long), intent(in), optional :: extents(:)
    type(c_ptr) :: text
    type(c_ptr), pointer :: names(:)
    character(:), allocatable :: name
    type(c_summary) :: summary
    type(c_violation) :: found
    integer(long) :: i

    report%text = ""
    if (allocated(fault)) then
      allocate (report%violations(0), report%statistics(0))
      return
    end if
    call note_status(fault, c_report_summary(handle, summary))
    report%status = summary%status
    report%valid = summary%status /= gridcheck_invalid
    report%blanks = summary%blanks
    report%violation_count = summary%violation_count
    report%kind_counts = numbers_at(summary%kind_counts%data, summary%kind_counts%size)
    allocate (report%violations(summary%listed), report%statistics(summary%statistics%size))
    report%statistics%value = numbers_at(summary%statistics%data, summary%statistics%size)
    call c_f_pointer(summary%statistic_names, names, [summary%statistics%size])
    do i = 1, summary%statistics%size
      call read_text(names(i), name)
      report%statistics(i)%name = name
    end do
    do i = 1, summary%listed
      call note_status(fault, c_report_violation(handle, i - 1, found))
      call read_violation(report%violations(i))
    end do
    call note_status(fault, c_report_text(handle, text))
    if (.not. allocated(fault)) call read_text(text, report%text)
    call c_report_free(handle)

  contains

    subroutine read_violation(violation)
      type(gridcheck_violation), intent(inout) :: violation
      integer(long), allocatable :: cells(:)
      integer(c_int), pointer :: ranks(:)
      integer(long) :: k, n

      n = found%cell_count
      violation%kind = found%kind
      violation%family = found%family + 1
      violation%family_name = ""
      ! A colouring's groups are vertex IDs, which are the caller's own.
      violation%group = found%group + merge(0, 1, which == call_coloring)
      violation%value = found%value
      violation%count = found%count
      violation%key = numbers_at(found%key%data, found%key%size)
      allocate (violation%ranks(0))
      cells = numbers_at(found%cells, n)
      if (c_associated(found%ranks)) then
        call c_f_pointer(found%ranks, ranks, [n])
        violation%ranks = ranks
        cells = numbers_at(found%slots, n) + 1
      end if
      if (which /= call_board) then
        violation%cells = reshape(cells, [1_long, n])
        return
      end if
      allocate (violation%cells(size(extents), n))
      do k = 1, n
        violation%cells(:, k) = position_of(cells(k), extents)
      end do
      if (found%family < 0) return
      call note_status(fault, c_family_name(rules, found%family, text))
      call read_text(text, violation%family_name)
    end subroutine
  end subroutine
end module
