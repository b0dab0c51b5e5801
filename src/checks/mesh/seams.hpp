// The search for free faces, and corners of those, that lie on others.
#pragma once

#include <cmath>

#include "checks/mesh/site.hpp"
#include "checks/mesh/work.hpp"

namespace gridcheck::detail::mesh {

class FaultList;

/// A record of a free face, or of one corner of free faces. It goes on with its corners.
struct Piece {
  static constexpr int words = 3 + Site::words;

  Word length;
  Word number;   ///< As in a Hit.
  double reach;  ///< A thousandth of the shortest edge.
  Site site;     ///< Likewise.

  GRIDCHECK_INLINE int size() const { return static_cast<int>((length - words) / 3); }
  GRIDCHECK_INLINE Vector* corners() { return reinterpret_cast<Vector*>(&length + words); }
  const Vector* corners() const { return reinterpret_cast<const Vector*>(&length + words); }
};

/// Finds `coincident` and `nonconforming`, and lists the latter. Collective.
void find_seams(Work& work, FaultList& list);

// The kernels that it needs.

/// Around this rank's free faces.
Box box_of_surface(Work& work);

/// The next portion of the corners, or of the faces, of up to `8 * most`. It stays in the arena.
counting::Records write_pieces(Work& work, bool of_corners, counting::Cursor& cursor, Index most);

/// The hits are in the space's memory.
void flag_hits(Work& work, const Hit* hits, Index count);

/// Shows all rows of a node that it coincides with another, and counts those nodes. Collective.
void spread_coincident(Work& work);

}  // namespace gridcheck::detail::mesh
