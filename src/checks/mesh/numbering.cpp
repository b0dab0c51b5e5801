// Turns the caller's arrays, of any type and layout, into rows of nodes as contiguous ints.
#include <gridcheck/error.hpp>

#include "checks/mesh/kernels.hpp"
#include "core/prefetch.hpp"

namespace gridcheck::detail::mesh {

namespace {

const std::string& label() {
  static const std::string text = "gridcheck::mesh::number";
  return text;
}

struct Lengths {
  Index first;
  Index last;
  Maximum longest;
  Minimum too_short;  ///< The first such list.
};

struct Measuring {
  Offsets offsets;
  Offsets inner;  ///< If there are any, they tell the lengths.
  Index least;
  Lengths* found;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (i == 0) found->first = offsets[0];
    if (i == 0) found->last = offsets[offsets.given.size - 1];
    const Index begin = offsets[i];
    const Index end = offsets[i + 1];
    if (begin < 0 || end < begin || end - begin < least)
      return found->too_short.add(Minimum::of(i), false);
    if (!inner.exist()) return found->longest.add(Maximum::of(end - begin), false);
    const Index base = offsets[0];
    if (base >= 0 && begin >= base && end - base < inner.given.size)
      found->longest.add(Maximum::of(inner[end - base] - inner[begin - base]), false);
  }
};

/// Sets their base, and returns the most entries of a list.
Index check(Arena& arena, const Block& block, Offsets& offsets) {
  const bool cuts_faces = &offsets == &block.cells;
  const std::string list = cuts_faces ? "polyhedron" : block.has_polyhedra() ? "face" : "polygon";
  const std::string things = cuts_faces ? " faces" : " nodes";
  const Index size = cuts_faces ? block.offsets.given.size - 1 : block.given.size;
  const Index least = cuts_faces ? 4 : 3;
  const Arena::Frame frame(arena);
  auto* const lengths = arena.take_zeros<Lengths>(1);
  for_each_index(arena.space(), label(), offsets.given.size - 1,
                 Measuring{offsets, cuts_faces ? block.offsets : Offsets{}, least, lengths});
  const Lengths found = *arena.download(lengths, 1);
  if (!found.too_short.is_empty()) {
    throw Error("the offsets of " + name_of(block) + " fall, or give fewer than " +
                std::to_string(least) + things + " to the " + list + " at index " +
                std::to_string(found.too_short.get()));
  }
  if (found.first > 1 || found.last - found.first != size) {
    throw Error("the offsets of " + name_of(block) + " go from " + std::to_string(found.first) +
                " to " + std::to_string(found.last) + ", but there are " + std::to_string(size) +
                things + ": they start at 0 and end at that number");
  }
  offsets.base = found.first;
  return found.longest.get();
}

/// -1 stands for an index outside the nodes.
struct Converting {
  Part part;
  Block block;
  int* to;

  KOKKOS_FUNCTION void operator()(Index element) const {
    for (Index k = block.begin(element), end = block.begin(element + 1); k < end; ++k) {
      const auto row = static_cast<std::uint64_t>(block.given_node(element, k)) - part.origin;
      to[k] = row < static_cast<std::uint64_t>(part.nodes)
                  ? static_cast<int>(part.first_row(static_cast<Index>(row)))
                  : -1;
    }
  }
};

KOKKOS_INLINE_FUNCTION Word id_at(const Block& block, Index entry) {
  const Index k = entry - block.first_entry;
  return block.given_node(block.row_excess != 0 ? k / block.width : 0, k);
}

/// Gives each entry the one that stands for its ID.
struct Entering {
  Part part;
  Block block;
  HashTable<std::uint32_t> table;
  std::uint32_t* delegates;
  bool alone;

  KOKKOS_FUNCTION void operator()(Index k, Sums& sums) const {
    const Index entry = block.first_entry + k;
    if (k + 32 < block.given.size) prefetch(table.slots, table.start(id_at(block, entry + 32)));
    const Word id = id_at(block, entry);
    Index at = table.start(id);
    auto delegate = static_cast<std::uint32_t>(entry);
    const auto holds = [&](std::uint32_t slot, Index) {
      const Block& other =
          part.block_count == 1 ? block : part.block_at(slot - 1, &Block::first_entry);
      if (id_at(other, slot - 1) != id) return false;
      delegate = slot - 1;
      return true;
    };
    sums[0] += enter(table, at, delegate + 1, holds, alone) ? 1 : 0;
    delegates[entry] = delegate;
  }
};

/// About in the order of the entries, which keeps the nodes of an element close.
struct GivingRows {
  Part part;
  const std::uint32_t* delegates;
  std::uint32_t* rows;
  Word* ids;
  Index* given;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    Index count = 0;
    for (Index entry = first; entry < last; entry += step)
      count += delegates[entry] == static_cast<std::uint32_t>(entry) ? 1 : 0;
    Index row = count > 0 ? advance(given, false, count) : 0;
    for (Index entry = first; count > 0; entry += step) {
      if (delegates[entry] != entry) continue;
      rows[entry] = static_cast<std::uint32_t>(row);
      ids[row++] = id_at(part.block_at(entry, &Block::first_entry), entry);
      --count;
    }
  }
};

struct TakingRows {
  std::uint32_t* entries;
  const std::uint32_t* rows;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    for (Index entry = first; entry < last; entry += step) entries[entry] = rows[entries[entry]];
  }
};

/// Makes rows for elements that hold IDs.
void make_rows(Work& work) {
  static const std::string label = "gridcheck::mesh::rows";
  Part& part = work.part;
  Arena& small = work.context.small();
  const Index entries = work.given.entries;
  auto* const delegates = reinterpret_cast<std::uint32_t*>(work.entries.data());
  Buffer<std::uint32_t> slots;
  const HashTable<std::uint32_t> table{work.records.allocate(slots, entries + entries / 4 + 1),
                                       slots.size()};
  slots.zero();
  for (const Block& block : work.given.blocks) {
    part.nodes +=
        sum_each<1>(small, label, block.given.size,
                    Entering{part, block, table, delegates, works_alone(work.space())})[0];
  }
  if (part.nodes > INT32_MAX) throw Error("a rank may have up to 2^31 - 1 nodes: use more ranks");
  const Arena::Frame frame(small);
  for_long_runs(
      work.space(), label, entries,
      GivingRows{part, delegates, slots.data(),
                 work.records.allocate(work.numbered_ids, part.nodes), small.take_zeros<Index>(1)});
  for_long_runs(work.space(), label, entries, TakingRows{delegates, slots.data()});
  work.space().fence();
  part.node_ids = column_of(work.numbered_ids);
}

/// Gives each number in the range of the elements' IDs a row, and says so, if few would stay empty.
bool take_ids_for_rows(Work& work) {
  Part& part = work.part;
  counting::Extremes range;
  for (const Block& block : work.given.blocks) {
    block.for_each_column(
        [&](const Column& ids) { range.add(range_of(work.context.small(), ids, part.order)); });
  }
  if (range.span() > static_cast<std::uint64_t>(work.given.entries / 3)) return false;
  // From 0 on, the caller's array may serve as it is.
  const auto lowest = static_cast<std::uint64_t>(range.lowest ^ part.order);
  if (lowest == 1) range.lowest = part.order;
  part.origin = range.lowest ^ part.order;
  part.nodes = static_cast<Index>(range.span()) + 1;
  return true;
}

/// Fills the direct slots of an IdTable.
struct NotingRows {
  const int* entries;
  std::uint32_t* slots;

  KOKKOS_FUNCTION void operator()(Index first, Index last, Index step) const {
    for (Index k = first; k < last; k += step)
      store_shared(slots + entries[k], static_cast<std::uint32_t>(entries[k]) + 1);
  }
};

/// The table has any one row of each ID, in whose place the first is collected.
struct FindingFirstRows {
  enum Step { start, collect, spread };
  IdTable table;
  int* first_rows;
  Step step;

  KOKKOS_FUNCTION void operator()(Index row) const {
    const Index any = table.find(table.ids[row]);
    if (step == start) first_rows[row] = static_cast<int>(any);
    if (step == collect) Kokkos::atomic_fetch_min(first_rows + any, static_cast<int>(row));
    if (step == spread && any != row) first_rows[row] = first_rows[any];
  }
};

}  // namespace

Index check_offsets(Work& work) {
  Index longest = 8;
  for (Block& block : work.given.blocks) {
    if (block.shape == Shape::polygon) longest = greater(longest, block.width);
    for (Offsets* offsets : {&block.offsets, &block.cells}) {
      if (offsets->exist())
        longest = greater(longest, check(work.context.small(), block, *offsets));
    }
  }
  if (longest > Index{1} << 24) throw Error("an element may have up to 2^24 corners");
  return longest;
}

void number_nodes(Work& work, IdIndex& index) {
  Part& part = work.part;
  std::vector<Block>& blocks = work.given.blocks;
  const bool lists_nodes = work.given.rows >= 0;
  const bool knows_rows = lists_nodes || blocks.empty() || take_ids_for_rows(work);
  const auto build_index = [&] {
    return index.build(work.context.budget(), work.context.small(), part.node_ids, part.order);
  };
  if (lists_nodes && build_index()) {
    int* const first_rows = work.records.allocate(work.first_rows, part.nodes);
    for (const auto step :
         {FindingFirstRows::start, FindingFirstRows::collect, FindingFirstRows::spread})
      for_each_index(work.space(), label(), part.nodes,
                     FindingFirstRows{index.table(), first_rows, step});
    part.first_rows = first_rows;
  }

  // Faces that may have any size lose their repeated corners in the copy, and wedges may be turned.
  const auto is_read_in_place = [&](const Block& block) {
    return knows_rows && part.first_rows == nullptr && part.origin == 0 &&
           size_of(block.given.type) == 4 && block.given.stride == 1 && block.row_excess == 0 &&
           !(block.shape == Shape::wedge && work.question.majority.of_wedges) &&
           !block.has_polyhedra() && !(block.is_boundary && block.shape == Shape::polygon);
  };
  const auto sorted_size = [](const Block& block) {
    return block.shape != Shape::polygon
               ? 0
               : round_up(block.given.size * (block.has_polyhedra() ? 2 : 1), 2);
  };
  Index copied = 0;
  Index sorted = 0;
  for (const Block& block : blocks) {
    copied += is_read_in_place(block) ? 0 : block.given.size;
    sorted += sorted_size(block);
  }
  int* next = work.records.allocate(work.entries, copied);
  int* next_sorted = work.records.allocate(work.sorted, sorted);
  for (Block& block : blocks) {
    block.sorted = std::exchange(next_sorted, next_sorted + sorted_size(block));
    block.nodes = is_read_in_place(block) ? static_cast<const int*>(block.given.data) : next;
    if (is_read_in_place(block)) continue;
    if (knows_rows)
      for_each_index(work.space(), label(), block.count, Converting{part, block, next});
    next += block.given.size;
  }
  part.blocks = work.blocks.of(work.space(), blocks);
  if (!knows_rows) make_rows(work);
  if (lists_nodes || blocks.empty() || work.comm.size() == 1) return;
  if (!knows_rows) return static_cast<void>(build_index());
  std::uint32_t* const slots =
      index.take_slots(work.context.budget(), {part.id(0), part.id(part.nodes - 1)}, part.order);
  for (const Block& block : blocks)
    for_long_runs(work.space(), label(), block.given.size, NotingRows{block.nodes, slots});
}

}  // namespace gridcheck::detail::mesh
