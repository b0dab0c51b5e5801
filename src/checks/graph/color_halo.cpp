#include "checks/graph/color_halo.hpp"

#include "halo/halo.hpp"

namespace gridcheck::detail {

namespace {

struct ColorOf {
  GraphPart graph;
  KOKKOS_FUNCTION Color operator()(Index vertex) const { return GraphReader(graph).color(vertex); }
};

struct SetMask {
  std::uint8_t* mask;
  KOKKOS_FUNCTION void operator()(Index vertex, const std::uint8_t* mark) const {
    if (mask != nullptr && *mark != 0) mask[vertex] = 1;
  }
};

}  // namespace

Copies ColorHalo::allocate() {
  Budget& budget = context_.budget();
  const Index count = distributor.received();
  budget.require(
      Buffer<char>::bytes(budget, 17 * (count + distributor.sent()) + 4 * Arena::alignment));
  sent_colors_.allocate(budget, distributor.sent());
  returned_marks_.allocate(budget, distributor.sent());
  return {count, ids.data(), colors_.allocate(budget, count), marks_.allocate(budget, count)};
}

void ColorHalo::update(const GraphPart& graph) {
  const Phase phase("gridcheck::halo");
  if (graph.marks) context_.attempt([&] { marks_.zero(); });
  Halo<Index>{context_.comm(), &distributor, sources.data()}.to_copies<Color>(
      ColorOf{graph}, sent_colors_, colors_);
}

void ColorHalo::return_marks(const GraphPart& graph) {
  Halo<Index>{context_.comm(), &distributor, sources.data()}.to_owners<std::uint8_t>(
      marks_, returned_marks_, 1, SetMask{graph.mask});
}

}  // namespace gridcheck::detail
