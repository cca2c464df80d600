#include "navbench/towers/benchmark/masked_components.hpp"

#include <algorithm>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/filtered_graph.hpp>

#include "navbench/algorithms/boost/stored_graph.hpp"

namespace navbench::detail {
namespace {

/// A diagonal that may not cut corners joins nothing that straight moves do not.
Rules fewest_edges(Rules rules) {
  if (!rules.cut_corners) rules.moves = 4;
  return rules;
}

struct IsShown {
  const MaskedComponents::Mask* masks = nullptr;

  bool operator()(StoredGraph::Vertex vertex) const {
    return masks[vertex] == MaskedComponents::Mask::shown;
  }
};

}  // namespace

struct MaskedComponents::Parts {
  World world;
  Terrain terrain;
  StoredGraph stored;
  std::vector<Mask> masks = std::vector<Mask>(stored.cells().size());
  std::vector<std::uint32_t> labels = std::vector<std::uint32_t>(stored.cells().size());
};

MaskedComponents::MaskedComponents(const World& world, const Rules& rules)
    : parts_(std::make_unique<Parts>(
          Parts{world, rules.terrain, StoredGraph(world, fewest_edges(rules))})) {}

MaskedComponents::~MaskedComponents() = default;

void MaskedComponents::mark(std::span<const Box> boxes, Mask mask) {
  for (const Box box : boxes) {
    for_each_cell(box, [&](Cell cell) {
      if (!parts_->world.is_free(cell, parts_->terrain)) return;
      Mask& now = parts_->masks[parts_->stored.vertex(cell)];
      if (now != Mask::gone) now = mask;
    });
  }
}

bool MaskedComponents::are_joined(std::span<const Cell> cells) {
  const boost::filtered_graph shown(parts_->stored.graph(), boost::keep_all(),
                                    IsShown{parts_->masks.data()});
  // The graph is directed in type only: each edge has its reverse, which this overload relies on.
  boost::connected_components(shown, parts_->labels.data());
  const auto label = [&](Cell cell) { return parts_->labels[parts_->stored.vertex(cell)]; };
  return std::ranges::all_of(cells, [&](Cell cell) { return label(cell) == label(cells.front()); });
}

}  // namespace navbench::detail
