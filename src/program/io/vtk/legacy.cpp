// After three lines, keywords introduce arrays, which are text or big-endian. They are first passed
// over, since what the cells mean comes after them.
#include <fmt/format.h>

#include <map>

#include "program/io/text/words.hpp"
#include "program/io/vtk/grid.hpp"
#include "program/io/vtk/vtk.hpp"

namespace gridcheck::io::vtk {
namespace {

class Survey {
 public:
  explicit Survey(Input& input) : in_(input) {
    while (trimmed(in_.line()).empty()) {
    }
    in_.line();  // The title.
    const std::string encoding = keyword();
    if (encoding != "ASCII" && encoding != "BINARY") in_.expected("ASCII or BINARY", encoding);
    in_.is_binary = encoding == "BINARY";
    if (const std::string word = keyword(); word != "DATASET") in_.expected("DATASET", word);
    const std::string dataset = keyword();
    if (dataset != "UNSTRUCTURED_GRID" && dataset != "POLYDATA")
      in_.fail(fmt::format("its data set is {}: save it as an unstructured grid", shown(dataset)));
    for (std::string word = keyword(); !word.empty() || !in_.ahead(1).empty(); word = keyword()) {
      if (!take_structure(word) && !take_attribute(word)) in_.expected("a keyword of VTK", word);
    }
  }

  Grid grid;

 private:
  std::string keyword() { return upper(in_.word()); }

  bool comes(const std::string& word) {
    const std::int64_t here = in_.offset();
    if (keyword() == word) return true;
    in_.seek(here);
    return false;
  }

  std::int64_t times(std::int64_t a, std::int64_t b) const {
    return in_.checked_count(b > 0 && a > most_items / b ? most_items + 1 : a * b);
  }

  /// It starts on the next line.
  Array pass(const std::string& name, const std::string& type, std::int64_t count) {
    static const std::map<std::string, NumberType> types = {
        {"BIT", {'u', 0}},           {"CHAR", {'i', 1}},          {"SIGNED_CHAR", {'i', 1}},
        {"UNSIGNED_CHAR", {'u', 1}}, {"SHORT", {'i', 2}},         {"UNSIGNED_SHORT", {'u', 2}},
        {"INT", {'i', 4}},           {"UNSIGNED_INT", {'u', 4}},  {"VTKIDTYPE", {'i', 4}},
        {"LONG", {'i', 8}},          {"UNSIGNED_LONG", {'u', 8}}, {"FLOAT", {'f', 4}},
        {"DOUBLE", {'f', 8}},        {"VTKTYPEINT8", {'i', 1}},   {"VTKTYPEUINT8", {'u', 1}},
        {"VTKTYPEINT16", {'i', 2}},  {"VTKTYPEUINT16", {'u', 2}}, {"VTKTYPEINT32", {'i', 4}},
        {"VTKTYPEUINT32", {'u', 4}}, {"VTKTYPEINT64", {'i', 8}},  {"VTKTYPEUINT64", {'u', 8}},
        {"STRING", {'s', 0}},        {"UTF8_STRING", {'s', 0}},   {"VARIANT", {'v', 0}}};
    const auto found = types.find(type);
    if (found == types.end()) in_.expected("a type such as float", type);
    const NumberType number = found->second;
    if (in_.is_binary || number.kind == 's' || number.kind == 'v') in_.line();
    const Array array{name,   in_.is_binary ? Array::Encoding::raw : Array::Encoding::text,
                      number, in_.offset(),
                      count,  !is_big_endian};
    if (number.kind == 's' || number.kind == 'v') {
      for (std::int64_t i = 0; i < count; ++i) pass_string(in_.is_binary && number.kind == 's');
    } else if (in_.is_binary) {
      in_.skip_bytes(number.bytes > 0 ? count * number.bytes : (count + 7) / 8);
    } else {
      in_.skip_words(count);
    }
    if (comes("METADATA")) pass_metadata();
    return number.bytes > 0 ? array : Array();
  }

  /// The highest two bits of a binary one say how many bytes its length has.
  void pass_string(bool is_binary) {
    if (in_.ahead(1).empty()) in_.expected("a string", "");
    if (!is_binary) return static_cast<void>(in_.line());
    const auto first = static_cast<unsigned char>(*in_.bytes(1));
    std::uint64_t length = first % 64;
    for (int left = (8 >> first / 64) - 1; left > 0; --left)
      length = length << 8U | static_cast<unsigned char>(*in_.bytes(1));
    in_.skip_bytes(in_.checked_count(static_cast<std::int64_t>(length)));
  }

  /// It ends with an empty line, but so may the name of a component be.
  void pass_metadata() {
    in_.line();
    for (std::string line = in_.line(); !trimmed(line).empty(); line = in_.line()) {
      if (!starts_with(upper(line), "COMPONENT_NAMES")) continue;
      for (std::int64_t k = 0; k < components_ && !in_.ahead(1).empty(); ++k) in_.line();
    }
  }

  Array pass_tuples(const std::string& name, const std::string& type, std::int64_t tuples,
                    std::int64_t components) {
    components_ = components;
    return pass(name, type, times(tuples, components));
  }

  void take_cells(const std::string& word, int type) {
    CellList list{in_.count()};
    list.type = type;
    const std::int64_t size = in_.count();
    if (comes("OFFSETS")) {
      list.offsets = pass_tuples("OFFSETS", keyword(), list.count, 1);
      list.offsets_start_at_zero = list.count > 0;
      list.count = std::max<std::int64_t>(list.count - 1, 0);
      if (const std::string next = keyword(); next != "CONNECTIVITY")
        in_.expected("CONNECTIVITY", next);
      list.connectivity = pass_tuples("CONNECTIVITY", keyword(), size, 1);
    } else {
      list.connectivity = pass_tuples(word, "INT", size, 1);
    }
    for (const CellList& other : grid.lists) {
      if (other.type == type || std::min(type, other.type) < 0) in_.fail("it has cells already");
    }
    grid.lists.push_back(list);
  }

  bool take_structure(const std::string& word) {
    static const std::map<std::string, int> lists = {
        {"CELLS", -1}, {"VERTICES", 2}, {"LINES", 4}, {"POLYGONS", 7}, {"TRIANGLE_STRIPS", 6}};
    if (word == "POINTS" && !grid.points.exists()) {
      grid.point_count = in_.count();
      grid.points = pass_tuples(word, keyword(), grid.point_count, 3);
    } else if (lists.count(word) > 0) {
      take_cells(word, lists.at(word));
    } else if (word == "CELL_TYPES" && !grid.types.exists()) {
      grid.types = pass_tuples(word, "INT", in_.count(), 1);
    } else if (word == "POINT_DATA" || word == "CELL_DATA") {
      is_of_cells_ = word == "CELL_DATA";
      tuples_ = in_.count();
    } else {
      return false;
    }
    return true;
  }

  void offer(const Array& array) {
    if (is_of_cells_) grid.offer_ghosts(array);
  }

  void take_field() {
    for (std::int64_t left = in_.count(); left > 0; --left) {
      const std::string name(in_.word());
      if (name == "NULL_ARRAY") continue;
      const std::int64_t components = in_.count();
      const std::int64_t tuples = in_.count();
      offer(pass_tuples(name, keyword(), tuples, components));
    }
  }

  void take_scalars(const std::string& name) {
    const std::string type = keyword();
    std::int64_t components = 1;
    if (const std::string rest = in_.line(); !trimmed(rest).empty())
      components = in_.checked_count(decimal(trimmed(rest)).value_or(-1));
    const std::int64_t end_of_line = in_.offset() - 1;
    comes("LOOKUP_TABLE") ? in_.skip_words(1) : in_.seek(end_of_line);
    offer(pass_tuples(name, type, tuples_, components));
  }

  bool take_attribute(const std::string& word) {
    static const std::map<std::string, int> widths = {
        {"VECTORS", 3},    {"NORMALS", 3},      {"TENSORS", 9},    {"TENSORS6", 6},
        {"GLOBAL_IDS", 1}, {"PEDIGREE_IDS", 1}, {"EDGE_FLAGS", 1}, {"PROCESS_IDS", 1}};
    const auto name = [&] { return std::string(in_.word()); };
    if (word == "FIELD") {
      name();
      take_field();
    } else if (word == "SCALARS") {
      take_scalars(name());
    } else if (widths.count(word) > 0) {
      const std::string called = name();
      const Array array = pass_tuples(called, keyword(), tuples_, widths.at(word));
      if (word == "GLOBAL_IDS") (is_of_cells_ ? grid.cell_ids : grid.point_ids) = array;
    } else if (word == "TEXTURE_COORDINATES") {
      name();
      const std::int64_t components = in_.count();
      pass_tuples(word, keyword(), tuples_, components);
    } else if (word == "COLOR_SCALARS" || word == "LOOKUP_TABLE") {
      name();
      pass_tuples(word, "UNSIGNED_CHAR", word == "LOOKUP_TABLE" ? 4 : tuples_, in_.count());
    } else {
      return false;
    }
    return true;
  }

  Scanner in_;
  bool is_of_cells_ = false;
  std::int64_t tuples_ = 0;
  std::int64_t components_ = 0;  ///< Of the latest array.
};

}  // namespace

Piece read_legacy(Input& input, const MeshReading& reading) {
  return read_grid(input, Survey(input).grid, reading);
}

}  // namespace gridcheck::io::vtk
