#include "checks/mesh/access.hpp"
#include "core/text.hpp"
#include "program/commands.hpp"
#include "program/mesh_faults.hpp"
#include "program/summary.hpp"

namespace gridcheck::cli {
namespace {

Elements elements_of(MeshBlock& block) {
  const io::ElementBlock& given = block.elements;
  const auto count = static_cast<std::int64_t>(given.ids.size());
  const Cells rows(block.rows.data(), static_cast<std::int64_t>(block.rows.size()));
  const Elements elements =
      (given.has_polyhedra ? Elements::polyhedra(rows, given.offsets, given.cell_offsets)
       : given.width == 0  ? Elements(given.shape, rows, given.offsets)
                           : Elements(given.shape, Cells(block.rows.data(), {count, given.width},
                                                         {given.width, 1})))
          .with_ids(Cells(given.ids.data(), count));
  return block.mask.empty() ? elements : elements.marking(block.mask);
}

Mesh subject_of(MeshArrays& arrays, bool with_boundary) {
  std::vector<Elements> blocks;
  std::vector<Elements> boundary;
  for (MeshBlock& block : arrays.blocks)
    (block.elements.dimension() == arrays.dimension ? blocks : boundary)
        .push_back(elements_of(block));
  static const io::Node none;
  const io::Node& first = arrays.nodes.empty() ? none : arrays.nodes[0];
  const auto count = static_cast<std::int64_t>(arrays.nodes.size());
  Mesh mesh = Mesh(blocks)
                  .with_node_ids(Cells(&first.id, {count}, {io::node_words}))
                  .with_coordinates(Field(&first.at[0], {count, 3}, {io::node_words, 1}));
  if (with_boundary) mesh = mesh.with_boundary(boundary);
  if (!arrays.node_mask.empty()) mesh = mesh.marking_nodes(arrays.node_mask);
  return detail::MeshAccess::following(mesh, {arrays.winds_wedges_either_way, true});
}

void refuse_to_overwrite(const std::vector<MeshFile>& files, const std::string& output) {
  for (const MeshFile& file : files) {
    io::refuse_to_overwrite(file.name, output);
    for (const io::SharedFile& piece : file.pieces) io::refuse_to_overwrite(piece.name(), output);
  }
}

/// Those of a kind that the report lists.
std::vector<MeshCase> cases_in(const Report& report, Kind kind, std::size_t most) {
  std::vector<MeshCase> cases;
  for (std::size_t i = 0; i < report.violations().size() && cases.size() < most; ++i) {
    const Violation& violation = report.violations()[i];
    if (violation.kind != kind) continue;
    cases.push_back({report.keys()[i],
                     detail::mesh::concerns_nodes(kind) ? io::Numbers() : violation.cells,
                     detail::sentence(report, i, {0, false})});
  }
  return cases;
}

}  // namespace

bool mesh(const MeshArguments& arguments) {
  const World world;
  Progress progress(world.rank() != 0);
  const std::vector<MeshFile> files = find_mesh_files(world, arguments.files);
  world.together([&] { refuse_to_overwrite(files, arguments.output); });
  MeshArrays arrays = read_mesh_arrays(world, files, arguments.boundary, progress);
  std::optional<MeshFaults> faults;
  if (!arguments.output.empty()) world.together([&] { faults.emplace(arrays); });

  const Mesh subject = subject_of(arrays, arguments.boundary);
  const auto check = [&](const std::vector<Kind>& allowed) {
    return io::in_file(files[0].name,
                       [&] { return validate(subject.allowing(allowed), world.handle()); });
  };
  MeshSummary summary{files, arrays, check(arguments.allowed)};
  std::vector<Kind> found;
  for (int k = detail::mesh::first_kind; k < detail::kind_count; ++k) {
    if (summary.report.violation_count(static_cast<Kind>(k)) > 0)
      found.push_back(static_cast<Kind>(k));
  }
  // One kind can fill the list of a report, and a mask does not tell kinds apart.
  const std::int64_t most = arguments.json ? 100 : 5;
  for (const Kind kind : found) {
    std::vector<MeshCase>& cases = summary.cases[kind] = cases_in(summary.report, kind, most);
    if (static_cast<std::int64_t>(cases.size()) <
            std::min(most, summary.report.violation_count(kind)) ||
        (faults && found.size() > 1)) {
      progress.show(static_cast<std::int64_t>(summary.cases.size()), "kind", 0, 1);
      std::vector<Kind> others = arguments.allowed;
      std::remove_copy(found.begin(), found.end(), std::back_inserter(others), kind);
      cases = cases_in(check(others), kind, most);
    }
    if (faults) faults->take_masks(kind);
  }
  if (faults) faults->write(world, arguments.output);
  progress.clear();
  if (world.rank() == 0) io::print(arguments.json ? as_json(summary) : as_text(summary));
  return summary.report.valid();
}

}  // namespace gridcheck::cli
