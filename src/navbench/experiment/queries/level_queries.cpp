#include "navbench/experiment/queries/level_queries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/level/grounds.hpp"
#include "navbench/level/solids.hpp"
#include "navbench/world/clearance.hpp"
#include "navbench/world/floor_graph.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {
namespace {

/// On the floor, if there is one.
Position place_of(Cell cell, const Level& level) {
  return level.points_of({.points = {centre_of(cell)}}).front();
}

/// A coarser grid may stand for another floor there, such as the top of a wall.
bool is_free_at(Position place, const Problem& problem, const Map& passable) {
  const Level& level = *problem.map->level();
  const Cell cell = level.cell_at(place);
  if (passable->endpoint_fault(problem.rules, {cell, cell})) return false;
  const auto height = static_cast<float>(level.to_cells(place).z);
  return !level.floors ||
         gap(*level.floors->kept(cell), {height, height}) <= level.floors->agent.step;
}

/// How many of the six directions along the axes meet a surface.
int enclosure_of(Cell cell, const World& voxels) {
  const Terrain terrain;
  int sides = 0;
  for (const auto axis : cell_axes) {
    for (const int step : {-1, 1}) {
      Cell at = cell;
      while (voxels.is_free(at, terrain)) at.*axis += step;
      sides += voxels.extent().contains(at) ? 1 : 0;
    }
  }
  return sides;
}

/// The cells of one island that are enclosed on at least so many sides.
struct Region {
  std::optional<Islands::Id> island;
  int enclosure = 0;
};

/// What random cells have shown of one island.
struct Samples {
  /// A corridor has no more.
  static constexpr int most_sides = 4;
  static constexpr std::size_t most_places = 5;

  /// How many are enclosed on at least so many sides.
  std::array<std::size_t, most_sides + 1> enclosed{};
  std::vector<Position> places;

  void add(Cell cell, const World& voxels) {
    const int most = std::min(enclosure_of(cell, voxels), most_sides);
    for (int sides = 0; sides <= most; ++sides) ++enclosed.at(sides);
    if (places.size() < most_places) places.push_back(place_of(cell, *voxels.level()));
  }
};

/// Most of the box round a mesh is sky, in which every flight is a straight line. So agents fly
/// where the level encloses them most, as long as that is a fair part of its air.
Region main_region(const World& world, const World& passable, const Islands& islands) {
  constexpr std::size_t pairs = 2000;
  constexpr std::size_t fair_part = 2 * pairs / 100;
  const Region largest{islands.id(islands.cell_of_largest().value_or(Cell{}))};
  if (!is_air_of_mesh(world)) return largest;
  std::map<std::optional<Islands::Id>, Samples> islands_met;
  for (const ScenarioQuery& entry : random_queries(passable, {}, pairs, /*seed=*/0).queries) {
    for (const Cell cell : {entry.query.start, entry.query.goal}) {
      islands_met[islands.id(cell)].add(cell, world);
    }
  }
  // A room that was modelled as one box faces outwards too, but is then the largest island.
  std::erase_if(islands_met, [&](const auto& island) {
    const auto& [id, samples] = island;
    return samples.enclosed[1] < fair_part ||
           (id != largest.island && are_within_solid(*world.level()->mesh, samples.places));
  });
  for (int sides = Samples::most_sides; sides > 0; --sides) {
    const auto enclosed = [sides](const auto& island) { return island.second.enclosed.at(sides); };
    const auto best = std::ranges::max_element(islands_met, {}, enclosed);
    if (best != islands_met.end() && enclosed(*best) >= fair_part) return {best->first, sides};
  }
  return largest;
}

using CellTest = std::function<bool(Cell)>;

/// Roofs and the inside of a solid come last. The test that it gives must not outlive `graph`.
CellTest largest_island(const FloorGraph& graph) {
  const Grounds grounds(graph.floors(), graph.level());
  std::vector<std::uint32_t> ids = graph.island_ids();
  std::vector<std::pair<bool, std::uint32_t>> ranks(ids.size());
  for (FloorGraph::Node node = 0; node < graph.size(); ++node) {
    auto& [has_weight, size] = ranks[ids[node]];
    if (size++ == 0)
      has_weight = grounds.weight_of(*graph.floors().kept(graph.places()[node].cell)) > 0;
  }
  return [&graph, ids = std::move(ids), largest = std::ranges::max_element(ranks) - ranks.begin()](
             Cell cell) { return ids[graph.node_at(cell)] == largest; };
}

CellTest main_region_test(const Problem& problem, const Map& passable) {
  if (const FloorGraph* floors = passable->floors()) return largest_island(*floors);
  const auto islands = std::make_shared<const Islands>(
      BitRows(passable->cells(), problem.rules.terrain), problem.rules.cut_corners);
  return [islands, world = problem.world(),
          region = main_region(problem.world(), passable->cells(), *islands)](Cell cell) {
    return (!region.island || islands->id(cell) == region.island) &&
           (region.enclosure == 0 || enclosure_of(cell, world) >= region.enclosure);
  };
}

}  // namespace

Scenario level_queries(const Problem& problem, std::span<const Problem> others, bool in_main_region,
                       std::size_t count, std::uint64_t seed) {
  const Map passable = problem.map->passable(problem.rules);
  const CellTest is_in_region = in_main_region ? main_region_test(problem, passable) : CellTest();
  std::vector<Map> other_passables;
  other_passables.reserve(others.size());
  for (const Problem& other : others) other_passables.push_back(other.map->passable(other.rules));
  const auto suits = [&](Cell cell) {
    if (is_in_region && !is_in_region(cell)) return false;
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (!is_free_at(place_of(cell, *problem.map->level()), others[i], other_passables[i]))
        return false;
    }
    return true;
  };

  constexpr std::uint64_t most_rounds = 100;
  constexpr std::size_t least_draw = 2000;
  std::vector<Cell> ends;
  for (std::uint64_t round = 0; round < most_rounds && ends.size() < 2 * count; ++round) {
    const Scenario drawn = passable->random_queries(
        {.terrain = problem.rules.terrain}, std::max(count, least_draw), seed + (round << 32));
    for (const ScenarioQuery& entry : drawn.queries) {
      for (const Cell cell : {entry.query.start, entry.query.goal}) {
        if (ends.size() < 2 * count && suits(cell)) ends.push_back(cell);
      }
    }
  }
  if (ends.empty())
    throw InputError(
        "no place is free, and on the same floor, at every cell size: leave out the largest");
  Scenario scenario;
  for (std::size_t id = 0; id < count; ++id) {
    scenario.queries.push_back(
        {id, {ends[2 * id % ends.size()], ends[(2 * id + 1) % ends.size()]}});
  }
  return scenario;
}

void check_same_floor(Cell first, const Level& finest, Cell other, const Level& coarser) {
  const Floor* fine = finest.floors ? finest.floors->kept(first) : nullptr;
  const Floor* coarse = coarser.floors ? coarser.floors->kept(other) : nullptr;
  if (fine == nullptr || coarse == nullptr) return;
  const double height = coarser.to_cells(place_of(first, finest)).z;
  if (coarser.floors->at(other).size() < 2 || coarser.floors->under(other, height) == coarse)
    return;
  throw InputError(fmt::format(
      "an endpoint is at height {} with a cell size of {}, but at {} with {}: pick a floor with "
      "--heights LOW,HIGH, or leave out that size",
      format_height(finest, fine->high), finest.frame.cell_size,
      format_height(coarser, coarse->high), coarser.frame.cell_size));
}

Workload moved_to(Workload workload, const Map& map) {
  for (ScenarioQuery& entry : workload.scenario.queries) {
    for (Cell* end : {&entry.query.start, &entry.query.goal}) {
      *end = map->level()->cell_at(place_of(*end, *workload.map->level()));
    }
  }
  workload.map = map;
  return workload;
}

void put_paths_in_level(Run& run, const Level& level) {
  for (QueryRecord& record : run.queries)
    record.result.path.points = level.points_of(record.result.path);
  run.level->path_coordinates = level.dimensions;
}

}  // namespace navbench::detail
