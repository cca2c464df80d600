// The searches for the shortest path in any direction, as the registry lists them.
#include "navbench/algorithms/any_angle/any_angle.hpp"

#include <fmt/format.h>

#include "navbench/algorithms/any_angle/polyanya.hpp"
#include "navbench/algorithms/any_angle/visibility_ch.hpp"
#include "navbench/planner/index_shelf.hpp"
#include "navbench/planner/octile_only.hpp"
#include "navbench/world/grid_mesh.hpp"

namespace navbench::detail {
namespace {

using any_angle::Faces;
using any_angle::SearchMesh;

/// The mesh is the graph that it runs on, so making that counts as building.
class PolyanyaPlanner final : public Planner {
 public:
  PolyanyaPlanner(const Problem& problem, Faces faces, const Workshop& workshop)
      : mesh_(load_or_make(workshop, {.version = SearchMesh::format_version},
                           [&] { return SearchMesh(problem, faces); })) {}

  std::unique_ptr<Searcher> make_searcher() const override {
    return any_angle::make_polyanya_searcher(mesh_.index);
  }
  Preparation preparation() const override {
    return mesh_.making.added_to({.graph_bytes = mesh_.index.bytes()}, &Preparation::build_ns);
  }

 private:
  Kept<SearchMesh> mesh_;
};

bool has_more_corners(const Problem& problem, std::size_t limit) {
  if (const PolygonMesh* mesh = problem.map->polygons()) return mesh->vertices.size() > limit;
  const World& world = problem.world();
  return 4 * world.extent().cells() > limit &&
         count_wall_corners(world, problem.rules.terrain) > limit;
}

Claims resumable_claims(const Rules& /*rules*/, const Options& /*options*/) {
  return {.resumable = true, .metric = Metric::euclidean};
}

Refusal slow_to_search(const Problem& problem) {
  if (problem.map->polygons() || !has_more_corners(problem, 100'000)) return std::nullopt;
  return "is slow among over 100,000 corners of walls";
}

}  // namespace

namespace any_angle {

Algorithm shortest_path(Algorithm algorithm) {
  algorithm.on_voxels = false;
  algorithm.on_polygons = true;
  algorithm.honours = {"endpoints"};
  algorithm.refuses = [](const Problem& problem, const Options& options) -> Refusal {
    if (Refusal refusal = refuse_cut_corners(problem, options)) return refusal;
    if (problem.map->has_cells() && options.has("merge") && !options.is_on("merge"))
      return "always merges the mesh that it makes of a grid: merge=off is for a .mesh file";
    if (!has_more_corners(problem, max_wall_corners)) return std::nullopt;
    return fmt::format("takes at most {} million corners of walls", max_wall_corners / 1'000'000);
  };
  return algorithm;
}

Refusal slow_to_prepare(const Problem& problem) {
  if (!has_more_corners(problem, 20'000)) return std::nullopt;
  return problem.map->polygons() ? "may be slow to prepare, since the mesh has over 20,000 vertices"
                                 : "is slow to prepare, since the walls have over 20,000 corners";
}

OptionSpec max_mb_option(std::string help, std::string usual) {
  // Arcs and entries are numbered in 32 bits.
  return {
      .name = "max-mb", .help = std::move(help), .default_value = std::move(usual), .most = 60'000};
}

}  // namespace any_angle

Algorithm polyanya_algorithm() {
  return any_angle::shortest_path(
      {.name = "polyanya",
       .summary = "the shortest any-angle path, by A* over intervals of a polygon mesh",
       .citation = "Cui, Harabor and Grastien, 2017",
       .twin = "boost-visibility",
       .options = {{.name = "merge",
                    .help = "join the faces of a polygon mesh where they stay convex; off searches "
                            "them as they are",
                    .default_value = "on",
                    .choices = {"on", "off"}}},
       .not_by_default = slow_to_search,
       .claims = resumable_claims,
       .prepare = [](const Problem& problem, const Options& options, const Workshop& workshop) {
         return std::make_unique<PolyanyaPlanner>(
             problem, options.is_on("merge") ? Faces::merged : Faces::as_given, workshop);
       }});
}

Algorithm visibility_ch_algorithm() {
  return any_angle::shortest_path(
      {.name = "visibility-ch",
       .summary = "the shortest any-angle path, from a hierarchy of corners that see each other",
       .citation = "Shen and others, 2020; Abraham and others, 2012",
       .twin = "boost-visibility",
       .options = {any_angle::max_mb_option(
           "the most that the index may take; past it, polyanya searches", "128")},
       .not_by_default = any_angle::slow_to_prepare,
       .claims = resumable_claims,
       .prepare = [](const Problem& problem, const Options& options, const Workshop& workshop) {
         return any_angle::plan_visibility_ch(problem, options.number("max-mb"), workshop);
       }});
}

}  // namespace navbench::detail
