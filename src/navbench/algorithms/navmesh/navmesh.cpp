// Recast and Detour (Mononen, 2009), as most game engines ship them.
#include "navbench/algorithms/navmesh/navmesh.hpp"

#include <fmt/format.h>

#include "navbench/algorithms/navmesh/areas.hpp"
#include "navbench/algorithms/navmesh/heights.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

bool is_from_mesh(const Options& options) { return options.word("source") == "mesh"; }

/// In cells.
double height_of(const Level& level) {
  double top = 0;
  if (level.mesh) {
    for (const Position vertex : level.mesh->vertices)
      top = std::max(top, level.to_cells(vertex).z);
  } else {
    for (const Floor floor : level.floors->all) top = std::max<double>(top, floor.high);
  }
  return top;
}

Refusal mesh_refusal(const Problem& problem) {
  // Recast keeps a distance in a byte, in half cells.
  constexpr int max_radius = 127;
  const Level* level = problem.map->level();
  const Rules& rules = problem.rules;
  if (level == nullptr || !level->floors) return "needs a mesh or voxels, loaded with --walk";
  if (problem.map->has_cells() && problem.world().version() > 0)
    return "is built from the level, so it cannot follow edits of the cells";
  if (rules.smoothing != Smoothing::none)
    return "does not support --smooth, which works only on grid paths";
  if (rules.has_footprint())
    return "does not support --footprint, as Recast erodes by a radius; navmesh:source=grid does";
  if (rules.radius > max_radius)
    return fmt::format("does not support a --radius over {}", max_radius);
  if (height_of(*level) > max_level_height) {
    return fmt::format("cannot hold a level over {} cells tall; a larger --cell-size would fit",
                       max_level_height);
  }
  return std::nullopt;
}

Refusal navmesh_refusal(const Problem& problem, const Options& options) {
  if (!is_built_in(Library::recast)) return needs(Library::recast);
  if (problem.map->floors() != nullptr && !is_from_mesh(options))
    return "covers a grid, which holds one floor: use navmesh:source=mesh";
  if (problem.rules.cut_corners) {
    return "never squeezes between blocked cells, so it does not support --cut-corners";
  }
  if (Areas(problem).factors().size() > Areas::max_factors) {
    return fmt::format("does not support more than {} different factors in --costs or a cost array",
                       Areas::max_factors);
  }
  return is_from_mesh(options) ? mesh_refusal(problem) : std::nullopt;
}

/// Up to this size, Detour can also number every polygon of the default tiles.
Refusal slow_to_prepare(const Problem& problem) {
  if (!problem.map->has_cells() || problem.world().extent().cells() <= 4'200'000)
    return std::nullopt;
  return "is slow to prepare, since the map has over 4.2 million cells";
}

Claims claims(const Rules& rules, const Options& options) {
  Claims claimed{.guarantee = Guarantee::valid_only,
                 .complete = !is_from_mesh(options),
                 .resumable = true,
                 .own_limit = "Detour's pool of 65,535 nodes"};
  const auto add_caveat = [&](std::string_view text) {
    claimed.caveat += fmt::format("{}{}", claimed.caveat.empty() ? "" : "; ", text);
  };
  if (is_from_mesh(options)) {
    add_caveat(
        "it keeps a cell or more from walls and edges, so a way under 3 cells wide is closed until "
        "the cells are smaller; its outlines are simplified, so a path is checked against the "
        "level's floors to within 2 cells, and not for the radius");
  } else if (rules.has_body()) {
    add_caveat("each path is moved clear of the walls after Detour, which is in its time");
  }
  if (!rules.obstacles.empty()) {
    add_caveat(
        "among obstacles our own A* searches Detour's polygons, and takes an obstacle to fill each "
        "cell that it reaches a part of");
  }
  return claimed;
}

std::unique_ptr<Planner> prepare([[maybe_unused]] const Problem& problem,
                                 [[maybe_unused]] const Options& options,
                                 [[maybe_unused]] const Workshop& workshop) {
#if NAVBENCH_HAS_RECAST
  return plan_navmesh(problem, {is_from_mesh(options), static_cast<int>(options.number("tile"))},
                      workshop);
#else
  throw InputError("navmesh " + needs(Library::recast));
#endif
}

}  // namespace

std::vector<Polygon> polygons_of(const Engine& engine) {
  const auto* navmesh = dynamic_cast<const NavmeshPlanner*>(engine.prepared()->planner.get());
  return navmesh != nullptr ? navmesh->polygons() : std::vector<Polygon>();
}

Algorithm navmesh_algorithm() {
  return {.name = "navmesh",
          .summary = "Convex polygons by Recast, searched by Detour, as most game engines do",
          .citation = "Mononen, 2009",
          .options = {{.name = "source",
                       .help = "cover exactly the free cells, or build from the level's triangles",
                       .default_value = "grid",
                       .choices = {"grid", "mesh"},
                       .changes_problem = true},
                      {.name = "tile",
                       .help = "the side of a tile, in cells",
                       .default_value = "32",
                       .kind = OptionKind::whole_number,
                       .least = 8,
                       .most = 128}},
          .on_voxels = false,
          .on_floors = true,
          .honours = {"costs", "cost_array", "avoid", "radius", "footprint"},
          .refuses = navmesh_refusal,
          .not_by_default = slow_to_prepare,
          .claims = claims,
          .prepare = prepare,
          .is_over_mesh = is_from_mesh,
          .revision = 2};
}

}  // namespace navbench::detail
