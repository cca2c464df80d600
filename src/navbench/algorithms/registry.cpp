#include "navbench/algorithms/registry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/algorithms/extras.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {

Registry::Registry() {
// Each use names a function, defined in this folder, that describes one algorithm.
#define NAVBENCH_REGISTER(describe) \
  extern Algorithm describe();      \
  add(describe())

  NAVBENCH_REGISTER(astar_algorithm);
  add_extra("boost-astar");
  NAVBENCH_REGISTER(dijkstra_algorithm);
  add_extra("boost-dijkstra");
  NAVBENCH_REGISTER(bfs_algorithm);
  add_extra("boost-bfs");
  NAVBENCH_REGISTER(greedy_algorithm);
  NAVBENCH_REGISTER(islands_algorithm);
  add_extra("boost-islands");
  NAVBENCH_REGISTER(bidirectional_algorithm);
  NAVBENCH_REGISTER(landmarks_algorithm);
  NAVBENCH_REGISTER(jps_algorithm);
  NAVBENCH_REGISTER(jps_plus_algorithm);
  NAVBENCH_REGISTER(jps_bb_algorithm);
  NAVBENCH_REGISTER(subgoal_ch_algorithm);
  NAVBENCH_REGISTER(hub_labels_algorithm);
  NAVBENCH_REGISTER(hpa_algorithm);
  NAVBENCH_REGISTER(theta_algorithm);
  NAVBENCH_REGISTER(lazy_theta_algorithm);
  NAVBENCH_REGISTER(polyanya_algorithm);
  NAVBENCH_REGISTER(visibility_ch_algorithm);
  add_extra("boost-visibility");
  NAVBENCH_REGISTER(dstar_lite_algorithm);
  NAVBENCH_REGISTER(flow_field_algorithm);
  add_extra("navmesh");
  NAVBENCH_REGISTER(octree_algorithm);
  add_extra("boost-octree");
  add_extra("plugin");

#undef NAVBENCH_REGISTER
}

void Registry::add_extra(std::string_view name) {
  if (const Extras* extras = navbench_extras()) {
    add(extras->algorithm(name));
  } else {
    lacking_.push_back(name);
  }
}

void Registry::add(Algorithm algorithm) {
  if (std::ranges::count(algorithms_, algorithm.name, &Algorithm::name) > 0) {
    throw InputError(fmt::format("there is already an algorithm {}", quote(algorithm.name)));
  }
  for (const std::string_view rule : algorithm.honours) {
    if (find_option(rule_table(), rule, needs_honouring) != nullptr) continue;
    throw InputError(fmt::format("{} lists {} as supported, but there is no such rule",
                                 algorithm.name, quote(rule)));
  }
  algorithm.options.push_back({.name = "islands",
                               .help = "answer unreachable queries from island IDs, with no search",
                               .default_value = "off",
                               .choices = {"on", "off"},
                               .changes_problem = true});
  algorithms_.push_back(std::move(algorithm));
}

void Registry::remove(std::string_view name) {
  std::erase_if(algorithms_, [name](const Algorithm& algorithm) { return algorithm.name == name; });
}

std::vector<std::string> Registry::names() const {
  std::vector<std::string> names;
  names.reserve(algorithms_.size());
  for (const Algorithm& algorithm : algorithms_) names.push_back(algorithm.name);
  return names;
}

Choice Registry::choose(std::string_view typed) const {
  const auto parts = split(typed, ':');
  const auto name = trimmed(parts.front());
  const auto algorithm = std::ranges::find(algorithms_, name, &Algorithm::name);
  if (algorithm == algorithms_.end()) {
    throw InputError(std::ranges::count(lacking_, name) > 0
                         ? fmt::format("{} {}", name, not_in_the_core)
                         : unknown_name("algorithm", name, names()));
  }
  const auto pairs = std::span(parts).subspan(1);
  const Extras* extras = navbench_extras();
  Algorithm chosen = extras && name == "plugin"
                         ? extras->as_its_library_declares(*algorithm, pairs, folder_)
                         : *algorithm;
  Options options(name, chosen.options, pairs, folder_);
  return {std::string(typed), std::move(chosen), std::move(options)};
}

}  // namespace navbench::detail
