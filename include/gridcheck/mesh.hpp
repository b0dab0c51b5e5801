/// \file
/// Is this distributed mesh sound, and where is it not?
#pragma once

#include <mpi.h>

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include <gridcheck/field.hpp>
#include <gridcheck/validate.hpp>

namespace gridcheck {

/// The shapes of elements. Their corners are in Gmsh's order.
enum class Shape : std::uint8_t {
  line,           ///< 2 corners. It serves only as the boundary of a surface.
  triangle,       ///< 3, anticlockwise.
  quadrilateral,  ///< 4, anticlockwise.
  polygon,        ///< 3 or more, anticlockwise.
  tetrahedron,    ///< 4. Seen from the last, the others go round anticlockwise.
  pyramid,        ///< 5. Seen from the last, the others go round anticlockwise.
  wedge,          ///< 6. Seen from the last three, the first three go round anticlockwise.
  hexahedron,     ///< 8. Seen from the last four, the first four go round anticlockwise.
};

namespace detail {

/// Where the winding that most elements have is the right one, as in files.
struct Majority {
  bool of_wedges = false;
  bool in_plane = false;  ///< Of a surface that has two coordinates, or one that is constant.
};

}  // namespace detail

/// A block of elements of one shape, borrowed. It may be empty.
class Elements {
 public:
  /// `nodes` has the corners of one element after another, or the extents (n, k). There the corners
  /// come first in each row, and any further nodes are those of a higher order.
  ///
  /// Such further nodes are checked only for being unknown, repeated, unused or a mismatch.
  Elements(Shape shape, const Cells& nodes) : shape_(shape), nodes_(nodes) {}

  /// For Shape::polygon: polygon i has `nodes[offsets[i]]` up to, not including,
  /// `nodes[offsets[i + 1]]`. Offsets may also count from 1.
  Elements(Shape shape, const Cells& nodes, const Cells& offsets)
      : shape_(shape), nodes_(nodes), offsets_{offsets} {}

  /// `face_offsets` cuts the nodes into faces, and `cell_offsets` the faces into polyhedra. A face
  /// between two polyhedra is listed in both, and may go round either way.
  static Elements polyhedra(const Cells& nodes, const Cells& face_offsets,
                            const Cells& cell_offsets) {
    Elements elements(Shape::polygon, nodes, face_offsets);
    elements.offsets_.push_back(cell_offsets);
    return elements;
  }

  /// One ID per element, by which a report names it.
  [[nodiscard]] Elements with_ids(const Cells& ids) const {
    Elements elements = *this;
    elements.ids_ = {ids};
    return elements;
  }

  /// Each call sets `mask[i]` to 1 if element i takes part in a violation, and else to 0. It is in
  /// the memory of the elements.
  [[nodiscard]] Elements marking(const Output<std::uint8_t>& mask) const {
    Elements elements = *this;
    elements.mask_ = {mask};
    return elements;
  }

 private:
  friend struct detail::Access;
  Shape shape_;
  Cells nodes_;
  // Not std::optional: GCC warns users whenever an empty one is copied.
  std::vector<Cells> offsets_;
  std::vector<Cells> ids_;
  std::vector<Output<std::uint8_t>> mask_;
};

/// The elements that this rank owns, without ghosts. They are all solids or all surfaces. Unless
/// with_node_ids() says otherwise, they hold the global IDs of their nodes, which may be any
/// integers.
class Mesh {
 public:
  /// Any number of blocks. Ranks may have different ones, or none.
  explicit Mesh(std::vector<Elements> blocks) : blocks_(std::move(blocks)) {}
  /// Likewise.
  explicit Mesh(std::initializer_list<Elements> blocks) : blocks_(blocks) {}
  /// One block.
  explicit Mesh(const Elements& block) : blocks_{block} {}

  /// The elements hold indices into this rank's nodes, and row i of those has the global ID
  /// `ids[i]`. Rows with the same ID, on any ranks, are copies of one node.
  [[nodiscard]] Mesh with_node_ids(const Cells& ids) const {
    Mesh mesh = *this;
    mesh.node_ids_ = {ids};
    return mesh;
  }

  /// Those indices start at `first`, which is 0 or 1.
  [[nodiscard]] Mesh numbered_from(int first) const {
    Mesh mesh = *this;
    mesh.origin_ = first;
    return mesh;
  }

  /// One row of 2 or 3 finite numbers per row of nodes. The copies of a node may differ by
  /// `tolerance` in each. Without with_node_ids(), row i is node i, and there must be one rank.
  ///
  /// A flat array has one node after another. The geometry is computed in double, and a rank takes
  /// it from its first row of each node.
  [[nodiscard]] Mesh with_coordinates(const Field& coordinates, double tolerance = 0) const {
    Mesh mesh = *this;
    mesh.coordinates_ = {coordinates};
    mesh.tolerance_ = tolerance;
    return mesh;
  }

  /// Adds blocks of the faces that are meant to be free: surfaces for solids, and lines for
  /// surfaces. Any rank may hold any of them.
  ///
  /// One that lies on an inner face is no fault.
  [[nodiscard]] Mesh with_boundary(const std::vector<Elements>& blocks) const {
    Mesh mesh = *this;
    mesh.boundary_.insert(mesh.boundary_.end(), blocks.begin(), blocks.end());
    mesh.has_boundary_ = true;
    return mesh;
  }

  /// Adds kinds that are no violations. Each is still counted, as a statistic of its name.
  [[nodiscard]] Mesh allowing(const std::vector<Kind>& kinds) const {
    Mesh mesh = *this;
    mesh.allowed_.insert(mesh.allowed_.end(), kinds.begin(), kinds.end());
    return mesh;
  }

  /// Each call sets `mask[i]` to 1 if row i of the nodes is `unused_node`, `mismatch` or
  /// `coincident`, and else to 0.
  [[nodiscard]] Mesh marking_nodes(const Output<std::uint8_t>& mask) const {
    Mesh mesh = *this;
    mesh.mask_ = {mask};
    return mesh;
  }

 private:
  friend struct detail::Access;
  std::vector<Elements> blocks_;
  std::vector<Elements> boundary_;
  std::vector<Cells> node_ids_;
  std::vector<Field> coordinates_;
  std::vector<Output<std::uint8_t>> mask_;
  std::vector<Kind> allowed_;
  double tolerance_ = 0;
  int origin_ = 0;
  bool has_boundary_ = false;
  detail::Majority majority_;
};

namespace detail {
GRIDCHECK_EXPORT Report validate(SpaceRef space, const Mesh& mesh, Ranks ranks,
                                 const Options& options);
GRIDCHECK_EXPORT KeptCheck* keep(SpaceRef space, const Mesh& mesh, Ranks ranks,
                                 const Options& options);
}  // namespace detail

/// Derives the faces, and reports each Kind that concerns meshes. Report::keys() has the global IDs
/// of the nodes at fault, and a violation's `places` are elements, counted through a rank's blocks,
/// or rows of nodes. The statistics are "elements", "nodes", "faces", "free_faces", "parts" and
/// "surfaces". Collective.
///
/// A surface is a set of free faces that hang together by nodes, so a cavity is a second one.
///
/// Violations are listed by kind and then by key. A key has up to 256 nodes, ascending. For a part
/// it is the lowest node, and for `unknown_node` the index. Slots count through a rank's boundary
/// apart from its blocks. `cells` has the elements' IDs, or else their numbers through all ranks.
/// Only `places` depends on the partition, and `cells` too if the elements have no IDs. Where a
/// node or a face lies on several others, the text names the lowest, or any if there are more than
/// 200.
///
/// These are an Error: a length that is no multiple of the corners, offsets that fall, a polygon or
/// a face with fewer than three corners, a polyhedron with fewer than four faces, solids beside
/// surfaces, coordinates that do not match the node IDs in number, and a coordinate that is not
/// finite.
///
/// By default a rank takes at most 64 MB plus 16 bytes per corner, or the least that will do if
/// that is more. The limit does not cover the report, and some 250 bytes per block. The least is,
/// in bytes:
/// - about 22,000, and 1,000 per rank;
/// - 12 per element;
/// - 2 per corner, and 256 per corner of the largest element;
/// - 8 per part of the rank's own elements, and 56 more if the whole has several parts;
/// - up to 40 per node, and 16 more with coordinates;
/// - 4 per corner that is not read in place, and up to 7 more if the elements hold IDs;
/// - about 10 more per corner of a polygon or of a polyhedron's face.
inline Report validate(const Mesh& mesh, MPI_Comm comm, const Options& options = {}) {
  return detail::validate({}, mesh, comm, options);
}

/// The same in this process. Needs no MPI.
inline Report validate_local(const Mesh& mesh, const Options& options = {}) {
  return detail::validate({}, mesh, std::nullopt, options);
}

}  // namespace gridcheck
