#include "program/io/meshes/piece.hpp"

#include "core/fail.hpp"
#include "core/text.hpp"

namespace gridcheck::io {

void Piece::add_polyhedron(std::int64_t id, const std::int64_t* stream, std::int64_t count) {
  const std::int64_t faces = count > 0 ? stream[0] : 0;
  if (faces < 4) detail::fail("polyhedron {} has fewer than 4 faces", id);
  ElementBlock& block = block_for(gridcheck::Shape::polygon, 0, true);
  std::int64_t at = 1;
  for (std::int64_t face = 0; face < faces; ++face) {
    if (at == count || stream[at] >= count - at)
      detail::fail("polyhedron {} ends within its {} faces", id, faces);
    if (stream[at] < 3) detail::fail("polyhedron {} has a face of fewer than 3 nodes", id);
    block.keys.append(stream + at + 1, stream[at]);
    block.offsets.push_back(static_cast<std::int64_t>(block.keys.size()));
    at += 1 + stream[at];
  }
  if (at < count) detail::fail("polyhedron {} goes on after its {} faces", id, faces);
  block.ids.append(&id, 1);
  block.cell_offsets.push_back(static_cast<std::int64_t>(block.offsets.size()) - 1);
}

void Piece::refuse(std::int64_t id, std::int64_t count) {
  detail::fail("element {} has {}, which is too few for its shape", id,
               detail::counted(count, "node"));
}

}  // namespace gridcheck::io
