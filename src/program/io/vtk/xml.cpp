#include "core/fail.hpp"
#include "program/io/vtk/vtk.hpp"

#ifdef GRIDCHECK_HAS_PUGIXML
#include <pugixml.hpp>

#include "program/io/text/words.hpp"
#include "program/io/vtk/grid.hpp"

namespace gridcheck::io::vtk {
namespace {

using Encoding = Array::Encoding;

/// The XML of a file. Appended data is no XML, and stays where it is.
class Document {
 public:
  explicit Document(Input& input) : input_(input) {
    Scanner in(input);
    const bool has_appendix = in.skip_past("<AppendedData") && in.skip_past(">");
    if (has_appendix) {
      text_ = input.at(0, in.offset());
      text_ += "</AppendedData></VTKFile>";
      appendix_ = in.skip_past("_") ? in.offset() : -1;
    } else {
      text_.reserve(input.size().value_or(0));
      for (std::string_view some;
           !(some = input.at(static_cast<std::int64_t>(text_.size()), 1 << 20)).empty();)
        text_ += some;
    }
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        text_.data(), text_.size(), pugi::parse_escapes, pugi::encoding_utf8);
    if (!result)
      Scanner(input, result.offset)
          .fail(fmt::format("the XML is damaged or cut short: {}", result.description()));
    root = document_.child("VTKFile");
    if (!root) detail::fail("this is XML, but no file of VTK");
    if (root.next_sibling("VTKFile")) fail(root.next_sibling("VTKFile"), "a second file follows");
    type = root.attribute("type").value();
  }

  [[noreturn]] void fail(pugi::xml_node node, const std::string& cause) const {
    Scanner(input_, std::max<std::int64_t>(node.offset_debug(), 0)).fail(cause);
  }

  /// `otherwise` is for one that may be absent.
  std::int64_t count(pugi::xml_node node, const char* name, std::int64_t otherwise = -1) const {
    const pugi::xml_attribute given = node.attribute(name);
    const std::int64_t number = given ? decimal(trimmed(given.value())).value_or(-1) : otherwise;
    if (number < 0 || number > most_items)
      fail(node, fmt::format("{} is impossible as {}", shown(given.value()), name));
    return number;
  }

  /// One that does not exist for an empty node.
  Array array(pugi::xml_node node, int components = 1) const {
    if (!node) return {};
    Array array{node.attribute("Name").as_string(node.parent().name())};
    array.type = number_type(node);
    if (count(node, "NumberOfComponents", 1) != components)
      fail(node,
           fmt::format("the array {} must have {} components", shown(array.name), components));
    array.swaps =
        (std::string_view(root.attribute("byte_order").value()) == "BigEndian") != is_big_endian;
    array.header_bytes =
        std::string_view(root.attribute("header_type").value()) == "UInt64" ? 8 : 4;
    array.compressor = root.attribute("compressor").value();
    const std::string format = upper(node.attribute("format").value());
    if (format == "APPENDED") {
      if (appendix_ < 0) fail(node, "there is no appended data: the file is cut short");
      const std::string_view encoding = root.child("AppendedData").attribute("encoding").value();
      array.encoding = encoding == "raw" ? Encoding::raw : Encoding::base64;
      array.offset = appendix_ + count(node, "offset");
    } else if (format == "ASCII" || format == "BINARY") {
      array.encoding = format == "ASCII" ? Encoding::text : Encoding::base64;
      const pugi::xml_node data = node.text().data();
      array.offset = (data ? data : node).offset_debug();
      if (!data) array.count = 0;
    } else {
      fail(node, fmt::format("the format {} is unknown", shown(node.attribute("format").value())));
    }
    return array;
  }

  pugi::xml_node root;
  std::string type;

 private:
  NumberType number_type(pugi::xml_node node) const {
    const std::string name = upper(node.attribute("type").value());
    for (const int bytes : {1, 2, 4, 8}) {
      const std::string bits = std::to_string(8 * bytes);
      if (name == "INT" + bits) return {'i', bytes};
      if (name == "UINT" + bits) return {'u', bytes};
      if (name == "FLOAT" + bits && bytes >= 4) return {'f', bytes};
    }
    fail(node, fmt::format("{} is no type of numbers", shown(node.attribute("type").value())));
  }

  Input& input_;
  std::string text_;
  std::int64_t appendix_ = -1;
  pugi::xml_document document_;
};

Grid grid_of(const Document& document, pugi::xml_node piece) {
  const auto named = [&](const char* part, const char* name) {
    return document.array(piece.child(part).find_child_by_attribute("Name", name));
  };
  const auto global_ids = [&](const char* part) {
    const pugi::xml_attribute name = piece.child(part).attribute("GlobalIds");
    return name ? named(part, name.value()) : Array();
  };
  Grid grid;
  grid.point_count = document.count(piece, "NumberOfPoints");
  grid.points = document.array(piece.child("Points").child("DataArray"), 3);
  grid.point_ids = global_ids("PointData");
  grid.lists = {{document.count(piece, "NumberOfCells"), named("Cells", "connectivity"),
                 named("Cells", "offsets")}};
  const CellList& cells = grid.lists[0];
  if (grid.point_count > 0 && !grid.points.exists()) document.fail(piece, "its points are missing");
  if (cells.count > 0 && !(cells.connectivity.exists() && cells.offsets.exists()))
    document.fail(piece, "the connectivity or the offsets of its cells are missing");
  grid.types = named("Cells", "types");
  grid.cell_ids = global_ids("CellData");
  for (const char* name : {"vtkGhostLevels", "vtkGhostType"})
    grid.offer_ghosts(named("CellData", name));
  grid.has_faces_apart = true;
  grid.faces = named("Cells", "faces");
  grid.face_ends = named("Cells", "faceoffsets");
  grid.face_connectivity = named("Cells", "face_connectivity");
  grid.face_offsets = named("Cells", "face_offsets");
  grid.polyhedron_to_faces = named("Cells", "polyhedron_to_faces");
  grid.polyhedron_offsets = named("Cells", "polyhedron_offsets");
  return grid;
}

std::vector<Grid> grids_in(Input& input) {
  const Document document(input);
  if (document.type != "UnstructuredGrid")
    detail::fail("its type is {}: save it as an unstructured grid (.vtu)", shown(document.type));
  std::vector<Grid> grids;
  for (const pugi::xml_node grid : document.root.children("UnstructuredGrid")) {
    for (const pugi::xml_node piece : grid.children("Piece"))
      grids.push_back(grid_of(document, piece));
  }
  return grids;
}

}  // namespace

std::vector<std::string> listed_pieces(Input& input) {
  if (input.at(0, 1 << 16).find("<PUnstructuredGrid") == npos) return {};
  const Document document(input);
  std::vector<std::string> names;
  for (const pugi::xml_node piece : document.root.child("PUnstructuredGrid").children("Piece")) {
    names.emplace_back(piece.attribute("Source").value());
    if (names.back().empty()) document.fail(piece, "a piece has no Source");
  }
  if (names.empty()) detail::fail("it lists no pieces");
  return names;
}

std::vector<Piece> read_xml(Input& input, const MeshReading& reading) {
  const std::vector<Grid> grids = grids_in(input);
  std::vector<Piece> pieces;
  if (grids.size() == 1) {
    pieces.push_back(read_grid(input, grids[0], reading));
    return pieces;
  }
  const auto [first, last] = reading.share.of(static_cast<std::int64_t>(grids.size()));
  for (std::int64_t k = first; k < last; ++k)
    pieces.push_back(read_grid(input, grids[k], {{}, false, reading.reached}));
  return pieces;
}

}  // namespace gridcheck::io::vtk
#else
namespace gridcheck::io::vtk {

std::vector<std::string> listed_pieces(Input& /*input*/) {
  detail::fail("this is XML, and gridcheck was built without pugixml");
}

std::vector<Piece> read_xml(Input& input, const MeshReading& /*reading*/) {
  listed_pieces(input);
  return {};
}

}  // namespace gridcheck::io::vtk
#endif
