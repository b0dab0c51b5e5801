#include "checks/graph/color_halo.hpp"

#include "checks/graph/row_kernels.hpp"

namespace gridcheck::detail {

namespace {

struct PackColors {
  const Index* sources;
  Color* colors;

  KOKKOS_FUNCTION void operator()(const GraphReader& graph, Index begin, Index end) const {
    for (Index i = begin; i < end; ++i) colors[i] = graph.color(sources[i]);
  }
};

void set_mask(const Space& space, const Buffer<Index>& vertices, const std::uint8_t* marks,
              std::uint8_t* mask) {
  static const std::string label = "gridcheck::graph::halo::marks";
  const Index* const sources = vertices.data();
  for_each_index(
      space, label, vertices.size(), KOKKOS_LAMBDA(Index i) {
        if (marks[i] != 0) mask[sources[i]] = 1;
      });
}

}  // namespace

Copies Halo::allocate() {
  Budget& budget = resources_.budget;
  const Index count = distributor.received();
  budget.require(
      Buffer<char>::bytes(budget, 17 * (count + distributor.sent()) + 4 * Arena::alignment));
  sent_colors_.allocate(budget, distributor.sent());
  returned_marks_.allocate(budget, distributor.sent());
  return {count, ids.data(), colors_.allocate(budget, count), marks_.allocate(budget, count)};
}

void Halo::update(const GraphPart& graph) {
  const Phase phase("gridcheck::halo");
  resources_.comm.attempt([&] {
    static const std::string label = "gridcheck::graph::halo::colors";
    for_graph(resources_.space(), label, graph, sources.size(),
              PackColors{sources.data(), sent_colors_.data()});
    if (graph.marks) marks_.zero();
  });
  distributor.forward(sent_colors_, colors_);
}

void Halo::return_marks(const GraphPart& graph) {
  distributor.reverse(marks_, returned_marks_);
  if (graph.mask == nullptr) return;
  resources_.comm.attempt(
      [&] { set_mask(resources_.space(), sources, returned_marks_.data(), graph.mask); });
}

}  // namespace gridcheck::detail
