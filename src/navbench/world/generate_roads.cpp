// A road network: junctions on a jittered lattice, joined by streets a little longer than the
// straight line. A tree of two-way streets lets every junction reach every other.
#include <fmt/format.h>

#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/world/components.hpp"
#include "navbench/world/generate_kinds.hpp"

namespace navbench::detail {
namespace {

constexpr int block_side = 1000;
constexpr int jitter = 350;
/// A street is longer than the straight line by up to this many hundredths.
constexpr int most_winding = 30;
constexpr std::uint64_t most_junctions = 25'000'000;

/// Every street that there could be, in a random order.
std::vector<std::pair<VertexId, VertexId>> shuffled_streets(Extent size, Random& random) {
  std::vector<std::pair<VertexId, VertexId>> streets;
  for (VertexId vertex = 1; vertex <= size.cells(); ++vertex) {
    if (vertex % size.width != 0) streets.emplace_back(vertex, vertex + 1);
    if (vertex + size.width <= size.cells()) streets.emplace_back(vertex, vertex + size.width);
  }
  for (std::size_t left = streets.size(); left > 1; --left)
    std::swap(streets[left - 1], streets[random.below(left)]);
  return streets;
}

WeightedGraph draw_roads(const Recipe& recipe, Random& random) {
  const Extent size = recipe.size;
  if (size.cells() > most_junctions) {
    throw InputError(fmt::format(
        "roads has at most {} junctions, and --size is the number along a side", most_junctions));
  }
  Coordinates places;
  for_each_cell({{}, {size.width - 1, size.height - 1}}, [&](Cell cell) {
    for (const double at : {cell.x, cell.y})
      places.values.push_back(at * block_side + random.between(0, 2 * jitter));
  });
  const auto place = [&](VertexId vertex) {
    const double* at = &places.values[2 * std::size_t{vertex - 1}];
    return Position{at[0], at[1]};
  };

  DisjointSets joined(size.cells() + 1);
  const double extra_streets = recipe.share("streets");
  const double one_way = recipe.share("oneway");
  std::vector<Arc> arcs;
  for (auto [from, to] : shuffled_streets(size, random)) {
    const bool is_needed = joined.join(from, to);
    if (!is_needed && !random.chance(extra_streets)) continue;
    const double winding = 100 + random.between(0, most_winding);
    const double weight = std::ceil(std::ceil(distance(place(from), place(to))) * winding / 100);
    if (random.chance(0.5)) std::swap(from, to);
    arcs.push_back({from, to, weight});
    if (is_needed || !random.chance(one_way)) arcs.push_back({to, from, weight});
  }
  return {size.cells(), arcs, std::move(places)};
}

}  // namespace

Generator roads_generator() {
  return {"roads",
          "a road network, with SIZE junctions along a side",
          WorldKind::graph,
          {48, 48},
          {{"streets",
            "the share of the streets that are built, beyond those that join all junctions", 0.4},
           {"oneway", "the share of those that are one-way", 0.3}},
          nullptr,
          draw_roads};
}

}  // namespace navbench::detail
