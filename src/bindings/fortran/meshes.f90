! Checks meshes.
module gridcheck_meshes
  use gridcheck_validators
  implicit none

  integer, parameter :: gridcheck_line = 16, gridcheck_triangle = 17, &
                        gridcheck_quadrilateral = 18, gridcheck_polygon = 19, &
                        gridcheck_tetrahedron = 20, gridcheck_pyramid = 21, gridcheck_wedge = 22, &
                        gridcheck_hexahedron = 23, gridcheck_polyhedron = 24

  type :: gridcheck_elements
    private
    type(c_elements) :: c
    character(120) :: fault = ""
  end type

  interface gridcheck_elements
    module procedure make_elements
  end interface

  ! C's mesh, and what it points to.
  type :: borrowed_mesh
    type(c_mesh) :: c
    type(c_elements), allocatable :: blocks(:)
    integer(long), allocatable :: allowing(:)
  end type

contains

  ! A block with nodes(k, n), or flat ones. It refers to the arrays, and `intent(inout)` keeps out
  ! expressions.
  function make_elements(shape, nodes, offsets, cell_offsets, ids, mask) result(block)
    integer, intent(in) :: shape
    type(*), intent(inout), target :: nodes(..)
    type(*), intent(inout), optional, target :: offsets(..), cell_offsets(..), ids(..)
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(gridcheck_elements) :: block
    character(:), allocatable :: fault

    block%c%shape = shape
    call borrow_rows(nodes, "nodes", block%c%nodes, fault)
    if (present(offsets)) call borrow(offsets, "offsets", 1, block%c%offsets, fault)
    if (present(cell_offsets)) &
      call borrow(cell_offsets, "cell_offsets", 1, block%c%cell_offsets, fault)
    if (present(ids)) call borrow(ids, "ids", 1, block%c%ids, fault)
    call borrow_mask(mask, block%c%mask, block%c%mask_size, fault)
    if (allocated(fault)) block%fault = fault
  end function

  subroutine borrow_mesh(mesh, fault, blocks, node_ids, coordinates, tolerance, boundary, &
                         allowing, numbered_from, mask)
    type(borrowed_mesh), intent(inout), target :: mesh
    character(:), allocatable, intent(inout) :: fault
    type(gridcheck_elements), intent(in) :: blocks(:)
    type(*), intent(in), optional, target :: node_ids(..), coordinates(..)
    real(c_double), intent(in), optional :: tolerance
    type(gridcheck_elements), intent(in), optional :: boundary(:)
    integer, intent(in), optional :: allowing(:), numbered_from
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(gridcheck_elements), allocatable :: both(:)
    integer :: i

    allocate (both, source=blocks)
    if (present(boundary)) both = [both, boundary]
    do i = 1, size(both)
      if (both(i)%fault /= "") call note(fault, "in a block, "//trim(both(i)%fault))
    end do
    ! One more, so that an empty list has an address too.
    mesh%blocks = [both%c, c_elements()]
    mesh%c%blocks = c_list(c_loc(mesh%blocks), size(blocks))
    if (present(boundary)) &
      mesh%c%boundary = c_list(c_loc(mesh%blocks(size(blocks) + 1)), size(boundary))
    if (present(allowing)) then
      mesh%allowing = [allowing, 0]
      mesh%c%allowing = c_list(c_loc(mesh%allowing), size(allowing))
    end if
    if (present(node_ids)) call borrow(node_ids, "node_ids", 1, mesh%c%node_ids, fault)
    if (present(coordinates)) &
      call borrow_rows(coordinates, "coordinates", mesh%c%coordinates, fault, takes_reals=.true.)
    if (present(tolerance)) mesh%c%tolerance = tolerance
    if (present(numbered_from)) mesh%c%numbered_from = numbered_from
    call borrow_mask(mask, mesh%c%mask, mesh%c%mask_size, fault)
  end subroutine

  ! With `node_ids` or coordinates(3, nodes), the elements hold subscripts of those. `mask` is that
  ! of the nodes. A violation's `key` has the nodes at fault, and its `cells` count through the
  ! blocks of their ranks.
  subroutine gridcheck_validate_mesh(blocks, report, comm, node_ids, coordinates, tolerance, &
                                     boundary, allowing, numbered_from, mask, options, stat, errmsg)
    type(gridcheck_elements), intent(in) :: blocks(:)
    type(gridcheck_report), intent(out) :: report
    type(*), intent(in), optional, target :: comm(..), node_ids(..), coordinates(..)
    real(c_double), intent(in), optional :: tolerance
    type(gridcheck_elements), intent(in), optional :: boundary(:)
    integer, intent(in), optional :: allowing(:), numbered_from
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(borrowed_mesh), target :: mesh
    character(:), allocatable :: fault

    call borrow_mesh(mesh, fault, blocks, node_ids, coordinates, tolerance, boundary, allowing, &
                     numbered_from, mask)
    call make_report(call_mesh, mesh%c, options, report, fault, comm, stat, errmsg)
  end subroutine

  ! The same, for later. It borrows the arrays as gridcheck_coloring_validator does.
  subroutine gridcheck_mesh_validator(blocks, validator, comm, node_ids, coordinates, tolerance, &
                                      boundary, allowing, numbered_from, mask, options, stat, &
                                      errmsg)
    type(gridcheck_elements), intent(in) :: blocks(:)
    type(gridcheck_validator), intent(inout), target :: validator
    type(*), intent(in), optional, target :: comm(..)
    type(*), intent(inout), optional, target :: node_ids(..), coordinates(..)
    real(c_double), intent(in), optional :: tolerance
    type(gridcheck_elements), intent(in), optional :: boundary(:)
    integer, intent(in), optional :: allowing(:), numbered_from
    integer(c_int8_t), intent(inout), optional, target :: mask(:)
    type(gridcheck_options), intent(in), optional :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(borrowed_mesh), target :: mesh
    character(:), allocatable :: fault

    call borrow_mesh(mesh, fault, blocks, node_ids, coordinates, tolerance, boundary, allowing, &
                     numbered_from, mask)
    call make_validator(call_mesh, mesh%c, options, validator, fault, comm, stat, errmsg)
  end subroutine
end module
