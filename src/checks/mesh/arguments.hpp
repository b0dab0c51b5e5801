// Checks the caller's arrays, as far as that needs no look into them. All of it throws Error.
#pragma once

#include <string>
#include <vector>

#include "checks/mesh/access.hpp"
#include "checks/mesh/part.hpp"
#include "comm/comm.hpp"

namespace gridcheck::detail::mesh {

/// A bit for each Kind.
using Kinds = std::uint32_t;
GRIDCHECK_INLINE constexpr Kinds bit_of(Kind kind) { return Kinds{1} << static_cast<int>(kind); }

/// The kinds that concern meshes are those from this on.
inline constexpr int first_kind = static_cast<int>(Kind::mismatch);

inline bool concerns_nodes(Kind kind) {
  return kind == Kind::mismatch || kind == Kind::unused_node || kind == Kind::coincident;
}

struct Arguments {
  explicit Arguments(const MeshSpec& spec);

  std::vector<Block> blocks;
  Column node_ids;
  Coordinates coordinates;
  std::uint8_t* node_mask = nullptr;
  Index rows = -1;  ///< Of nodes, or -1 where the elements hold IDs.
  Index elements = 0;
  Index boundary = 0;
  Index entries = 0;
  Index faces = 0;    ///< Of polygons and polyhedra.
  int dimension = 0;  ///< 0 if the rank has no elements.
  Kinds allowed = 0;
  bool on_device = false;
  bool has_arrays = false;
  bool has_unsigned_ids = false;  ///< Of 64 bits.
  bool has_signed_ids = false;

 private:
  void add(const MeshSpec& mesh, const ElementsSpec& spec, bool is_boundary, int number);
  void read_nodes(const MeshSpec& spec);
  void note_memory(const Column& column);
  void note_ids(const Column& column);
  void require_masks_apart() const;
};

/// As they are now. `rows` is -1 if they tell the number of nodes.
Coordinates read_coordinates(const Field& field, Index rows, int dimension);

/// Changes when an array other than the coordinates moves, or when any grows or shrinks.
std::uint64_t whereabouts(const MeshSpec& spec);

Same same_question(const MeshSpec& spec);

/// "tetrahedron", "boundary polygon"
std::string noun_of(Shape shape, bool is_polyhedron, bool is_boundary);

/// "block 2 (tetrahedra)"
std::string name_of(const Block& block);

}  // namespace gridcheck::detail::mesh
