#include "navbench/algorithms/extras.hpp"

#include <map>

#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/plugin/plugin.hpp"

namespace navbench::detail {

Algorithm boost_astar_algorithm();
Algorithm boost_dijkstra_algorithm();
Algorithm boost_bfs_algorithm();
Algorithm boost_islands_algorithm();
Algorithm boost_visibility_algorithm();
Algorithm boost_octree_algorithm();
Algorithm navmesh_algorithm();
Algorithm plugin_algorithm();

namespace {

Algorithm extra_algorithm(std::string_view name) {
  const std::map<std::string_view, Algorithm (*)()> describers{
      {"boost-astar", boost_astar_algorithm},
      {"boost-dijkstra", boost_dijkstra_algorithm},
      {"boost-bfs", boost_bfs_algorithm},
      {"boost-islands", boost_islands_algorithm},
      {"boost-visibility", boost_visibility_algorithm},
      {"boost-octree", boost_octree_algorithm},
      {"navmesh", navmesh_algorithm},
      {"plugin", plugin_algorithm}};
  return describers.at(name)();
}

}  // namespace

const Extras* navbench_extras() {
  static constexpr Extras all{
      .algorithm = extra_algorithm,
      .as_its_library_declares = as_its_library_declares,
      .refuse_boost_graph = [](const Map& map) { return expert_limit.check(map); },
      .plan_on_boost_graph =
          [](const Problem& problem, const SearchPlan& plan) {
            return problem.map->graph() ? plan_our_loop_on_boost_arcs(problem, plan)
                                        : plan_our_loop_on_boost_graph(problem, plan);
          }};
  return &all;
}

}  // namespace navbench::detail
