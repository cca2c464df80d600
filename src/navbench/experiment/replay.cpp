#include "navbench/experiment/replay.hpp"

#include <algorithm>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {
namespace {

/// `choice`, with a price on each step that is not legal in the map that it is shown.
Player with_modifiers(const Choice& choice, const Problem& problem) {
  const auto now = std::make_shared<World>(problem.world());
  const Rules& rules = problem.rules;
  return {choice, UpdateMode::modifiers,
          [now, rest = rules.extra_cost, terrain = rules.terrain, cuts = rules.cut_corners,
           penalty = rules.avoid_cost](Cell from, Cell to) {
            bool is_legal = true;
            for_each_cell(cuts ? Box{to, to} : spanned(from, to),
                          [&](Cell cell) { is_legal &= now->is_free(cell, terrain); });
            return rest(from, to) + (is_legal ? 0 : penalty);
          },
          [now, rules](const Map& next) { *now = passable_world(next->cells(), rules); }};
}

Workload workload_of(const Replay& replay) {
  Workload workload{replay.name, replay.scenario.start(), {}};
  auto& queries = workload.scenario.queries;
  for (const auto& step : replay.scenario.steps()) {
    queries.insert(queries.end(), step.queries.begin(), step.queries.end());
  }
  take_sample(workload, replay.sample, replay.origin);
  return workload;
}

/// The same for an edit of a grid and for the patch that it is saved as.
std::string contents_of(const Change& change, const World& world) {
  if (world.grid() != nullptr) return World(change.as_patch()).hash();
  return change.edit.blocked ? "@" : ".";
}

/// Its hash covers the first version and the edits, with their places among the `asked` queries.
History history_of(const DynamicScenario& scenario, std::span<const ScenarioQuery> asked) {
  History history;
  Hash hash;
  // Earlier releases hashed a generated wall as one letter, and the patch that it was saved as
  // whole.
  Hash former;
  const auto add = [&](const auto& value) {
    hash.add(value);
    former.add(value);
  };
  add(scenario.start().hash());
  std::vector<const Change*> waiting;
  std::size_t end = 0;
  for (const auto& [changes, queries] : scenario.steps()) {
    for (const Change& change : changes) waiting.push_back(&change);
    const std::size_t begin = end;
    while (!queries.empty() && end < asked.size() && asked[end].id <= queries.back().id) ++end;
    if (end == begin) continue;

    Round& round = history.rounds.emplace_back(Round{.begin = begin, .end = end});
    for (const Change* change : waiting) {
      const auto [low, high] = round.changes.emplace_back(change->edit.box);
      for (const int number : {low.x, low.y, low.z, high.x, high.y, high.z}) add(number);
      const std::string contents = contents_of(*change, scenario.start());
      hash.add(contents);
      const bool is_wall =
          contents == contents_of({{change->edit.box, /*blocked=*/true}}, scenario.start());
      former.add(is_wall ? "@" : contents);
    }
    add(static_cast<int>(end));
    if (waiting.empty()) continue;
    round.edit = [edits = std::exchange(waiting, {})](const Map& map) {
      World world = map->cells();
      for (const Change* change : edits) world = change->applied_to(world);
      return world;
    };
  }
  history.hash = hash.hex();
  if (former.hex() != history.hash) history.former_hash = former.hex();
  return history;
}

}  // namespace

Replay load_replay(const std::filesystem::path& file, const LoadOptions& options) {
  return {file.filename().string(), load_dynamic_scenario(file, options), "in the file"};
}

std::vector<UpdateMode> parse_update_modes(std::string_view list) {
  if (trimmed(list) == "all")
    return {UpdateMode::never, UpdateMode::dynamic, UpdateMode::modifiers};
  std::vector<UpdateMode> modes;
  for (const std::string_view name : split(list, ',')) {
    const UpdateMode mode = parse_update_mode(trimmed(name));
    if (std::ranges::count(modes, mode) == 0) modes.push_back(mode);
  }
  return modes;
}

std::vector<Player> choose_players(const Registry& registry, std::span<const std::string> names,
                                   std::span<const UpdateMode> modes, const Problem& problem,
                                   const Notify& notify) {
  Problem priced = problem;
  priced.rules.extra_cost = ExtraCost("modifiers");
  std::vector<std::string> asked(names.begin(), names.end());
  if (names.empty()) {
    // Those whose updates are local. The others prepare afresh each time, which can take minutes.
    for (const char* name : {"astar", "islands", "jps", "octree"}) {
      if (!registry.choose(name).refusal(problem)) asked.emplace_back(name);
    }
  }
  const bool may_leave_out =
      modes.size() > 1 || names.empty() || std::ranges::count(names, all_algorithms) > 0;
  const auto lineup = choose_algorithms(registry, asked, problem, notify);
  std::vector<Player> players;
  for (const UpdateMode mode : modes) {
    for (const Choice& choice : lineup) {
      if (mode != UpdateMode::modifiers || !choice.refusal(priced)) {
        players.push_back({choice, mode});
        continue;
      }
      const auto refusal = printable(choice.typed) +
                           " cannot price obstacles by a cost function, as modifiers do: use one "
                           "that can, such as astar";
      if (!may_leave_out) throw InputError(refusal);
      notify("left out: " + refusal);
    }
  }
  return players;
}

Results run_replay(const Replay& replay, const Rules& rules, std::span<const Player> players,
                   const RunOptions& options) {
  const Workload workload = workload_of(replay);
  const History history = history_of(replay.scenario, workload.scenario.queries);
  std::vector<Player> equipped(players.begin(), players.end());
  for (Player& player : equipped) {
    if (player.mode != UpdateMode::modifiers) continue;
    player = with_modifiers(player.choice, {workload.map, workload.map->resolved(rules)});
  }
  return run_rounds(workload, &history, rules, equipped, options);
}

}  // namespace navbench::detail
