#include "program/mesh_nodes.hpp"

#include <fmt/format.h>

#include <tuple>

#include "core/hash.hpp"
#include "halo/id_table.hpp"

namespace gridcheck::cli {
namespace {

/// Finds the nodes of a piece by their keys, while they stay where they are.
class NodeRows {
 public:
  /// They will follow `first` others on this rank.
  explicit NodeRows(const io::Piece& piece, std::int64_t first = 0) {
    const auto count = static_cast<std::int64_t>(piece.nodes.size());
    if (first + count > INT32_MAX)
      throw io::InputError(piece.file, "a rank may have up to 2^31 - 1 nodes: use more ranks");
    if (count == 0) return;
    detail::Arena small(budget_, 8 * detail::Arena::alignment);
    index_.build(budget_, small,
                 {&piece.nodes[0].key, detail::CellType::i64, io::node_words, count}, 0);
  }

  /// -1 if there is none.
  std::int64_t find(std::int64_t key) const { return index_.table().find(key); }

 private:
  detail::Space space_{detail::SpaceRef(), false};
  detail::Budget budget_{&space_};
  detail::IdIndex index_;
};

template <class Visit>
void for_each_key(const io::Piece& piece, const Visit& visit) {
  for (const io::ElementBlock& block : piece.blocks) {
    for (const std::int64_t key : block.keys) visit(key);
  }
}

/// Those of the elements. Keys are mostly consecutive, and then a bitmap spares the sorting.
io::Numbers distinct_keys(const io::Piece& piece) {
  std::uint64_t low = UINT64_MAX;
  std::uint64_t high = 0;
  std::uint64_t count = 0;
  for_each_key(piece, [&](std::uint64_t key) {
    low = std::min(low, key);
    high = std::max(high, key);
    ++count;
  });
  io::Numbers keys;
  if ((high - low) / 64 >= count) {
    for_each_key(piece, [&](std::int64_t key) { keys.push_back(key); });
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
  }
  std::vector<bool> is_seen(high - low + 1);
  for_each_key(piece, [&](std::int64_t key) {
    if (is_seen[key - low]) return;
    is_seen[key - low] = true;
    keys.push_back(key);
  });
  return keys;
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
    for (const std::int64_t key : distinct_keys(piece)) requests.push_back({{key}, world.rank()});
  });
  requests = world.route(std::move(requests),
                         [&](const Request& request) { return home(request.node.key); });
  // A node that nobody asks for stays here, and is found unused.
  world.together([&] {
    const NodeRows rows(piece);
    std::vector<bool> leaves(piece.nodes.size());
    std::size_t answered = 0;
    for (const Request& request : requests) {
      const std::int64_t row = rows.find(request.node.key);
      if (row < 0) continue;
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
  const NodeRows rows(piece);
  std::vector<bool> goes(piece.nodes.size());
  const auto mark = [&](std::int64_t key, bool is_excused) {
    if (const std::int64_t row = rows.find(key); row >= 0) goes[row] = is_excused;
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
  const NodeRows table(piece, first);
  std::vector<io::LargeArray<int>> all;
  for (io::ElementBlock& block : piece.blocks) {
    const auto keys = std::exchange(block.keys, {});
    const auto count = static_cast<std::int64_t>(keys.size());
    io::LargeArray<int>& rows = all.emplace_back();
    rows.resize(count);
    std::int64_t at = 0;
    for (std::int64_t row = 0; at < count && (row = table.find(keys[at])) >= 0; ++at)
      rows[at] = static_cast<int>(first + row);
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
