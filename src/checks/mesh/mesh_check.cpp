// The setup finds all that follows from the elements. An execution adds what follows from the
// coordinates.
#include <cstring>

#include "checks/mesh/description.hpp"
#include "checks/mesh/report.hpp"
#include "checks/mesh/seams.hpp"
#include "core/fail.hpp"
#include "driver/check.hpp"
#include "exec/checksum.hpp"

namespace gridcheck::detail {

namespace {

using namespace mesh;

/// Something that the ranks which have a say must have alike.
struct Ballot {
  Index highest = INT64_MIN;
  Index lowest = INT64_MIN;  ///< Complemented, so that one maximum finds both.

  Ballot() = default;
  Ballot(bool has_say, Index choice)
      : highest(has_say ? choice : INT64_MIN), lowest(has_say ? ~choice : INT64_MIN) {}

  /// 0 if no rank has a say.
  Index result(const char* otherwise) const {
    if (highest == INT64_MIN) return 0;
    if (highest != ~lowest) throw Error(otherwise);
    return highest;
  }
};

struct Votes {
  Ballot dimension;
  Ballot components;
  Ballot tolerance;
  Ballot has_node_ids;
  Ballot on_device;
  Index has_boundary;
  Index has_polyhedra;
  Index has_higher_order;
  Index has_unsigned_ids;
  Index has_signed_ids;
  Index most_nodes;
  Index most_entries;
  Index longest;
};

class MeshCheck {
 public:
  /// The mesh must outlive it.
  MeshCheck(Context& context, const Mesh& mesh)
      : context_(context), comm_(context.comm()), spec_(MeshAccess::spec(mesh)) {
    const auto inspect = [&] {
      work_.emplace(context, spec_);
      return work_->given.on_device;
    };
    context.begin(Operation::mesh, inspect, same_question(spec_), context.same_options());
    Work& work = *work_;
    agree_on_question();
    {
      IdIndex index;
      comm_.attempt([&] { number(index); });
      find_shared_nodes(work, index);
    }
    choose_windings(work);
    comm_.attempt([&] { match_here(); });
    work.records.expect(512 * (work.pending + work.totals[Totals::free_faces]));
    match_pending(work);
    find_loose_parts(work);
    settle_nodes(work);
    comm_.attempt([&] {
      description_ = std::make_shared<MeshDescription>(work.question);
      if (context.is_kept()) planned_for_ = checksum_of_elements();
      if (work.question.components == 0) return;
      work.records.allocate(work.shortest_edges, work.part.nodes);
      work.records.allocate(work.partners, work.part.nodes);
    });
  }

  bool is_stale(const Cells* /*other*/) const {
    return whereabouts(spec_) != found_at_ || checksum_of_elements() != planned_for_;
  }

  bool rebind(const Cells* other) {
    if (other != nullptr)
      fail("a Validator for a mesh has no cells that others could stand in for");
    if (spec_.coordinates != nullptr)
      work_->part.coordinates =
          read_coordinates(*spec_.coordinates, work_->given.rows, work_->given.dimension);
    return context_.space().on_device();
  }

  Report execute() {
    FaultList list(*work_);
    if (work_->question.components > 0) {
      check_geometry(*work_);
      find_seams(*work_, list);
    }
    comm_.attempt([&] { set_masks(*work_); });
    return list.finish(description_);
  }

 private:
  /// A rank that holds nothing need not know what the others have.
  void agree_on_question() {
    Work& work = *work_;
    const Arguments& given = work.given;
    const bool is_in_space = given.on_device == context_.space().on_device();
    const Index longest = comm_.attempt([&] { return is_in_space ? check_offsets(work) : 0; });
    const bool has_nodes = !given.blocks.empty() || given.rows > 0;
    bool has_polyhedra = false;
    bool has_higher_order = false;
    for (const Block& block : given.blocks) {
      has_polyhedra = has_polyhedra || block.has_polyhedra();
      has_higher_order =
          has_higher_order || (block.has_table() && block.width > table_of(block.shape).corners);
    }
    Votes votes{{given.dimension > 0, given.dimension},
                {has_nodes, spec_.coordinates == nullptr ? 0 : given.coordinates.components},
                {has_nodes, counting::ordered(spec_.tolerance + 0.0)},
                {has_nodes, spec_.node_ids != nullptr},
                {given.has_arrays, given.on_device},
                spec_.has_boundary,
                has_polyhedra,
                has_higher_order,
                given.has_unsigned_ids,
                given.has_signed_ids,
                given.rows >= 0 ? given.rows : given.entries / 8,
                given.entries,
                longest};
    Index words[sizeof votes / sizeof(Index)];
    std::memcpy(words, &votes, sizeof votes);
    comm_.vote(words);
    std::memcpy(static_cast<void*>(&votes), words, sizeof votes);

    mesh::Question& question = work.question;
    question.dimension =
        static_cast<int>(votes.dimension.result("some ranks have solids and others surfaces"));
    question.components = static_cast<int>(votes.components.result(
        "the ranks differ in having coordinates, or in how many there are per node"));
    question.tolerance =
        counting::real_of(votes.tolerance.result("the tolerance differs between ranks"));
    const bool has_node_ids =
        votes.has_node_ids.result("only some ranks' meshes are with_node_ids()") != 0;
    const bool on_device = votes.on_device.result(Context::same_memory(true).otherwise) != 0;
    if (question.components > 0 && !has_node_ids && comm_.size() > 1) {
      fail(
          "coordinates on several ranks need with_node_ids(): give each rank's nodes their global "
          "IDs, and let the elements hold indices into those");
    }
    if (votes.has_unsigned_ids != 0 && votes.has_signed_ids != 0)
      fail(
          "some IDs of nodes are unsigned 64-bit numbers and others signed: give all the same "
          "type");
    question.has_boundary = votes.has_boundary != 0;
    question.has_polyhedra = votes.has_polyhedra != 0;
    question.has_higher_order = votes.has_higher_order != 0;
    question.has_rows = has_node_ids || question.components > 0;
    question.majority = spec_.majority;
    question.allowed = given.allowed;
    question.most_nodes = votes.most_nodes;
    question.most_entries = votes.most_entries;
    question.longest = votes.longest;
    work.part.order = votes.has_unsigned_ids != 0 ? unsigned_order : 0;
    if (votes.on_device.highest != INT64_MIN && on_device != context_.space().on_device())
      comm_.attempt([&] { context_.change_space(on_device); });
  }

  void number(IdIndex& index) {
    Work& work = *work_;
    const Arguments& given = work.given;
    const mesh::Question& question = work.question;
    // The least is in proportion, so that the passes cannot become more and more.
    work.records.plan(64'000'000 + 16 * given.entries,
                      2048 * (question.most_entries + question.most_nodes),
                      2 * given.entries + 256 * question.longest);
    work.records.expect(10 * given.entries + (comm_.size() > 1 ? 256 : 4) * question.most_nodes);
    Part& part = work.part;
    part.block_count = static_cast<int>(given.blocks.size());
    part.dimension = question.dimension;
    part.elements = given.elements + given.boundary;
    part.nodes = greater(given.rows, 0);
    part.node_ids = given.node_ids;
    part.origin = spec_.origin;
    part.rank = comm_.rank();
    part.coordinates = given.coordinates;
    number_nodes(work, index);
    work.allocate_together(work.arrays, [&](const auto& take) {
      take(part.states, 8 * part.elements + given.faces);
      take(part.face_elements, given.faces);
      take(work.forest, given.elements);
      take(work.node_forest, part.nodes);
      if (comm_.size() > 1) take(part.owners, part.nodes);
      for (std::uint8_t** flags :
           {&part.node_states, &part.used, &part.contested, &part.on_surface})
        take(*flags, part.nodes);
    });
    work.arrays.zero();
    work.totals[Totals::elements] = given.elements;
  }

  void match_here() {
    Work& work = *work_;
    const Part& part = work.part;
    Index items = 0;
    for (const Block& block : work.given.blocks)
      items += block.has_table() ? block.count * places_of(block.shape) : 0;
    work.records.regrow();
    Arena& arena = work.records.arena();
    const Arena::Frame frame(arena);
    // Buckets hold the numbers of items in 32 bits.
    if (context_.options.engine == Engine::automatic && items > 0 && part.nodes > 0 &&
        8 * part.elements < UINT32_MAX &&
        items + places_ahead + part.nodes <= 2 * work.records.room()) {
      work.bucket_ends = arena.take_zeros<std::uint32_t>(part.nodes);
      work.buckets = arena.take<std::uint32_t>(items + places_ahead);
      work.space().zero(work.buckets + items, 4 * places_ahead);
    }
    inspect_elements(work);
    match_in_buckets(work);
  }

  std::uint64_t checksum_of_elements() const {
    std::uint64_t digest = checksum(context_.small(), work_->given.node_ids);
    const auto add = [&](const Column& column) {
      digest = mix(digest, checksum(context_.small(), column));
    };
    for (const Block& block : work_->given.blocks) {
      add(block.offsets.given);
      add(block.cells.given);
      block.for_each_column(add);
    }
    return digest;
  }

  Context& context_;
  const Comm& comm_;
  const MeshSpec spec_;
  const std::uint64_t found_at_ = whereabouts(spec_);
  std::uint64_t planned_for_ = 0;
  std::optional<Work> work_;
  std::shared_ptr<const Description> description_;
};

}  // namespace

Report validate(SpaceRef space, const Mesh& mesh, Ranks ranks, const Options& options) {
  return run_once<MeshCheck>(space, ranks, options, mesh);
}

KeptCheck* keep(SpaceRef space, const Mesh& mesh, Ranks ranks, const Options& options) {
  return set_up<MeshCheck>(space, ranks, options, mesh).release();
}

}  // namespace gridcheck::detail
