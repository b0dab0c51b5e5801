// Nodes and elements are numbered from 1 by their places, the latter through all blocks. Maps may
// give them IDs. Corners are in Gmsh's order.
#include "program/io/exodus/exodus.hpp"

#include <numeric>
#include <optional>

#include "core/fail.hpp"
#include "program/io/netcdf/file.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io::exodus {
namespace {

using gridcheck::Shape;

constexpr std::int64_t portion = 1 << 16;

/// Of a block's elements.
struct Topology {
  std::optional<Shape> shape;  ///< None for points.
  bool is_shell = false;       ///< Its first two sides are its faces.
};

/// As in the Exodus library, the first letters decide.
Topology topology_of(const std::string& type, std::int64_t nodes, std::int64_t space) {
  const std::string start = upper(type).substr(0, 3);
  if (start == "TET") return {Shape::tetrahedron};
  if (start == "PYR") return {Shape::pyramid};
  if (start == "WED") return {Shape::wedge};
  if (start == "HEX") return {Shape::hexahedron};
  if (start == "QUA") return {Shape::quadrilateral};
  if (start == "TRI") return {Shape::triangle, space == 3};
  if (start == "SHE" && (nodes == 2 || (nodes == 3 && space == 2))) return {Shape::line};
  if (start == "SHE")
    return {nodes == 3 || nodes == 6 || nodes == 7 ? Shape::triangle : Shape::quadrilateral, true};
  if (start == "SPH" || start == "CIR") return {};
  for (const char* line : {"BAR", "BEA", "TRU", "EDG", "LIN", "ROD", "SPR"}) {
    if (start == line) return {Shape::line};
  }
  detail::fail("gridcheck does not know the element type {}", shown(type));
}

/// The corners of a side, which counts from 1, as digits.
std::string_view side_of_solid(Shape shape, std::int64_t side) {
  static const std::vector<std::string_view> sides[] = {
      {"013", "123", "032", "021"},
      {"014", "124", "234", "304", "0321"},
      {"0143", "1254", "0352", "021", "345"},
      {"0154", "1265", "2376", "0473", "0321", "4567"}};
  const auto& all = sides[static_cast<int>(shape) - static_cast<int>(Shape::tetrahedron)];
  return side >= 1 && side <= static_cast<std::int64_t>(all.size()) ? all[side - 1] : "";
}

/// Lists of any lengths.
struct Lists {
  Numbers offsets = {0};
  Numbers items = {};

  std::int64_t size() const { return static_cast<std::int64_t>(offsets.size()) - 1; }
  const std::int64_t* begin(std::int64_t k) const { return items.data() + offsets[k]; }
  std::int64_t length(std::int64_t k) const { return offsets[k + 1] - offsets[k]; }
};

class Reader {
 public:
  Reader(const SharedFile& file, const MeshReading& reading)
      : file_(netcdf::open(file)), reading_(reading), piece_(file.name(), reading.reached) {}

  Piece read() {
    if (!file_->dimension("num_dim"))
      detail::fail("this is netCDF or HDF5, but no Exodus II mesh: it has no dimension num_dim");
    space_ = size("num_dim");
    if (space_ > 3) detail::fail("it has {} dimensions of space", space_);
    piece_.is_shared = reading_.share.ranks > 1;
    piece_.node_count = size("num_nodes");
    piece_.element_count = size("num_elem");
    piece_.has_node_ids = file_->has("node_num_map");
    piece_.has_element_ids = file_->has("elem_num_map");
    read_nodes();
    if (reading_.with_sides) read_side_sets();
    read_blocks();
    return std::move(piece_);
  }

 private:
  std::int64_t size(const std::string& dimension) const {
    return file_->dimension(dimension).value_or(0);
  }

  /// One that has this shape.
  netcdf::Variable variable(const std::string& name, const Numbers& shape) const {
    netcdf::Variable found = file_->variable(name);
    if (Numbers(found.shape.begin(), found.shape.end()) != shape)
      detail::fail("its variable {} does not have the size that the counts call for", name);
    return found;
  }

  Numbers all_of(const std::string& name) const {
    const netcdf::Variable found = file_->variable(name);
    Numbers numbers;
    if (found.shape.empty()) detail::fail("its variable {} is no list", name);
    file_->read(found, {0, static_cast<std::int64_t>(found.shape[0])}, numbers, {});
    return numbers;
  }

  void read_ids(const char* map, std::int64_t total, netcdf::Rows rows, Numbers& ids) const {
    if (file_->has(map)) return file_->read(variable(map, {total}), rows, ids, {});
    ids.resize(rows.count);
    std::iota(ids.begin(), ids.end(), rows.first + 1);
  }

  void read_nodes() {
    const std::int64_t total = piece_.node_count;
    const auto [first, last] = reading_.share.of(total);
    Numbers ids;
    std::vector<double> values;
    for (std::int64_t row = first; row < last; row += portion) {
      const std::int64_t count = std::min(portion, last - row);
      read_ids("node_num_map", total, {row, count}, ids);
      for (std::int64_t i = 0; i < count; ++i) piece_.nodes.push_back({row + i + 1, ids[i]});
      for (int axis = 0; axis < space_; ++axis) {
        if (file_->has("coordx")) {
          file_->read(variable(std::string("coord") + "xyz" [axis], { total }), {row, count},
                      values);
        } else {
          file_->read(variable("coord", {space_, total}), {row, count, axis}, values);
        }
        for (std::int64_t i = 0; i < count; ++i) piece_.nodes[row - first + i].at[axis] = values[i];
      }
    }
  }

  void read_side_sets() {
    for (std::int64_t set = 1; set <= size("num_side_sets"); ++set) {
      const std::string number = std::to_string(set);
      if (size("num_side_ss" + number) == 0) continue;
      const Numbers elements = all_of("elem_ss" + number);
      const Numbers sides = all_of("side_ss" + number);
      if (sides.size() != elements.size()) detail::fail("side set {} is damaged", set);
      for (std::size_t i = 0; i < sides.size(); ++i) {
        if (elements[i] < 1 || elements[i] > piece_.element_count)
          detail::fail("side set {} has the element at place {}, and there is none", set,
                       elements[i]);
        sides_.emplace_back(elements[i] - 1, sides[i]);
      }
    }
    std::sort(sides_.begin(), sides_.end());
  }

  /// Calls `add(side)` for those of an element. Elements come in their order.
  template <class Add>
  void for_sides(std::int64_t element, std::int64_t id, const Add& add) {
    for (; next_side_ < sides_.size() && sides_[next_side_].first <= element; ++next_side_) {
      const auto [owner, side] = sides_[next_side_];
      if (owner == element && !add(side))
        detail::fail("a side set has side {} of element {}, which has none such", side, id);
    }
  }

  void add(Topology topology, std::int64_t element, std::int64_t id, const std::int64_t* keys,
           std::int64_t count) {
    if (!topology.shape) return static_cast<void>(++piece_.points);
    const Shape shape = *topology.shape;
    piece_.add(shape, id, keys, count);
    for_sides(element, id, [&](std::int64_t side) {
      if (shape == Shape::line || (topology.is_shell && (side == 1 || side == 2))) return true;
      std::int64_t corners[4] = {};
      if (shape >= Shape::tetrahedron) {
        const std::string_view digits = side_of_solid(shape, side);
        if (digits.empty()) return false;
        for (std::size_t k = 0; k < digits.size(); ++k) corners[k] = keys[digits[k] - '0'];
        piece_.add(digits.size() == 3 ? Shape::triangle : Shape::quadrilateral, id, corners,
                   static_cast<std::int64_t>(digits.size()));
        return true;
      }
      const std::int64_t edges = shape == Shape::polygon ? count : corners_of(shape);
      const std::int64_t first_edge = topology.is_shell ? 3 : 1;
      if (side < first_edge || side - first_edge >= edges) return false;
      corners[0] = keys[side - first_edge];
      corners[1] = keys[(side - first_edge + 1) % edges];
      piece_.add(Shape::line, id, corners, 2);
      return true;
    });
  }

  /// Each rank holds all of these.
  void append_lists(const std::string& lengths, const std::string& items, Lists& lists) const {
    const Numbers more = all_of(items);
    lists.items.insert(lists.items.end(), more.begin(), more.end());
    const auto total = static_cast<std::int64_t>(lists.items.size());
    const auto refuse = [&] {
      detail::fail("its variables {} and {} do not agree", lengths, items);
    };
    if (file_->variable(items).shape.size() == 2) {
      const auto width = static_cast<std::int64_t>(file_->variable(items).shape[1]);
      while (lists.offsets.back() < total) lists.offsets.push_back(lists.offsets.back() + width);
      return;
    }
    for (const std::int64_t length : all_of(lengths)) {
      if (length < 0 || length > total - lists.offsets.back()) refuse();
      lists.offsets.push_back(lists.offsets.back() + length);
    }
    if (lists.offsets.back() != total) refuse();
  }

  void add_polyhedron(std::int64_t element, std::int64_t id, const std::int64_t* faces,
                      std::int64_t count) {
    for (std::int64_t block = 1; !has_faces_ && block <= size("num_fa_blk"); ++block) {
      const std::string number = std::to_string(block);
      if (size("num_fa_in_blk" + number) > 0)
        append_lists("fbepecnt" + number, "fbconn" + number, faces_);
    }
    has_faces_ = true;
    Numbers stream{count};
    for (std::int64_t k = 0; k < count; ++k) {
      if (faces[k] < 1 || faces[k] > faces_.size())
        detail::fail("element {} has the face {}, and there is none", id, faces[k]);
      const std::int64_t face = faces[k] - 1;
      stream.push_back(faces_.length(face));
      stream.insert(stream.end(), faces_.begin(face), faces_.begin(face + 1));
    }
    piece_.add_polyhedron(id, stream.data(), static_cast<std::int64_t>(stream.size()));
    for_sides(element, id, [&](std::int64_t side) {
      if (side < 1 || side > count) return false;
      piece_.add(Shape::polygon, id, faces_.begin(faces[side - 1] - 1),
                 faces_.length(faces[side - 1] - 1));
      return true;
    });
  }

  /// This rank has the rows from `first` to `last` of a block that starts with element `start`.
  void read_block(const std::string& number, std::int64_t start, std::int64_t total,
                  std::int64_t first, std::int64_t last) {
    const bool has_faces = !file_->has("connect" + number) && file_->has("facconn" + number);
    const std::string name = (has_faces ? "facconn" : "connect") + number;
    const std::string type = file_->attribute(name, "elem_type");
    const bool has_lists = has_faces || upper(type) == "NSIDED";
    const std::int64_t width = size("num_nod_per_el" + number);
    const Topology topology =
        has_lists ? Topology{Shape::polygon} : topology_of(type, width, space_);
    Lists lists;
    if (has_lists) append_lists("ebepecnt" + number, name, lists);
    if (has_lists && lists.size() != total) detail::fail("block {} has a false count", number);
    const netcdf::Variable connect =
        has_lists ? netcdf::Variable() : variable(name, {total, width});
    Numbers ids;
    Numbers keys;
    for (std::int64_t row = first; row < last; row += portion) {
      const std::int64_t count = std::min(portion, last - row);
      read_ids("elem_num_map", piece_.element_count, {start + row, count}, ids);
      if (!has_lists) file_->read(connect, {row, count}, keys, {});
      for (std::int64_t i = 0, k = row; i < count; ++i, ++k) {
        const std::int64_t* const own = has_lists ? lists.begin(k) : keys.data() + i * width;
        const std::int64_t length = has_lists ? lists.length(k) : width;
        has_faces ? add_polyhedron(start + k, ids[i], own, length)
                  : add(topology, start + k, ids[i], own, length);
      }
    }
  }

  void read_blocks() {
    const auto [first, last] = reading_.share.of(piece_.element_count);
    const std::int64_t blocks = size("num_el_blk");
    if (blocks > 1 << 24) detail::fail("it cannot have {} blocks", blocks);
    Numbers starts{0};
    for (std::int64_t block = 1; block <= blocks && starts.back() <= most_items; ++block)
      starts.push_back(starts.back() + size("num_el_in_blk" + std::to_string(block)));
    if (starts.back() != piece_.element_count || file_->has("connect" + std::to_string(blocks + 1)))
      detail::fail("it promises {} elements in {} blocks, but those have {}", piece_.element_count,
                   blocks,
                   starts.back() == piece_.element_count ? "more" : std::to_string(starts.back()));
    for (std::int64_t block = 0; block < blocks; ++block) {
      const std::int64_t start = starts[block];
      const std::int64_t total = starts[block + 1] - start;
      if (total == 0) continue;
      read_block(std::to_string(block + 1), start, total,
                 std::clamp<std::int64_t>(first - start, 0, total),
                 std::clamp<std::int64_t>(last - start, 0, total));
    }
  }

  std::unique_ptr<netcdf::File> file_;
  const MeshReading& reading_;
  Piece piece_;
  std::int64_t space_ = 0;
  std::vector<std::pair<std::int64_t, std::int64_t>> sides_;  ///< The element from 0, and its side.
  std::size_t next_side_ = 0;
  Lists faces_;
  bool has_faces_ = false;
};

}  // namespace

Piece read(const SharedFile& file, const MeshReading& reading) {
  return Reader(file, reading).read();
}

}  // namespace gridcheck::io::exodus
