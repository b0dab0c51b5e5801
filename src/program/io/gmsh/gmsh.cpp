// A file is a row of sections from $Name to $EndName. Binary ones have the same numbers as text,
// as int, size_t or double.
#include "program/io/gmsh/gmsh.hpp"

#include <fmt/format.h>

#include <set>

#include "program/io/gmsh/element_types.hpp"
#include "program/io/meshes/scanner.hpp"
#include "program/io/text/words.hpp"

namespace gridcheck::io::gmsh {
namespace {

class Reader {
 public:
  Reader(Input& input, const MeshReading& reading)
      : in_(input), share_(reading.share), piece_(input.name(), reading.reached) {
    piece_.is_shared = share_.ranks > 1;
  }

  Piece read() {
    for (std::string name(in_.word()); !in_.ahead(1).empty() || !name.empty(); name = in_.word()) {
      if (name.size() < 2 || name[0] != '$' || starts_with(name, "$End"))
        in_.expected("a section such as $Nodes", name);
      const std::string end = "$End" + name.substr(1);
      if (!read_section(name)) {
        if (!in_.skip_past(end)) in_.fail(shown(name) + " has no end: the file is cut short");
      } else if (const std::string_view found = in_.word(); found != end) {
        in_.expected(end, found);
      }
    }
    return std::move(piece_);
  }

 private:
  /// False if there is more of it, which is of no concern.
  bool read_section(const std::string& name) {
    if (name == "$Comments") return false;
    if (name != "$MeshFormat" && version_ == 0)
      in_.fail("it does not start with $MeshFormat: save it as version 4.1 or 2.2");
    in_.line();
    if (name == "$MeshFormat") {
      read_format();
    } else if (name == "$Nodes" || name == "$ParametricNodes") {
      version_ == 2 ? read_old_nodes(name != "$Nodes") : read_nodes();
    } else if (name == "$Elements") {
      version_ == 2 ? read_old_elements() : read_elements();
    } else {
      if (name == "$PartitionedEntities") read_ghost_entities();
      return false;
    }
    return true;
  }

  void read_format() {
    const auto version = in_.number<double>();
    if (version != 4.1 && !(version >= 2 && version < 3))
      in_.fail(fmt::format("its version is {:.1f}: save it as version 4.1 or 2.2", version));
    version_ = static_cast<int>(version);
    const bool is_binary = in_.count() != 0;
    size_bytes_ = in_.count();
    in_.is_binary = is_binary;
    if (!is_binary) return;
    if (size_bytes_ != 8 && (size_bytes_ != 4 || version_ == 2))
      in_.fail(fmt::format("its data size is {}, and must be 8", size_bytes_));
    in_.line();
    const auto one = from_bytes<std::int32_t>(in_.bytes(4), false);
    if (one != 1 && one != 1 << 24) in_.fail("the mark of the byte order is damaged");
    swaps_ = one != 1;
  }

  template <class Stored, class T>
  T next() {
    return in_.is_binary ? from_bytes<Stored>(in_.bytes(sizeof(Stored)), swaps_) : in_.number<T>();
  }
  std::int64_t integer() { return next<std::int32_t, std::int64_t>(); }
  std::int64_t tag() {
    return size_bytes_ == 8 ? next<std::int64_t, std::int64_t>()
                            : next<std::uint32_t, std::int64_t>();
  }
  std::int64_t count() { return in_.checked_count(tag()); }
  void skip(std::int64_t numbers, std::int64_t bytes) {
    in_.is_binary ? in_.skip_bytes(numbers * bytes) : in_.skip_words(numbers);
  }
  void read_position(Node& node) {
    for (double& x : node.at) x = next<double, double>();
  }

  ElementType type_of(std::int64_t number) const {
    const auto found = types_.find(number);
    if (found == types_.end())
      in_.fail(fmt::format("gridcheck does not know the element type {}", number));
    return found->second;
  }

  void add(ElementType type, std::int64_t id) {
    if (type.nodes > 1) return piece_.add(type.shape, id, keys_.data(), type.nodes);
    ++piece_.points;
  }

  void read_ghost_entities() {
    count();
    for (std::int64_t left = count(); left > 0; --left) {
      ghost_entities_.insert(integer());
      integer();
    }
    for (int dimension = 0; dimension <= 3; ++dimension) {
      if (count() > 0) ghost_dimension_ = dimension;
    }
  }

  /// A block of a section in version 4, and this rank's part of it.
  struct Block {
    std::int64_t dimension, entity, type, size, first, last;
  };

  template <class Read>
  void for_each_block(const char* noun, const Read& read) {
    const std::int64_t blocks = count();
    const std::int64_t total = count();
    skip(2, size_bytes_);
    const auto [first, last] = share_.of(total);
    std::int64_t done = 0;
    for (std::int64_t k = 0; k < blocks && done <= total; ++k) {
      Block block{integer(), integer(), integer(), count(), 0, 0};
      if (block.dimension < 0 || block.dimension > 3)
        in_.fail(fmt::format("an entity cannot have {} dimensions", block.dimension));
      block.first = std::clamp<std::int64_t>(first - done, 0, block.size);
      block.last = std::clamp<std::int64_t>(last - done, 0, block.size);
      if ((done += block.size) <= total) read(block);
    }
    if (done != total)
      in_.fail(fmt::format("the section promises {} {}, but has {}", total, noun,
                           done > total ? "more" : std::to_string(done)));
  }

  /// Reads this rank's items, of so many numbers each, and passes the others.
  template <class Read>
  void for_own(const Block& block, std::int64_t numbers, std::int64_t bytes, const Read& read) {
    skip(block.first * numbers, bytes);
    for (std::int64_t i = block.first; i < block.last; ++i) read();
    skip((block.size - block.last) * numbers, bytes);
  }

  void read_nodes() {
    for_each_block("nodes", [&](const Block& block) {
      std::size_t row = piece_.nodes.size();
      for_own(block, 1, size_bytes_, [&] {
        const std::int64_t key = tag();
        piece_.nodes.push_back({key, key});
      });
      const std::int64_t parameters = block.type != 0 ? block.dimension : 0;
      for_own(block, 3 + parameters, 8, [&] {
        read_position(piece_.nodes[row++]);
        skip(parameters, 8);
      });
    });
  }

  void read_elements() {
    for_each_block("elements", [&](const Block& block) {
      const ElementType type = type_of(block.type);
      const bool are_ghosts =
          block.dimension == ghost_dimension_ && ghost_entities_.count(block.entity) > 0;
      keys_.resize(type.nodes);
      for_own(block, 1 + type.nodes, size_bytes_, [&] {
        const std::int64_t id = tag();
        for (std::int64_t& key : keys_) key = tag();
        if (!are_ghosts) return add(type, id);
        piece_.excuse(keys_.data(), type.nodes);
        ++piece_.ghosts;
      });
    });
  }

  /// It is text in binary files too.
  std::int64_t old_count() {
    const std::int64_t total = in_.count();
    if (in_.is_binary) in_.line();
    return total;
  }

  void read_old_nodes(bool are_parametric) {
    const std::int64_t total = old_count();
    const auto [first, last] = share_.of(total);
    for (std::int64_t i = 0; i < total; ++i) {
      Node node;
      node.id = node.key = integer();
      read_position(node);
      if (i >= first && i < last) piece_.nodes.push_back(node);
      if (!are_parametric) continue;
      const std::int64_t dimension = integer();
      integer();
      skip(dimension == 1 || dimension == 2 ? dimension : 0, 8);
    }
  }

  void read_old_elements() {
    const std::int64_t total = old_count();
    const auto [first, last] = share_.of(total);
    std::int64_t number = 0;
    std::int64_t tag_count = 0;
    std::int64_t left_in_run = 0;
    for (std::int64_t i = 0; i < total; ++i, --left_in_run) {
      if (in_.is_binary && left_in_run == 0) {
        number = integer();
        left_in_run = integer();
        tag_count = in_.checked_count(integer());
        if (left_in_run < 1 || left_in_run > total - i)
          in_.fail(fmt::format("a run of {} elements is impossible here", left_in_run));
      }
      const std::int64_t id = integer();
      if (!in_.is_binary) {
        number = integer();
        tag_count = in_.count();
      }
      const ElementType type = type_of(number);
      skip(tag_count, 4);
      keys_.resize(type.nodes);
      for (std::int64_t& key : keys_) key = integer();
      if (i >= first && i < last) add(type, id);
    }
  }

  Scanner in_;
  Share share_;
  Piece piece_;
  const std::map<std::int64_t, ElementType> types_ = element_types();
  int version_ = 0;
  std::int64_t size_bytes_ = 8;
  bool swaps_ = false;
  std::set<std::int64_t> ghost_entities_;
  int ghost_dimension_ = -1;
  Numbers keys_;
};

}  // namespace

Piece read(Input& input, const MeshReading& reading) { return Reader(input, reading).read(); }

}  // namespace gridcheck::io::gmsh
