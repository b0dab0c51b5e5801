#include "program/io/vtk/grid.hpp"

#include "core/fail.hpp"
#include "program/io/vtk/cell_types.hpp"

namespace gridcheck::io::vtk {
namespace {

constexpr std::int64_t portion = 8192;

void read_points(Input& input, const Grid& grid, Share share, Piece& piece) {
  const auto [first, last] = share.of(grid.point_count);
  ArrayReader points(input, grid.points);
  ArrayReader ids(input, grid.point_ids);
  points.skip(3 * first);
  if (piece.has_node_ids) ids.skip(first);
  std::vector<double> xyz;
  Numbers some_ids;
  for (std::int64_t row = first; row < last; row += portion) {
    const std::int64_t count = std::min(portion, last - row);
    points.read(3 * count, xyz);
    if (piece.has_node_ids) ids.read(count, some_ids);
    for (std::int64_t i = 0; i < count; ++i) {
      piece.nodes.push_back({row + i,
                             piece.has_node_ids ? some_ids[i] : row + i,
                             {xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]}});
    }
  }
  if (last < grid.point_count) return;
  points.require_end();
  ids.require_end();
}

/// The faces of polyhedra in the XML format. Each rank holds all.
class Faces {
 public:
  Faces(Input& input, const Grid& grid) : is_indirect_(grid.polyhedron_offsets.exists()) {
    const auto all = [&](const Array& array) { return ArrayReader(input, array).rest(); };
    keys_ = all(is_indirect_ ? grid.face_connectivity : grid.faces);
    ends_ = all(is_indirect_ ? grid.polyhedron_offsets : grid.face_ends);
    face_ends_ = all(grid.face_offsets);
    faces_ = all(grid.polyhedron_to_faces);
    // Other cells may have -1.
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      if (ends_[i] < 0) ends_[i] = i > 0 ? ends_[i - 1] : 0;
    }
  }

  /// As Piece::add_polyhedron() takes them.
  const Numbers& of(std::int64_t cell) {
    stream_.clear();
    const auto [first, last] = list(ends_, cell, is_indirect_ ? faces_ : keys_, cell);
    if (!is_indirect_) return stream_ = Numbers(first, last);
    stream_.push_back(last - first);
    for (const std::int64_t* face = first; face != last; ++face) {
      const auto [begin, end] = list(face_ends_, *face, keys_, cell);
      stream_.push_back(end - begin);
      stream_.insert(stream_.end(), begin, end);
    }
    return stream_;
  }

 private:
  static std::pair<const std::int64_t*, const std::int64_t*> list(const Numbers& ends,
                                                                  std::int64_t k,
                                                                  const Numbers& items,
                                                                  std::int64_t cell) {
    const bool exists = static_cast<std::size_t>(k) < ends.size();
    const std::int64_t begin = exists && k > 0 ? ends[k - 1] : 0;
    if (!exists || begin < 0 || ends[k] < begin ||
        ends[k] > static_cast<std::int64_t>(items.size()))
      detail::fail("the faces of the polyhedron at index {} are missing", cell);
    return {items.data() + begin, items.data() + ends[k]};
  }

  bool is_indirect_;
  Numbers keys_;
  Numbers ends_;
  Numbers face_ends_;
  Numbers faces_;
  Numbers stream_;
};

/// Gives the points of one cell after another.
class ListReader {
 public:
  ListReader(Input& input, const CellList& list)
      : list_(list), connectivity_(input, list.connectivity), offsets_(input, list.offsets) {
    if (!list.offsets_start_at_zero) return;
    offsets_.read(1, ends);
    if (ends[0] != 0) offsets_.fail("does not start at 0");
  }

  void skip(std::int64_t cells) {
    for (; cells > 0; cells -= portion) {
      if (!list_.offsets.exists()) {
        read(std::min(portion, cells));
        continue;
      }
      connectivity_.skip(read_ends(std::min(portion, cells)));
    }
  }

  void read(std::int64_t cells) {
    if (list_.offsets.exists()) return connectivity_.read(read_ends(cells), keys);
    keys.clear();
    ends.clear();
    for (Numbers some; cells > 0; --cells) {
      connectivity_.read(1, some);
      if (some[0] < 0 || some[0] > most_items) connectivity_.fail("has an impossible size");
      connectivity_.read(some[0], some);
      keys.insert(keys.end(), some.begin(), some.end());
      ends.push_back(static_cast<std::int64_t>(keys.size()));
    }
  }

  void require_end() {
    offsets_.require_end();
    connectivity_.require_end();
  }

  Numbers keys;
  Numbers ends;

 private:
  /// Returns the last.
  std::int64_t read_ends(std::int64_t cells) {
    offsets_.read(cells, ends);
    const std::int64_t start = done_;
    for (std::int64_t& end : ends) {
      if (end < done_ || end > most_items) offsets_.fail("falls, or is too high");
      done_ = end;
      end -= start;
    }
    return done_ - start;
  }

  const CellList& list_;
  ArrayReader connectivity_;
  ArrayReader offsets_;
  std::int64_t done_ = 0;
};

/// One number per cell, if there is such an array.
struct CellData {
  CellData(Input& input, const Array& array, std::int64_t first)
      : exists(array.exists()), reader(input, array) {
    if (exists) reader.skip(first);
  }
  void read(std::int64_t cells) {
    if (exists) reader.read(cells, some);
  }

  bool exists;
  ArrayReader reader;
  Numbers some;
};

void read_cells(Input& input, const Grid& grid, Share share, Piece& piece) {
  const auto [first, last] = share.of(piece.element_count);
  CellData types(input, grid.types, first);
  CellData ids(input, grid.cell_ids, first);
  CellData ghosts(input, grid.ghosts, first);
  Faces faces(input, grid);

  const auto add = [&](std::int64_t type, std::int64_t cell, std::int64_t i,
                       const std::int64_t* keys, std::int64_t count) {
    if (type == polyhedron && grid.has_faces_apart) {
      const Numbers& stream = faces.of(cell);
      keys = stream.data();
      count = static_cast<std::int64_t>(stream.size());
    }
    const std::int64_t id = ids.exists ? ids.some[i] : cell;
    if (!ghosts.exists || (ghosts.some[i] & grid.ghost_bits) == 0)
      return add_cell(piece, type, id, keys, count);
    Piece ghost({}, {});
    add_cell(ghost, type, id, keys, count);
    for (const ElementBlock& block : ghost.blocks)
      piece.excuse(block.keys.data(), static_cast<std::int64_t>(block.keys.size()));
    ++piece.ghosts;
  };
  std::int64_t start = 0;
  for (const CellList& list : grid.lists) {
    const std::int64_t begin = std::clamp<std::int64_t>(first - start, 0, list.count);
    const std::int64_t end = std::clamp<std::int64_t>(last - start, 0, list.count);
    ListReader cells(input, list);
    cells.skip(begin);
    for (std::int64_t done = begin; done < end; done += portion) {
      const std::int64_t count = std::min(portion, end - done);
      cells.read(count);
      for (CellData* data : {&types, &ids, &ghosts}) data->read(count);
      for (std::int64_t i = 0, at = 0; i < count; at = cells.ends[i++])
        add(list.type >= 0 ? list.type : types.some[i], start + done + i, i, cells.keys.data() + at,
            cells.ends[i] - at);
    }
    if (end == list.count) cells.require_end();
    start += list.count;
  }
  if (last < piece.element_count) return;
  for (CellData* data : {&types, &ids, &ghosts}) data->reader.require_end();
}

}  // namespace

void Grid::offer_ghosts(const Array& array) {
  constexpr int duplicate = 1;
  constexpr int refined = 8;
  constexpr int hidden = 32;
  if (array.name != "vtkGhostType" && array.name != "vtkGhostLevels") return;
  ghosts = array;
  ghost_bits = array.name == "vtkGhostType" ? duplicate | refined | hidden : -1;
}

Piece read_grid(Input& input, const Grid& grid, const MeshReading& reading) {
  Piece piece(input.name(), reading.reached);
  piece.is_shared = reading.share.ranks > 1;
  piece.winds_wedges_either_way = true;
  piece.node_count = grid.point_count;
  piece.has_node_ids = grid.point_ids.exists();
  piece.has_element_ids = grid.cell_ids.exists();
  for (const CellList& list : grid.lists) {
    piece.element_count += list.count;
    if (list.count > 0 && list.type < 0 && !grid.types.exists())
      detail::fail("its cells have no types: is it cut short?");
  }
  read_points(input, grid, reading.share, piece);
  read_cells(input, grid, reading.share, piece);
  return piece;
}

}  // namespace gridcheck::io::vtk
