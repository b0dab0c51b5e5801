! Validates boards and batches where they lie.
module gridcheck_boards
  use gridcheck_validators
  use gridcheck_rule_data
  implicit none

  ! How many boards of all ranks have each status.
  type :: gridcheck_tally
    integer(long) :: invalid = 0, partial = 0, complete = 0
  end type

  ! One of a rank's patches. A mistake in making it is an error of the call that uses it.
  type :: gridcheck_patch
    private
    type(c_patch) :: c
    character(120) :: fault = ""
  end type

  interface gridcheck_patch
    module procedure make_patch
  end interface

  ! C's board, and what it points to. Its rules are for c_rules_free().
  type :: borrowed_board
    type(c_board) :: c
    integer(long), allocatable :: extents(:), offset(:)
    type(c_patch), allocatable :: patches(:)
  end type

contains

  ! The cells whose first one is at `start`. It refers to the arrays, and `intent(inout)` keeps
  ! out expressions. The mask has 8-bit integers, in the shape of the cells.
  function make_patch(cells, start, givens, mask) result(patch)
    type(*), intent(inout), target :: cells(..)
    type(*), intent(in), target :: start(..)
    type(*), intent(inout), optional, target :: givens(..), mask(..)
    type(gridcheck_patch) :: patch
    character(:), allocatable :: fault
    integer(long), allocatable :: first(:)
    integer :: axes

    axes = min(max(rank(cells), 1), 4)
    call borrow(cells, "cells", axes, patch%c%cells, fault)
    if (present(givens)) call borrow(givens, "givens", axes, patch%c%givens, fault)
    if (present(mask)) call borrow(mask, "mask", axes, patch%c%mask, fault)
    call read_list(start, "start", 1, first, fault, [int(axes, long)])
    if (allocated(fault)) then
      patch%fault = fault
    else
      patch%c%offset(:axes) = max(first, -huge(0_long)) - 1
      patch%c%extents(:axes) = patch%c%cells%extents(:axes)
    end if
  end function

  logical function are_patches(source)
    type(*), intent(in) :: source(..)
    type(gridcheck_patch) :: sample
    are_patches = .false.
    if (rank(source) == 1) are_patches = 8*c_element_bytes(source) == storage_size(sample)
  end function

  subroutine borrow_patches(source, board, fault)
    type(*), intent(in), target :: source(..)
    type(borrowed_board), intent(inout), target :: board
    character(:), allocatable, intent(inout) :: fault
    type(gridcheck_patch), pointer :: patches(:)
    type(c_ptr) :: address
    integer :: i

    board%c%has_patches = 1
    if (size(source) <= 0) return
    if (.not. is_contiguous(source)) then
      call note(fault, "the patches must be contiguous")
      return
    end if
    address = c_loc(source)
    call c_f_pointer(address, patches, [size(source)])
    allocate (board%patches(size(patches)))
    do i = 1, size(patches)
      if (patches(i)%fault /= "") call note(fault, "in a patch, "//trim(patches(i)%fault))
      if (patches(i)%c%cells%axes /= size(board%extents)) &
        call note(fault, "a patch must have the rank of the grid")
      board%patches(i) = patches(i)%c
    end do
    board%c%patches = c_loc(board%patches)
    board%c%patch_count = size(patches)
  end subroutine

  subroutine borrow_board(rules, cells, is_batch, board, fault, start, givens, mask, allowing_gaps)
    type(gridcheck_rules), intent(in) :: rules
    type(*), intent(in), target :: cells(..)
    logical, intent(in) :: is_batch
    type(borrowed_board), intent(out), target :: board
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), optional, target :: start(..), givens(..)
    type(*), intent(inout), optional, target :: mask(..)
    logical, intent(in), optional :: allowing_gaps
    integer :: axes

    call make_rules(rules, board%c%rules, board%extents, fault)
    axes = size(board%extents) + merge(1, 0, is_batch)
    if (present(allowing_gaps)) board%c%allows_gaps = merge(1, 0, allowing_gaps)
    if (present(mask)) call borrow(mask, "mask", axes, board%c%mask, fault)
    if (are_patches(cells)) then
      call borrow_patches(cells, board, fault)
    else
      call borrow(cells, "cells", axes, board%c%cells, fault)
    end if
    if (present(givens)) call borrow(givens, "givens", axes, board%c%givens, fault)
    if (is_batch) then
      call put_boards_first(board%c%cells)
      call put_boards_first(board%c%givens)
    end if
    if (.not. present(start)) return
    call read_list(start, "start", 1, board%offset, fault, [int(axes, long)])
    if (allocated(fault)) return
    board%offset = max(board%offset, -huge(0_long)) - 1
    board%c%block_offset = c_loc(board%offset)
    board%c%block_extents = c_loc(board%c%cells%extents)

  contains

    subroutine put_boards_first(array)
      type(c_array), intent(inout) :: array
      array%extents(:axes) = cshift(array%extents(:axes), -1)
      array%strides(:axes) = cshift(array%strides(:axes), -1)
    end subroutine
  end subroutine

  ! The fast kernels read row-major boards, and a column-major board is one of the mirrored rules.
  ! Statuses and counts are the same for both.
  subroutine read_as_row_major(rules, boards, fault)
    type(gridcheck_rules), intent(in) :: rules
    type(borrowed_board), intent(inout) :: boards
    character(:), allocatable, intent(inout) :: fault
    type(gridcheck_rules) :: image
    integer :: last
    last = size(boards%extents) + 1
    if (allocated(fault) .or. .not. can_mirror(rules)) return
    ! Checked here, since the library would name the mirrored shapes.
    if (any(boards%c%cells%extents(2:last) /= boards%extents)) then
      call note(fault, "the boards in cells do not have the shape of the grid")
    else if (boards%c%givens%type /= 0 .and. &
             any(boards%c%givens%extents /= boards%c%cells%extents)) then
      call note(fault, "givens must have the shape of cells")
    end if
    call mirror(rules, image)
    call c_rules_free(boards%c%rules)
    call make_rules(image, boards%c%rules, boards%extents, fault)
    call reverse(boards%c%cells)
    call reverse(boards%c%givens)

  contains

    subroutine reverse(array)
      type(c_array), intent(inout) :: array
      array%extents(2:last) = array%extents(last:2:-1)
      array%strides(2:last) = array%strides(last:2:-1)
    end subroutine
  end subroutine

  ! `cells` is the whole grid or, with `start`, the block whose first cell is there. It may also be
  ! an array of this rank's patches.
  subroutine gridcheck_validate(rules, cells, report, comm, start, givens, options, stat, errmsg, &
                                mask, allowing_gaps)
    type(gridcheck_rules), intent(in) :: rules
    type(*), intent(in), target :: cells(..)
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: comm(..), start(..), givens(..)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(*), intent(inout), optional, target :: mask(..)
    logical, intent(in), optional :: allowing_gaps
    type(borrowed_board), target :: board
    character(:), allocatable :: fault

    call borrow_board(rules, cells, .false., board, fault, start, givens, mask, allowing_gaps)
    call make_report(call_board, board%c, options, report, fault, comm, stat, errmsg, &
                     board%c%rules, board%extents)
    call c_rules_free(board%c%rules)
  end subroutine

  ! The same, for later. The validator refers to the cells, givens and masks until it is freed.
  subroutine gridcheck_board_validator(rules, cells, validator, comm, start, givens, options, &
                                       stat, errmsg, mask, allowing_gaps)
    type(gridcheck_rules), intent(in) :: rules
    type(*), intent(inout), target :: cells(..)
    type(gridcheck_validator), intent(inout), target :: validator
    type(*), intent(in), optional, target :: comm(..), start(..)
    type(*), intent(inout), optional, target :: givens(..)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(*), intent(inout), optional, target :: mask(..)
    logical, intent(in), optional :: allowing_gaps
    type(borrowed_board), target :: board
    character(:), allocatable :: fault

    call borrow_board(rules, cells, .false., board, fault, start, givens, mask, allowing_gaps)
    call make_validator(call_board, board%c, options, validator, fault, comm, stat, errmsg)
    call keep_rules(validator, board%c%rules, board%extents)
  end subroutine

  ! The last subscript counts this rank's boards, and each result has one element for each.
  subroutine gridcheck_validate_batch(rules, cells, statuses, comm, givens, tally, &
                                      violation_counts, blank_counts, options, stat, errmsg)
    type(gridcheck_rules), intent(in) :: rules
    type(*), intent(in), target :: cells(..)
    integer(c_int8_t), allocatable, intent(out), target :: statuses(:)
    type(*), intent(in), optional, target :: comm(..), givens(..)
    type(gridcheck_tally), intent(out), optional :: tally
    integer(long), allocatable, intent(out), optional, target :: violation_counts(:)
    integer(long), allocatable, intent(out), optional, target :: blank_counts(:)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(borrowed_board), target :: boards
    type(c_options) :: chosen
    type(c_results), target :: results
    character(:), allocatable :: fault
    integer :: status

    call borrow_board(rules, cells, .true., boards, fault, givens=givens)
    call read_as_row_major(rules, boards, fault)
    call read_options(options, chosen, fault)
    results%size = boards%c%cells%extents(1)
    allocate (statuses(results%size), source=int(gridcheck_invalid, c_int8_t), stat=status)
    if (status /= 0) call note(fault, "out of memory")
    if (status == 0 .and. results%size > 0) results%statuses = c_loc(statuses)
    if (present(violation_counts)) call make_counts(violation_counts, results%violation_counts)
    if (present(blank_counts)) call make_counts(blank_counts, results%blank_counts)
    call invoke(call_batch, boards%c, chosen, c_loc(results), fault, comm)
    if (present(tally)) tally = gridcheck_tally(results%invalid, results%partial, results%complete)
    call c_rules_free(boards%c%rules)
    call conclude(fault, stat, errmsg)

  contains

    subroutine make_counts(counts, address)
      integer(long), allocatable, intent(out), target :: counts(:)
      type(c_ptr), intent(inout) :: address
      allocate (counts(results%size), source=0_long, stat=status)
      if (status /= 0) call note(fault, "out of memory")
      if (status == 0 .and. results%size > 0) address = c_loc(counts)
    end subroutine
  end subroutine
end module
