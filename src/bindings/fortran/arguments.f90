! Reads arguments of any integer kind, and makes the call. A mistake does not return early: it is
! noted in `fault`, and the call tells all ranks of it.
module gridcheck_arguments
  use gridcheck_c_interface
  implicit none

  integer, parameter :: long = c_int64_t

  ! What gridcheck_zip gives.
  type :: zipped_words
    integer(long), allocatable :: words(:, :)
  end type

contains

  ! The first fault is the cause; later ones may only follow from it.
  subroutine note(fault, cause)
    character(:), allocatable, intent(inout) :: fault
    character(*), intent(in) :: cause
    if (.not. allocated(fault)) fault = cause
  end subroutine

  subroutine note_status(fault, status)
    character(:), allocatable, intent(inout) :: fault
    integer(c_int), intent(in) :: status
    character(:), allocatable :: cause
    if (status == 0) return
    call read_text(c_last_error(), cause)
    call note(fault, cause)
  end subroutine

  subroutine read_text(address, text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable, intent(out) :: text
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(address, letters, [c_length(address)])
    allocate (character(size(letters)) :: text)
    text = transfer(letters, text)
  end subroutine

  ! A copy of what C has at `address`, which may be null if the count is 0.
  function numbers_at(address, count) result(numbers)
    type(c_ptr), intent(in) :: address
    integer(long), intent(in) :: count
    integer(long), allocatable :: numbers(:)
    integer(long), pointer :: source(:)
    allocate (numbers(count))
    if (count == 0) return
    call c_f_pointer(address, source, [count])
    numbers(:) = source
  end function

  ! After a mistake the array is empty, and still has `axes` axes.
  subroutine borrow(source, name, axes, array, fault, takes_reals)
    type(*), intent(in), target :: source(..)
    character(*), intent(in) :: name
    integer, intent(in) :: axes
    type(c_array), intent(out) :: array
    character(:), allocatable, intent(inout) :: fault
    logical, intent(in), optional :: takes_reals
    character(:), allocatable :: cause
    type(c_ptr) :: failure
    integer(c_int) :: reals
    reals = 0
    if (present(takes_reals)) reals = merge(1, 0, takes_reals)
    failure = c_describe(source, array, reals)
    if (c_associated(failure)) call read_text(failure, cause)
    if (array%axes /= axes .and. axes == 0) call note(cause, "must be a scalar")
    if (array%axes /= axes) call note(cause, "must be an array of rank "//achar(iachar("0") + axes))
    if (.not. allocated(cause)) return
    call note(fault, name//" "//cause)
    array = c_array(axes=axes)
  end subroutine

  ! a(n), or a(words, n), which C takes as n rows.
  subroutine borrow_rows(source, name, array, fault, takes_reals)
    type(*), intent(in), target :: source(..)
    character(*), intent(in) :: name
    type(c_array), intent(out) :: array
    character(:), allocatable, intent(inout) :: fault
    logical, intent(in), optional :: takes_reals
    if (rank(source) /= 1 .and. rank(source) /= 2) &
      call note(fault, name//" must be an array of rank 1 or 2")
    call borrow(source, name, merge(2, 1, rank(source) == 2), array, fault, takes_reals)
    array%extents(:array%axes) = array%extents(array%axes:1:-1)
    array%strides(:array%axes) = array%strides(array%axes:1:-1)
  end subroutine

  logical function is_zipped(source)
    type(*), intent(in) :: source(..)
    type(zipped_words) :: sample
    is_zipped = .false.
    if (rank(source) == 0) is_zipped = 8*c_element_bytes(source) == storage_size(sample)
  end function

  ! As borrow_rows, or a gridcheck_zip.
  subroutine borrow_keys(source, name, array, fault)
    type(*), intent(in), target :: source(..)
    character(*), intent(in) :: name
    type(c_array), intent(out) :: array
    character(:), allocatable, intent(inout) :: fault
    type(zipped_words), pointer :: zipped
    type(c_ptr) :: address
    if (.not. is_zipped(source)) then
      call borrow_rows(source, name, array, fault)
      return
    end if
    address = c_loc(source)
    call c_f_pointer(address, zipped)
    if (allocated(zipped%words)) then
      call borrow_rows(zipped%words, name, array, fault)
    else
      call note(fault, "gridcheck_zip takes integer arrays of rank 1 and of one size")
    end if
  end subroutine

  subroutine borrow_mask(mask, address, count, fault)
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(c_ptr), intent(inout) :: address
    integer(long), intent(inout) :: count
    character(:), allocatable, intent(inout) :: fault
    integer(c_int8_t), save, target :: empty  ! To C, a null pointer is no mask.
    if (.not. present(mask)) return
    count = size(mask, kind=long)
    if (count > 1 .and. .not. is_contiguous(mask)) call note(fault, "mask has gaps")
    address = c_loc(empty)
    if (count > 0) address = c_loc(mask(1))
  end subroutine

  ! Copies in row-major order. With `leading`, the first extents must be those.
  subroutine read_list(source, name, axes, numbers, fault, leading)
    type(*), intent(in), target :: source(..)
    character(*), intent(in) :: name
    integer, intent(in) :: axes
    integer(long), allocatable, intent(out) :: numbers(:)
    character(:), allocatable, intent(inout) :: fault
    integer(long), intent(in), optional :: leading(:)
    type(c_array) :: array
    character(120) :: wanted
    call borrow(source, name, axes, array, fault)
    allocate (numbers(product(array%extents(:axes))), source=0_long)
    if (array%type /= 0) call c_copy(array, numbers)
    if (.not. present(leading)) return
    if (all(array%extents(:size(leading)) == leading)) return
    write (wanted, "(*(i0, :, ', '))") leading
    call note(fault, name//" must have the shape ("//trim(wanted) &
              //repeat(", :", axes - size(leading))//")")
  end subroutine

  subroutine read_number(source, name, number, fault)
    type(*), intent(in), target :: source(..)
    character(*), intent(in) :: name
    integer(long), intent(out) :: number
    character(:), allocatable, intent(inout) :: fault
    integer(long), allocatable :: numbers(:)
    call read_list(source, name, 0, numbers, fault)
    number = numbers(1)
  end subroutine

  ! From Fortran's offsets into a list of `count` items to C's.
  subroutine read_offsets(source, count, offsets, fault)
    type(*), intent(in), target :: source(..)
    integer(long), intent(in) :: count
    integer(long), allocatable, intent(out) :: offsets(:)
    character(:), allocatable, intent(inout) :: fault
    integer(long) :: n
    call read_list(source, "offsets", 1, offsets, fault)
    n = size(offsets, kind=long)
    if (n > 0) then
      if (offsets(1) == 1 .and. offsets(n) == count + 1 .and. &
          all(offsets(2:) >= offsets(:n - 1))) then
        offsets = offsets - 1
        return
      end if
    end if
    call note(fault, "offsets must ascend from 1 to one past the last entry")
  end subroutine

  ! Collective, and sets `fault` on all ranks or on none.
  subroutine invoke(which, subject, options, result, fault, comm)
    integer(c_int), intent(in) :: which
    type(*), intent(in) :: subject, options
    type(c_ptr), intent(in) :: result
    character(:), allocatable, intent(inout) :: fault
    type(*), intent(in), optional :: comm(..)
    character(:), allocatable :: mine
    call move_alloc(fault, mine)
    call note(mine, "")
    call note_status(fault, c_call(which, subject, options, result, mine//c_null_char, comm))
  end subroutine

  subroutine conclude(fault, stat, errmsg)
    character(:), allocatable, intent(in) :: fault
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (present(stat)) stat = merge(1, 0, allocated(fault))
    if (.not. allocated(fault)) return
    if (.not. present(stat)) error stop "gridcheck: "//fault
    if (present(errmsg)) errmsg = fault
  end subroutine
end module
