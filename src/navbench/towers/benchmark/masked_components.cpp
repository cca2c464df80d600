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
  const std::uint8_t* hidden = nullptr;

  bool operator()(StoredGraph::Vertex vertex) const { return hidden[vertex] == 0; }
};

}  // namespace

struct MaskedComponents::Parts {
  StoredGraph stored;
  std::vector<std::uint8_t> hidden = std::vector<std::uint8_t>(stored.cells().size());
  std::vector<std::uint32_t> labels = std::vector<std::uint32_t>(stored.cells().size());
};

MaskedComponents::MaskedComponents(const World& world, const Rules& rules)
    : parts_(std::make_unique<Parts>(Parts{StoredGraph(world, fewest_edges(rules))})) {}

MaskedComponents::~MaskedComponents() = default;

void MaskedComponents::hide(Box box, bool is_hidden) {
  for_each_cell(
      box, [&](Cell cell) { parts_->hidden[parts_->stored.vertex(cell)] = is_hidden ? 1 : 0; });
}

bool MaskedComponents::are_joined(std::span<const Cell> cells) {
  const boost::filtered_graph shown(parts_->stored.graph(), boost::keep_all(),
                                    IsShown{parts_->hidden.data()});
  // The graph is directed in type only: each edge has its reverse, which this overload relies on.
  boost::connected_components(shown, parts_->labels.data());
  const auto label = [&](Cell cell) { return parts_->labels[parts_->stored.vertex(cell)]; };
  return std::ranges::all_of(cells, [&](Cell cell) { return label(cell) == label(cells.front()); });
}

}  // namespace navbench::detail
