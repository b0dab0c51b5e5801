#include "program/mesh_nodes.hpp"

#include <fmt/format.h>

#include <tuple>
#include <unordered_map>

#include "core/hash.hpp"

namespace gridcheck::cli {
namespace {

/// A number for each of some keys, which are mostly consecutive.
class KeyTable {
 public:
  static constexpr int none = -1;

  /// `for_each(visit)` visits the keys that will be added.
  template <class ForEach>
  explicit KeyTable(const ForEach& for_each) {
    std::int64_t high = INT64_MIN;
    std::uint64_t count = 0;
    for_each([&](std::int64_t key) {
      low_ = std::min(low_, key);
      high = std::max(high, key);
      ++count;
    });
    if (count > 0 && place_of(high) / 16 < count) direct_.assign(place_of(high) + 1, none);
  }

  /// False if the key has one already.
  bool add(std::int64_t key, int number) {
    if (direct_.empty()) return hashed_.emplace(key, number).second;
    if (direct_[place_of(key)] != none) return false;
    direct_[place_of(key)] = number;
    return true;
  }

  int find(std::int64_t key) const {
    if (place_of(key) < direct_.size()) return direct_[place_of(key)];
    const auto found = hashed_.find(key);
    return found != hashed_.end() ? found->second : none;
  }

 private:
  std::uint64_t place_of(std::int64_t key) const {
    return static_cast<std::uint64_t>(key) - static_cast<std::uint64_t>(low_);
  }

  std::int64_t low_ = INT64_MAX;
  std::vector<int> direct_;
  std::unordered_map<std::int64_t, int> hashed_;
};

KeyTable rows_of(const io::Piece& piece, std::int64_t first = 0) {
  if (first + static_cast<std::int64_t>(piece.nodes.size()) > INT32_MAX)
    throw io::InputError(piece.file, "a rank may have up to 2^31 - 1 nodes: use more ranks");
  KeyTable table([&](const auto& visit) {
    for (const io::Node& node : piece.nodes) visit(node.key);
  });
  for (const io::Node& node : piece.nodes) table.add(node.key, static_cast<int>(first++));
  return table;
}

template <class Visit>
void for_each_key(const io::Piece& piece, const Visit& visit) {
  for (const io::ElementBlock& block : piece.blocks) {
    for (const std::int64_t key : block.keys) visit(key);
  }
}

void erase_marked(std::vector<io::Node>& nodes, const std::vector<bool>& marks) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    if (!marks[row]) nodes[kept++] = nodes[row];
  }
  nodes.resize(kept);
}

}  // namespace

void fetch_nodes(const World& world, io::Piece& piece) {
  struct Request {
    io::Node node;
    int rank;
  };
  const auto home = [&](std::int64_t key) {
    return static_cast<int>(detail::mix(0, key / 1024) % world.size());
  };
  piece.nodes =
      world.route(std::move(piece.nodes), [&](const io::Node& node) { return home(node.key); });
  piece.excused = world.route(std::move(piece.excused), home);
  std::vector<Request> requests;
  world.together([&] {
    KeyTable asked([&](const auto& visit) { for_each_key(piece, visit); });
    for_each_key(piece, [&](std::int64_t key) {
      if (asked.add(key, 0)) requests.push_back({{key}, world.rank()});
    });
  });
  requests = world.route(std::move(requests),
                         [&](const Request& request) { return home(request.node.key); });
  // A node that nobody asks for stays here, and is found unused.
  world.together([&] {
    const KeyTable rows = rows_of(piece);
    std::vector<bool> leaves(piece.nodes.size());
    std::size_t answered = 0;
    for (const Request& request : requests) {
      const int row = rows.find(request.node.key);
      if (row == KeyTable::none) continue;
      leaves[row] = true;
      requests[answered++] = {piece.nodes[row], request.rank};
    }
    requests.resize(answered);
    erase_marked(piece.nodes, leaves);
  });
  requests = world.route(std::move(requests), [](const Request& request) { return request.rank; });
  world.together([&] {
    for (const Request& request : requests) piece.nodes.push_back(request.node);
  });
}

void drop_excused(io::Piece& piece) {
  if (piece.excused.empty()) return;
  const KeyTable rows = rows_of(piece);
  std::vector<bool> goes(piece.nodes.size());
  const auto mark = [&](std::int64_t key, bool is_excused) {
    if (const int row = rows.find(key); row != KeyTable::none) goes[row] = is_excused;
  };
  for (const std::int64_t key : std::exchange(piece.excused, {})) mark(key, true);
  for_each_key(piece, [&](std::int64_t key) { mark(key, false); });
  erase_marked(piece.nodes, goes);
}

void join_by_position(const World& world, std::vector<io::Piece>& pieces) {
  struct Copy {
    std::array<double, 3> at;
    std::int64_t id;
    int rank;
    int piece;
    std::size_t row;
  };
  std::vector<Copy> copies;
  world.together([&] {
    for (std::size_t k = 0; k < pieces.size(); ++k) {
      for (std::size_t row = 0; row < pieces[k].nodes.size(); ++row) {
        const auto& [key, id, at] = pieces[k].nodes[row];
        copies.push_back({{at[0], at[1], at[2]}, id, world.rank(), static_cast<int>(k), row});
      }
    }
  });
  copies = world.route(std::move(copies), [&](const Copy& copy) {
    std::uint64_t hash = 0;
    for (const double x : copy.at) hash = detail::mix(hash, std::hash<double>()(x));
    return static_cast<int>(hash % world.size());
  });
  world.together([&] {
    std::sort(copies.begin(), copies.end(), [](const Copy& a, const Copy& b) {
      return std::tie(a.at, a.id) < std::tie(b.at, b.id);
    });
    // The k-th node of a piece at some place is the k-th of each other.
    io::Numbers ids;
    std::size_t k = 0;
    std::size_t changed = 0;
    Copy before{};
    for (Copy copy : copies) {
      if (copy.at != before.at) ids.clear();
      k = ids.empty() || copy.rank != before.rank || copy.piece != before.piece ? 0 : k + 1;
      before = copy;
      if (k == ids.size()) ids.push_back(copy.id);
      if (std::exchange(copy.id, ids[k]) != ids[k]) copies[changed++] = copy;
    }
    copies.resize(changed);
  });
  for (const Copy& copy :
       world.route(std::move(copies), [](const Copy& copy) { return copy.rank; }))
    pieces[copy.piece].nodes[copy.row].id = copy.id;
}

std::vector<io::LargeArray<int>> rows_of_blocks(io::Piece& piece, std::int64_t first) {
  const KeyTable table = rows_of(piece, first);
  std::vector<io::LargeArray<int>> all;
  for (io::ElementBlock& block : piece.blocks) {
    const auto keys = std::exchange(block.keys, {});
    const auto count = static_cast<std::int64_t>(keys.size());
    io::LargeArray<int>& rows = all.emplace_back();
    rows.resize(count);
    std::int64_t at = 0;
    while (at < count && (rows[at] = table.find(keys[at])) != KeyTable::none) ++at;
    if (at == count) continue;
    const auto list_of = [](const io::Numbers& offsets, std::int64_t item) {
      return std::upper_bound(offsets.begin(), offsets.end(), item) - offsets.begin() - 1;
    };
    std::int64_t element = block.width > 0 ? at / block.width : list_of(block.offsets, at);
    if (block.has_polyhedra) element = list_of(block.cell_offsets, element);
    throw io::InputError(piece.file,
                         fmt::format("element {} has the node {}, which the file does not have",
                                     block.ids[element], keys[at]));
  }
  return all;
}

}  // namespace gridcheck::cli
