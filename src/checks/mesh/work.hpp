// The steps of a mesh's check, and what they share. See "Meshes" in docs/architecture.md.
#pragma once

#include <array>

#include "checks/mesh/arguments.hpp"
#include "exec/device_copy.hpp"
#include "halo/components.hpp"
#include "halo/id_table.hpp"

namespace gridcheck::detail::mesh {

/// A rank's share of what is counted. The statistics of the kinds follow these.
struct Totals {
  enum Statistic { elements, nodes, faces, free_faces, parts, surfaces, statistics };

  Index& operator[](Statistic statistic) { return numbers[statistic]; }
  Index& operator[](Kind kind) { return numbers[statistics + static_cast<int>(kind) - first_kind]; }

  std::array<Index, statistics + kind_count - first_kind> numbers = {};
};

/// What all ranks together have given.
struct Question {
  int dimension = 0;
  int components = 0;
  double tolerance = 0;
  /// A flat surface is seen along this axis: from above if its elements go anticlockwise.
  int normal_axis = -1;
  bool is_turned = false;  ///< Most of those, or most wedges, wind the other way.
  Majority majority;
  bool has_boundary = false;
  bool has_polyhedra = false;
  bool has_higher_order = false;
  bool has_rows = false;  ///< Whether the ranks list their nodes.
  Kinds allowed = 0;
  Index most_nodes = 0;    ///< On one rank, roughly.
  Index most_entries = 0;  ///< Likewise.
  Index longest = 0;       ///< The most corners of one element.
};

/// Of the part that one of this rank's trees of elements belongs to.
struct PartSummary {
  Index size;
  Word lowest_node;
  Word id_sum;  ///< Of all corners. It orders parts that are alike in the rest.
  Index root;
};

/// The buckets are read so far ahead, and so have as many places to spare.
inline constexpr int places_ahead = 24;

/// How many places an element takes in the buckets.
inline int places_of(Shape shape) {
  if (shape == Shape::tetrahedron) return 2;
  return shape == Shape::hexahedron ? 4 : table_of(shape).faces + 1;
}

struct Work {
  Work(const Context& in, const MeshSpec& spec)
      : context(in), comm(in.comm()), given(spec), records(in), components(records) {}

  const Space& space() const { return context.space(); }
  bool reports(Kind kind) const { return (question.allowed & bit_of(kind)) == 0; }

  /// The arrays that `lay_out` takes, in one piece, which gets huge pages sooner.
  template <class LayOut>
  void allocate_together(Buffer<std::uint64_t>& buffer, const LayOut& lay_out) {
    Index words = 0;
    const auto take = [&](auto*& array, Index count) {
      using Pointer = std::remove_reference_t<decltype(array)>;
      array = buffer.data() != nullptr ? reinterpret_cast<Pointer>(buffer.data() + words) : nullptr;
      words += divide_up(count * Index{sizeof(*array)}, 8);
    };
    lay_out(take);
    records.allocate(buffer, std::exchange(words, 0));
    lay_out(take);
  }

  const Context& context;
  const Comm& comm;
  Arguments given;
  Question question;
  Part part;
  Totals totals;
  counting::RecordSpace records;
  Components components;
  Index pending = 0;  ///< At most so many items are.
  Index shared_nodes = 0;
  Index copied_rows = 0;
  Index surface_faces = 0;    ///< The free ones on this rank,
  Index surface_corners = 0;  ///< and their corners.

  DeviceCopy<Block> blocks;
  Buffer<int> entries;  ///< For the blocks that cannot be read where they are.
  Buffer<int> sorted;
  Buffer<Word> numbered_ids;
  Buffer<int> first_rows;
  Buffer<std::uint64_t> arrays;  ///< Those of `part` that kernels write, and the next two.
  std::uint32_t* forest = nullptr;
  std::uint32_t* node_forest = nullptr;
  std::uint32_t* bucket_ends = nullptr;
  std::uint32_t* buckets = nullptr;  ///< Null if there are none. Both are in the arena of records.
  Buffer<Index>
      open_words;  ///< Those of the states in which the buckets left an item pending or free.
  Index open_word_count = 0;
  Buffer<PartSummary> summaries;
  Buffer<Word> shortest_edges;  ///< Of each node's free faces, as Minimum numbers.
  Buffer<Word> partners;        ///< The node that each coincides with, likewise.
};

// The steps of the setup, in their order. Those that do not say that they are collective may throw.

/// Checks the offsets, and returns the most corners of one element.
Index check_offsets(Work& work);

/// Gives the blocks their `nodes`, and `index` the IDs.
void number_nodes(Work& work, IdIndex& index);

/// Sets `normal_axis` and `is_turned`, and turns the wedges, as `majority` says. Collective.
void choose_windings(Work& work);

/// Collective.
void find_shared_nodes(Work& work, const IdIndex& index);

/// Finds what is wrong with single elements, and counts the items of the buckets, if there are any.
void inspect_elements(Work& work);

/// Settles the items of the buckets, or leaves them pending.
void match_in_buckets(Work& work);

/// Settles all pending items, and connects the parts. Collective.
void match_pending(Work& work);

/// Collective.
void find_loose_parts(Work& work);

/// Finds the surfaces, the unused nodes, and the row that leads each node. Collective.
void settle_nodes(Work& work);

// The steps of each execution.

/// Returns how many elements are.
Index flag_inverted(Work& work);

/// Finds inverted elements and copies that differ, and sets `shortest_edges`. Collective.
void check_geometry(Work& work);

void set_masks(Work& work);

}  // namespace gridcheck::detail::mesh
