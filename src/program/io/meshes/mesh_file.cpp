#include "program/io/meshes/mesh_file.hpp"

#include <cmath>
#include <filesystem>

#include "core/fail.hpp"
#include "program/io/decoding.hpp"
#include "program/io/exodus/exodus.hpp"
#include "program/io/gmsh/gmsh.hpp"
#include "program/io/meshes/scanner.hpp"
#include "program/io/text/words.hpp"
#include "program/io/vtk/vtk.hpp"

namespace gridcheck::io {
namespace {

enum class Format : std::uint8_t { gmsh, vtk_legacy, vtk_xml, exodus };

Format format_of(const SharedFile& file, Input& input) {
  if (file.is_hdf5() || is_hdf5(input) || is_classic_netcdf(input)) return Format::exodus;
  Scanner scanner(input);
  std::string_view start = scanner.ahead(4096).substr(0, 4096);
  start.remove_prefix(std::min(start.size(), start.find_first_not_of(" \t\r\n")));
  if (starts_with(start, "$")) return Format::gmsh;
  if (starts_with(upper(start), "# VTK DATAFILE")) return Format::vtk_legacy;
  if (starts_with(start, "<")) return Format::vtk_xml;
  detail::fail("this is no mesh of Gmsh, VTK or Exodus II: it {}",
               start.empty()
                   ? "is empty"
                   : "starts with " + shown(start.substr(0, start.find_first_of("\r\n"))));
}

void require_finite(const Piece& piece) {
  for (const Node& node : piece.nodes) {
    if (!std::isfinite(node.at[0]) || !std::isfinite(node.at[1]) || !std::isfinite(node.at[2]))
      detail::fail("node {} has a coordinate that is not finite", node.id);
  }
}

}  // namespace

std::string mesh_format(const SharedFile& file) {
  Format format{};
  file.read([&](Input& input) { format = format_of(file, input); });
  return format == Format::gmsh ? "Gmsh" : format == Format::exodus ? "Exodus II" : "VTK";
}

std::vector<SharedFile> files_of_pieces(const SharedFile& file) {
  std::vector<std::string> names;
  file.read([&](Input& input) {
    if (format_of(file, input) == Format::vtk_xml) names = vtk::listed_pieces(input);
  });
  if (names.empty()) return {file};
  const std::filesystem::path folder = std::filesystem::path(file.name()).parent_path();
  std::vector<SharedFile> files;
  for (const std::string& name : names) {
    if (!std::filesystem::is_regular_file(folder / name))
      throw InputError(file.name(), "its piece " + (folder / name).string() + " is missing");
    files.emplace_back((name == "-" ? folder / "./-" : folder / name).string());
  }
  return files;
}

std::vector<Piece> read_mesh(const SharedFile& file, const MeshReading& reading) {
  std::vector<Piece> pieces;
  file.read([&](Input& input) {
    switch (format_of(file, input)) {
      case Format::gmsh:
        pieces.push_back(gmsh::read(input, reading));
        break;
      case Format::vtk_legacy:
        pieces.push_back(vtk::read_legacy(input, reading));
        break;
      case Format::vtk_xml:
        pieces = vtk::read_xml(input, reading);
        break;
      case Format::exodus:
        pieces.push_back(exodus::read(file, reading));
    }
    for (const Piece& piece : pieces) require_finite(piece);
  });
  return pieces;
}

}  // namespace gridcheck::io
