#include "navbench/experiment/queries/generated_scenario.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/random.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {
namespace {

/// Fills in the cell for each key, which is its place among the island's cells.
void locate(const Islands& islands, Islands::Id island, Extent size,
            std::map<std::uint64_t, Cell>& cells) {
  auto wanted = cells.begin();
  std::uint64_t rank = 0;
  for (int z = 0; z < size.depth; ++z) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width && wanted != cells.end(); ++x) {
        if (islands.id({x, y, z}) == island && rank++ == wanted->first)
          (wanted++)->second = {x, y, z};
      }
    }
  }
}

/// Draws places and then looks them up, because drawing cells until one is on the island could
/// take for ever on a map that is nearly all blocked.
std::vector<Query> connected_pairs(const World& world, std::size_t count, Random random) {
  const Islands islands(BitRows(world, Terrain()), /*cut_corners=*/false);
  const auto sizes = islands.sizes();
  const auto largest = std::ranges::max_element(sizes);
  if (largest == sizes.end() || *largest < 2) {
    throw InputError(
        "no two cells of the map are connected, so it can have no queries: make it "
        "larger or more open");
  }
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranks(count);
  std::map<std::uint64_t, Cell> cells;
  for (auto& [start, goal] : ranks) {
    start = random.below(*largest);
    goal = (start + 1 + random.below(*largest - 1)) % *largest;
    cells[start] = cells[goal] = {};
  }
  locate(islands, static_cast<Islands::Id>(largest - sizes.begin()), world.extent(), cells);
  std::vector<Query> queries;
  queries.reserve(count);
  for (const auto& [start, goal] : ranks) queries.push_back({cells[start], cells[goal]});
  return queries;
}

}  // namespace

Map generate_map(const Generator& generator, const Recipe& recipe) {
  if (generator.kind == WorldKind::graph) return generate_graph(generator, recipe);
  return generate(generator, recipe);
}

Scenario generate_scenario(const Map& map, std::size_t count, std::uint64_t seed,
                           const ProgressCallback& progress) {
  // The map was drawn from the same seed, so the queries take a stream of their own.
  const std::uint64_t own_seed = Random(seed).next();
  if (map->graph()) return map->random_queries({}, count, own_seed);
  const World& world = map->cells();
  const auto queries = connected_pairs(world, count, Random(own_seed));
  // Dijkstra trusts no heuristic, but among voxels it would flood the box for every query.
  Engine engine(world, Rules{}, Registry().choose(world.dimensions() == 2 ? "dijkstra" : "astar"));
  Scenario scenario;
  for (const Query& query : queries) {
    progress(static_cast<double>(scenario.queries.size()) / static_cast<double>(count));
    const Result result = engine.search(query);
    if (!result.cost) throw std::runtime_error("a search for a length failed: " + result.message);
    scenario.queries.push_back({scenario.queries.size(), query, result.cost});
  }
  // Rounded, so that the order of equal lengths does not hang on how each was summed.
  std::ranges::sort(scenario.queries, {}, [](const ScenarioQuery& entry) {
    return std::pair(std::llround(*entry.reference * 1e6), entry.id);
  });
  for (std::size_t id = 0; id < count; ++id) scenario.queries[id].id = id;
  return scenario;
}

}  // namespace navbench::detail
