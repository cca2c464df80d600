#include "navbench/sim/saved_requests.hpp"

#include <fmt/format.h>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::detail::sim {
namespace {

/// A scenario's lengths are distances. Each letter is named, so the result needs no legend.
Terrain without_factors(const Terrain& terrain) {
  std::string list;
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (terrain.has_meaning(letter))
      list += std::string{letter} + (terrain.is_free(letter) ? "=1," : "=blocked,");
  }
  return Terrain::parse(list);
}

CostArray without_factors(const CostArray& array) {
  if (!array.has_walls()) return {};
  std::vector<double> factors;
  factors.reserve(array.extent().cells());
  for_each_cell(box_of(array.extent()),
                [&](Cell cell) { factors.push_back(array.blocks(cell) ? INFINITY : 1); });
  return {array.extent(), std::move(factors)};
}

/// Those that say where an agent can go, and none that prices a step or limits a search.
Rules for_distances(const Rules& rules) {
  Rules plain;
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.has(shapes_map) && rule.access.is_set(rules))
      rule.access.set(plain, rule.access.get(rules));
  }
  plain.terrain = without_factors(rules.terrain);
  plain.cost_array = without_factors(rules.cost_array);
  return plain;
}

}  // namespace

void check_saveable(const Scenario& scenario) {
  const std::vector<Rules> all = scenario.all_rules();
  if (all.size() == 1) return;
  throw InputError(fmt::format(
      "saved requests are for one radius, but these agents search with {} and with {}: give all "
      "groups one radius, or a count of 0 to leave some out",
      all.front().radius, all.back().radius));
}

std::size_t save_requests(const Play& play, const std::filesystem::path& file) {
  check_saveable(play.scenario);
  const auto& edits = play.record.edits;
  World world = play.scenario.world.with_legend({});
  Engine oracle(world, for_distances(play.scenario.rules()), Registry().choose("astar"));
  DynamicScenario saved(world);
  std::size_t next_edit = 0;
  for (const Request& request : play.record.requests) {
    std::vector<Box> changes;
    for (; next_edit < edits.size() && edits[next_edit].tick <= request.tick; ++next_edit) {
      const Edit edit = edits[next_edit].edit;
      world = play.scenario.edited(world, edit);
      saved.add_change({edit, play.scenario.ground_freed_by(edit)});
      changes.push_back(edit.box);
    }
    if (!changes.empty()) oracle.update(world, changes);
    if (request.cause == Cause::charge) continue;
    const Result result = oracle.search(request.query);
    if (result.status == Status::error) throw InputError(file.string(), result.message);
    if (result.status == Status::start_blocked || result.status == Status::out_of_bounds) continue;
    saved.add_query(request.query, result.cost.value_or(ScenarioQuery::unreachable));
  }
  if (saved.query_count() == 0) throw InputError(file.string(), "there are no requests to save");
  if (changes_its_map(play.scenario)) {
    save_dynamic_scenario(saved, file);
  } else {
    write_file(file, format_scenario({saved.steps().front().queries}, world,
                                     play.scenario.map_file.filename().string()));
  }
  return saved.query_count();
}

}  // namespace navbench::detail::sim
