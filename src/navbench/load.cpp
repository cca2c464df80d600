#include "navbench/load.hpp"

#include "navbench/formats/formats.hpp"
#include "navbench/formats/movingai/grid_scenario.hpp"
#include "navbench/formats/scenario_beside.hpp"
#include "navbench/world/scale.hpp"

namespace navbench {

namespace fs = std::filesystem;
using namespace detail;

World load_world(const fs::path& path, const LoadOptions& options) {
  const Map map = load_map(path, options);
  if (map->has_cells()) return map->cells();
  throw InputError(path.string(), "this is " + std::string(describe(map->kind())) +
                                      ", but a grid or voxels are needed here" +
                                      (map->floors() ? ": use --floors one" : ""));
}

Scenario load_scenario(const fs::path& path, const World& world, const ScenarioOptions& options) {
  return load_map_scenario(path, world, options);
}

World scaled_to_scenario(const World& world, const fs::path& scenario,
                         const ScenarioOptions& options) {
  if (world.grid() == nullptr) return world;
  TextReader text = open_scenario(scenario, options);
  const auto size = read_declared_size(text, options);
  if (!size || *size == world.extent()) return world;
  return World(scaled(*world.grid(), size->width, size->height)).with_legend(world.legend());
}

std::optional<fs::path> find_scenario(const fs::path& map) { return ScenarioFinder().beside(map); }

}  // namespace navbench
