#include "program/mesh_arrays.hpp"

#include <cmath>

#include <gridcheck/ids.hpp>

#include "program/io/meshes/mesh_file.hpp"
#include "program/mesh_nodes.hpp"

namespace gridcheck::cli {
namespace {

using Pieces = std::vector<io::Piece>;

/// One file is shared, and several are dealt out whole. Only rank 0 can read a pipe.
Pieces read_pieces(const World& world, const std::vector<MeshFile>& named, bool with_sides,
                   Progress& progress) {
  std::vector<io::SharedFile> files;
  for (const MeshFile& file : named)
    files.insert(files.end(), file.pieces.begin(), file.pieces.end());
  const bool has_pipe =
      std::any_of(files.begin(), files.end(), std::mem_fn(&io::SharedFile::is_pipe));
  if (has_pipe && world.rank() != 0) return {};
  const io::Share share{world.rank(), has_pipe ? 1 : world.size()};
  std::int64_t before = 0;
  io::MeshReading reading{
      files.size() == 1 ? share : io::Share(), with_sides,
      [&](std::int64_t elements) { progress.show(before + elements, "element", 0, 1); }};
  if (files.size() == 1) return io::read_mesh(files[0], reading);
  Pieces pieces;
  const auto [first, last] = share.of(static_cast<std::int64_t>(files.size()));
  for (std::int64_t k = first; k < last; ++k) {
    for (io::Piece& piece : io::read_mesh(files[k], reading)) {
      for (const io::ElementBlock& block : piece.blocks)
        before += static_cast<std::int64_t>(block.ids.size());
      pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

/// What holds for any piece of any rank.
struct Traits {
  std::int64_t dimension = 0;
  std::int64_t is_shared = 0;
  std::int64_t lacks_node_ids = 0;
  std::int64_t winds_wedges_either_way = 0;
};

Traits traits_of(const World& world, const Pieces& pieces) {
  Traits traits;
  for (const io::Piece& piece : pieces) {
    for (const io::ElementBlock& block : piece.blocks)
      traits.dimension = std::max<std::int64_t>(traits.dimension, block.dimension());
    traits.is_shared |= piece.is_shared ? 1 : 0;
    traits.lacks_node_ids |= !piece.has_node_ids && piece.node_count > 0 ? 1 : 0;
    traits.winds_wedges_either_way |= piece.winds_wedges_either_way ? 1 : 0;
  }
  world.max(&traits.dimension, sizeof traits / sizeof(std::int64_t));
  return traits;
}

/// Counts the elements, and leaves out those that are not checked.
void choose_blocks(io::Piece& piece, int dimension, bool with_boundary, MeshCounts& counts) {
  counts.ghosts += piece.ghosts;
  counts.lower += piece.points;
  const auto is_left_out = [&](const io::ElementBlock& block) {
    return block.dimension() < dimension - (with_boundary ? 1 : 0);
  };
  for (const io::ElementBlock& block : piece.blocks) {
    const int shape = block.has_polyhedra ? MeshCounts::polyhedra : static_cast<int>(block.shape);
    (block.dimension() == dimension ? counts.shapes[shape]
     : is_left_out(block)           ? counts.lower
                          : counts.boundary) += static_cast<std::int64_t>(block.ids.size());
  }
  piece.blocks.erase(std::remove_if(piece.blocks.begin(), piece.blocks.end(), is_left_out),
                     piece.blocks.end());
}

/// They would count as copies of one node, and so hide a seam. Collective if the piece is shared.
void require_unique_nodes(const World& world, const io::Piece& piece) {
  if (!piece.has_node_ids) return;
  const Ids ids(Cells(piece.nodes.empty() ? nullptr : &piece.nodes[0].id,
                      {static_cast<std::int64_t>(piece.nodes.size())}, {io::node_words}));
  const Report report = piece.is_shared ? validate(ids, world.handle()) : validate_local(ids);
  if (report.valid()) return;
  const Violation& first = report.violations()[0];
  throw io::InputError(piece.file, std::to_string(first.count) + " of its nodes have the ID " +
                                       std::to_string(first.value));
}

/// The IDs that a file gives to the cells of the mesh. Its boundary may be numbered apart.
void append_cell_ids(const io::Piece& piece, int dimension, io::Numbers& ids) {
  for (const io::ElementBlock& block : piece.blocks) {
    if (!piece.has_element_ids || block.dimension() != dimension) continue;
    auto* from = block.ids.begin();
    for (const std::int64_t element : block.continuing) {
      ids.insert(ids.end(), from, block.ids.begin() + element);
      from = block.ids.begin() + element + 1;
    }
    ids.insert(ids.end(), from, block.ids.end());
  }
}

/// A solver would keep only one of them. Unlike a node, an element is in one piece. Collective.
void require_unique_elements(const World& world, const Pieces& pieces, int dimension) {
  io::Numbers ids;
  io::Numbers ends;
  world.together([&] {
    for (const io::Piece& piece : pieces) {
      append_cell_ids(piece, dimension, ids);
      ends.push_back(static_cast<std::int64_t>(ids.size()));
    }
  });
  const Report report = validate(Ids(ids), world.handle());
  if (report.valid()) return;
  const Violation& first = report.violations()[0];
  world.together([&] {
    const auto slot = std::find(ids.begin(), ids.end(), first.value) - ids.begin();
    const auto end = std::upper_bound(ends.begin(), ends.end(), slot);
    if (end == ends.end()) return;
    throw io::InputError(pieces[end - ends.begin()].file, std::to_string(first.count) +
                                                              " elements of the mesh have the ID " +
                                                              std::to_string(first.value));
  });
}

/// Without IDs of their own, nodes and elements are numbered on from piece to piece.
void number_through(const World& world, Pieces& pieces) {
  std::int64_t nodes = 0;
  std::int64_t elements = 0;
  for (const io::Piece& piece : pieces) {
    nodes += piece.node_count;
    elements += piece.element_count;
  }
  nodes = world.sum_below(nodes);
  elements = world.sum_below(elements);
  for (io::Piece& piece : pieces) {
    for (std::size_t row = 0; !piece.has_node_ids && row < piece.nodes.size(); ++row)
      piece.nodes[row].id += nodes;
    for (io::ElementBlock& block : piece.blocks) {
      for (std::size_t k = 0; !piece.has_element_ids && k < block.ids.size(); ++k)
        block.ids[k] += elements;
    }
    nodes += piece.node_count;
    elements += piece.element_count;
  }
}

void find_box(const World& world, MeshArrays& mesh) {
  std::array<double, 6> ends{};
  ends.fill(-HUGE_VAL);
  for (const io::Node& node : mesh.nodes) {
    for (int axis = 0; axis < 3; ++axis) {
      ends[axis] = std::max(ends[axis], -node.at[axis]);
      ends[3 + axis] = std::max(ends[3 + axis], node.at[axis]);
    }
  }
  detail::check_mpi(
      MPI_Allreduce(MPI_IN_PLACE, ends.data(), 6, MPI_DOUBLE, MPI_MAX, world.handle()));
  for (int axis = 0; axis < 3; ++axis) {
    mesh.low[axis] = 0.0 - ends[axis];
    mesh.high[axis] = 0.0 + ends[3 + axis];
  }
}

}  // namespace

std::vector<MeshFile> find_mesh_files(const World& world, const std::vector<std::string>& paths) {
  std::vector<MeshFile> files;
  world.from_root(files, [&] {
    if (std::count(paths.begin(), paths.end(), "-") > 1)
      throw std::invalid_argument("standard input can be read only once");
    for (const std::string& path : paths) {
      const io::SharedFile file(path);
      files.push_back({path, io::mesh_format(file), io::files_of_pieces(file)});
    }
  });
  return files;
}

MeshArrays read_mesh_arrays(const World& world, const std::vector<MeshFile>& files,
                            bool with_boundary, Progress& progress) {
  Pieces pieces;
  world.together([&] { pieces = read_pieces(world, files, with_boundary, progress); });
  const Traits traits = traits_of(world, pieces);
  if (traits.dimension < 2) throw io::InputError(files[0].name, "it has no surfaces or solids");
  MeshArrays mesh;
  mesh.dimension = static_cast<int>(traits.dimension);
  mesh.winds_wedges_either_way = traits.winds_wedges_either_way != 0;
  for (io::Piece& piece : pieces) choose_blocks(piece, mesh.dimension, with_boundary, mesh.counts);
  world.add_up(mesh.counts);

  if (traits.is_shared != 0) {
    require_unique_nodes(world, pieces[0]);
    fetch_nodes(world, pieces[0]);
  }
  world.together([&] {
    for (io::Piece& piece : pieces) {
      if (!piece.is_shared) require_unique_nodes(world, piece);
      drop_excused(piece);
    }
  });
  if (traits.is_shared == 0 && world.totals(static_cast<std::int64_t>(pieces.size()))[0] > 1) {
    mesh.is_joined_by_position = traits.lacks_node_ids != 0;
    world.together([&] {
      for (const io::Piece& piece : pieces) {
        if (mesh.is_joined_by_position && piece.has_node_ids && !piece.nodes.empty())
          throw io::InputError(piece.file,
                               "it has global IDs of nodes, but another piece has none");
      }
    });
    number_through(world, pieces);
    if (mesh.is_joined_by_position) join_by_position(world, pieces);
  }
  require_unique_elements(world, pieces, mesh.dimension);
  world.together([&] {
    for (io::Piece& piece : pieces) {
      auto rows = rows_of_blocks(piece, static_cast<std::int64_t>(mesh.nodes.size()));
      for (std::size_t k = 0; k < rows.size(); ++k)
        mesh.blocks.push_back({std::move(piece.blocks[k]), std::move(rows[k])});
      if (mesh.nodes.empty()) mesh.nodes.swap(piece.nodes);
      mesh.nodes.insert(mesh.nodes.end(), piece.nodes.begin(), piece.nodes.end());
      piece.nodes = std::vector<io::Node>();
    }
  });
  find_box(world, mesh);
  return mesh;
}

}  // namespace gridcheck::cli
