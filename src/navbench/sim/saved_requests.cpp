#include "navbench/sim/saved_requests.hpp"

#include "navbench/core/error.hpp"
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

}  // namespace

std::size_t save_requests(const Play& play, const std::filesystem::path& file) {
  const auto& edits = play.record.edits;
  World world = play.scenario.world.with_legend({});
  const Terrain terrain = without_factors(play.scenario.terrain());
  Engine oracle(world, {.terrain = terrain}, Registry().choose("astar"));
  DynamicScenario saved(world);
  std::size_t next_edit = 0;
  for (const Request& request : play.record.requests) {
    std::vector<Box> changes;
    for (; next_edit < edits.size() && edits[next_edit].tick <= request.tick; ++next_edit) {
      const Edit edit = edits[next_edit].edit;
      world = world.edited(edit.box, edit.blocked);
      saved.add_change({edit});
      changes.push_back(edit.box);
    }
    if (!changes.empty()) oracle.update(world, changes);
    if (request.cause == Cause::charge || !world.is_free(request.query.start, terrain)) continue;
    const Result result = oracle.search(request.query);
    if (result.status == Status::error) throw InputError(file.string(), result.message);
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
