! A check that is planned once, and run again and again.
module gridcheck_validators
  use gridcheck_reports
  implicit none

  ! A copy refers to the same plan, so free only one of them.
  type :: gridcheck_validator
    type(c_ptr), private :: handle = c_null_ptr
    integer(c_int), private :: subject = call_coloring, axes = 0
    type(c_ptr), private :: rules = c_null_ptr
    integer(long), private :: extents(4) = 0
  contains
    procedure :: validate => run_validator
    procedure :: free => free_validator
  end type

contains

  ! `which` is the single call that it stands for.
  subroutine make_validator(which, subject, options, validator, fault, comm, stat, errmsg)
    integer(c_int), intent(in) :: which
    type(*), intent(in) :: subject
    type(gridcheck_options), intent(in), optional :: options
    type(gridcheck_validator), intent(inout), target :: validator
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), optional :: comm(..)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_options) :: chosen

    call validator%free()
    validator%subject = which
    call read_options(options, chosen, fault)
    call invoke(which + to_validator, subject, chosen, c_loc(validator%handle), fault, comm)
    call conclude(fault, stat, errmsg)
  end subroutine

  ! For the reports on a board. The validator frees the rules.
  subroutine keep_rules(validator, rules, extents)
    type(gridcheck_validator), intent(inout) :: validator
    type(c_ptr), intent(in) :: rules
    integer(long), intent(in) :: extents(:)
    validator%rules = rules
    validator%axes = size(extents)
    validator%extents(:size(extents)) = extents
  end subroutine

  ! Checks the data as it is now, or `other` cells, colours or IDs. Collective with a comm.
  subroutine run_validator(validator, report, other, stat, errmsg)
    class(gridcheck_validator), intent(in) :: validator
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: other(..)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_array), target :: array
    type(c_ptr) :: given, handle
    character(:), allocatable :: mine, fault

    given = c_null_ptr
    if (present(other)) then
      if (validator%subject == call_board) call borrow(other, "other", validator%axes, array, mine)
      if (validator%subject /= call_board) call borrow_keys(other, "other", array, mine)
      given = c_loc(array)
    end if
    call note(mine, "")
    if (.not. c_associated(validator%handle)) call note(fault, "the validator has not been made")
    call note_status(fault, c_run(validator%handle, given, handle, mine//c_null_char))
    call read_report(validator%subject, handle, report, fault, validator%rules, &
                     validator%extents(:validator%axes))
    call conclude(fault, stat, errmsg)
  end subroutine

  subroutine free_validator(validator)
    class(gridcheck_validator), intent(inout) :: validator
    call c_validator_free(validator%handle)
    call c_rules_free(validator%rules)
    validator%handle = c_null_ptr
    validator%rules = c_null_ptr
  end subroutine
end module
