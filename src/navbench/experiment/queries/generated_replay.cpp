#include "navbench/experiment/queries/generated_replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/random.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

/// Only the rules that say where the agent can be.
Rules rules_of_place(const World& world, const Rules& rules) {
  const Rules all = Map(world)->resolved(rules);
  Rules kept{.moves = resolved({}, world.dimensions()).moves, .terrain = all.terrain};
  if (!closes_free_cells(all)) return kept;
  kept.radius = all.radius;
  kept.footprint = all.footprint;
  if (all.cost_array.has_walls()) kept.cost_array = all.cost_array;
  return kept;
}

/// Doors and movers only ever cover cells that are free, so taking one away restores the map.
class Stage {
 public:
  Stage(const World& map, Rules rules, const ReplayRecipe& recipe, std::uint64_t seed)
      : map_(map),
        rules_(std::move(rules)),
        random_(seed),
        now_(map),
        passable_(passable_world(map, rules_)),
        scenario_(map) {
    constexpr std::size_t pairs = 2048;
    const Scenario drawn =
        map.level() != nullptr
            ? level_queries({map, rules_}, {}, /*in_main_region=*/true, pairs, random_.next())
            : random_queries_for(rules_, map, pairs, random_.next());
    for (const auto& entry : drawn.queries) {
      places_.insert(places_.end(), {entry.query.start, entry.query.goal});
    }
    for (int i = 0; i < recipe.doors.value_or(usual_count); ++i)
      add_door(recipe.door_reach.value_or(0));
    for (int i = 0; i < recipe.movers.value_or(usual_count); ++i) {
      add_mover(recipe.mover_size.value_or(map.dimensions() == 2 ? 3 : 8));
    }
    for (Door& door : doors_) {
      if (random_.chance(0.5)) toggle(door);
    }
  }

  void step() {
    for (Door& door : doors_) {
      if (random_.chance(0.25)) toggle(door);
    }
    for (Mover& mover : movers_) drift(mover);
  }

  const World& world() const { return now_; }
  DynamicScenario& scenario() { return scenario_; }
  std::vector<Box> doors() const {
    std::vector<Box> boxes(doors_.size());
    std::ranges::transform(doors_, boxes.begin(), &Door::box);
    return boxes;
  }

  /// One where the agent can be now, unless it can be nearly nowhere.
  Cell free_place() {
    Cell place = any_place();
    for (int i = 0; i < tries && !passable_.is_free(place, rules_.terrain); ++i)
      place = any_place();
    return place;
  }

 private:
  static constexpr int usual_count = 8;
  static constexpr int tries = 200;

  struct Door {
    Box box;
    bool is_shut = true;
  };
  struct Mover {
    Box box;
    Cell heading{};
  };

  Cell any_place() { return places_[random_.below(places_.size())]; }

  bool is_free(Box box) const {
    bool free = true;
    for_each_cell(box, [&](Cell cell) { free = free && now_.is_free(cell, rules_.terrain); });
    return free;
  }

  void set(Box box, bool blocked) {
    Change change = shut_or_open(map_, box, blocked);
    now_ = change.applied_to(now_);
    passable_ = passable_after(now_, rules_, passable_, {&box, 1});
    scenario_.add_change(std::move(change));
  }

  /// One cell thick, and as wide as the walls around `middle` allow.
  Box panel_at(Cell middle, int thin_axis, int max_reach) const {
    Box box{middle, middle};
    for (int reach = 0; reach < max_reach; ++reach) {
      for (int axis = 0; axis < map_.dimensions(); ++axis) {
        for (const int way : {-1, 1}) {
          Box wider = box;
          // In one expression, GCC 12 would change a copy of the corner.
          Cell& corner = way < 0 ? wider.low : wider.high;
          corner.*cell_axes[axis] += way;
          if (axis != thin_axis && is_free(wider)) box = wider;
        }
      }
    }
    return box;
  }

  /// Across the narrowest of some passages, which must lead on at both sides.
  void add_door(int reach) {
    std::optional<Box> best;
    for (int i = 0; i < tries; ++i) {
      const Cell middle = any_place();
      const int thin_axis = random_.between(0, map_.dimensions() - 1);
      Cell through;
      through.*cell_axes[thin_axis] = 1;
      if (!is_free({middle - through, middle + through})) continue;
      const Box panel = panel_at(middle, thin_axis, reach);
      if (!best || extent_of(panel).cells() < extent_of(*best).cells()) best = panel;
    }
    if (!best) return;
    doors_.push_back({*best});
    set(*best, true);
  }

  void add_mover(int side) {
    for (; side > 0; side /= 2) {
      for (int i = 0; i < tries; ++i) {
        const Cell low = any_place();
        const Box box{low, low + Cell{side - 1, side - 1, map_.dimensions() == 3 ? side - 1 : 0}};
        if (clipped(box, map_.extent()) != box || !is_free(box)) continue;
        movers_.push_back({box});
        set(box, true);
        return;
      }
    }
  }

  /// A door cannot shut on a mover.
  void toggle(Door& door) {
    if (!door.is_shut && !is_free(door.box)) return;
    door.is_shut = !door.is_shut;
    set(door.box, door.is_shut);
  }

  /// A mover that meets something waits, and takes another heading.
  void drift(Mover& mover) {
    const auto turn = [&] {
      for (int axis = 0; axis < map_.dimensions(); ++axis) {
        mover.heading.*cell_axes[axis] = random_.between(-1, 1);
      }
    };
    while (mover.heading == Cell{}) turn();
    const Box next{mover.box.low + mover.heading, mover.box.high + mover.heading};
    bool has_room = true;
    for_each_cell(next, [&](Cell cell) {
      has_room = has_room && (mover.box.contains(cell) || now_.is_free(cell, rules_.terrain));
    });
    if (!has_room) return turn();
    set(mover.box, false);
    mover.box = next;
    set(mover.box, true);
  }

  World map_;
  Rules rules_;
  Random random_;
  World now_;
  World passable_;
  DynamicScenario scenario_;
  /// Cells of the map where the agent can be.
  std::vector<Cell> places_;
  std::vector<Door> doors_;
  std::vector<Mover> movers_;
};

struct Asker {
  Query query{};
  /// The steps in a row at which it has found no way.
  int failures = 0;
};

/// The cell so many moves along a path of grid moves, or its end.
Cell walked(const Path& path, int moves) {
  Cell at = cell_at(path.points.front());
  for (const Position turn : path.points) {
    for (; moves > 0 && at != cell_at(turn); --moves) {
      const Cell left = cell_at(turn) - at;
      for (const auto axis : cell_axes) at.*axis += std::clamp(left.*axis, -1, 1);
    }
  }
  return at;
}

}  // namespace

Change shut_or_open(const World& map, Box box, bool shut) {
  Change change{{box, shut}};
  if (const Grid* grid = map.grid(); grid != nullptr && !shut) {
    std::string letters;
    for_each_cell(box, [&](Cell cell) { letters += grid->letter(cell); });
    change.patch = Grid(extent_of(box).width, extent_of(box).height, letters);
  }
  return change;
}

std::vector<Box> place_doors(const World& world, const Rules& rules, int count, int reach,
                             std::uint64_t seed) {
  const ReplayRecipe recipe{.doors = count, .movers = 0, .door_reach = reach};
  return Stage(world, rules_of_place(world, rules), recipe, seed).doors();
}

Replay generate_replay(const std::string& name, const World& world, const Rules& rules,
                       const ReplayRecipe& recipe, const Limits& limits,
                       const ProgressCallback& on_progress) {
  constexpr int moves_a_step = 4;
  constexpr int patience = 5;
  const bool flat = world.dimensions() == 2;
  const int steps = recipe.steps.value_or(flat ? 50 : 10);
  const int usual_queries = flat ? 4 : 2;
  const std::size_t agents = recipe.agents.value_or(0);
  // The agents' come first.
  std::vector<Asker> askers(agents + recipe.queries.value_or(agents > 0 ? 0 : usual_queries));
  // Each door and mover makes about one edit a step, which takes the room of a query.
  const std::uint64_t rows =
      (askers.size() + recipe.doors.value_or(0) + recipe.movers.value_or(0)) * steps;
  if (rows > limits.queries) {
    throw InputError("so many steps would pass " +
                     limit_and_remedy(limits, &Limits::queries, rows));
  }
  const std::uint64_t seed = recipe.seed.value_or(QueryRequest::default_seed);
  const Choice oracle = Registry().choose("islands");
  const Rules agent = rules_of_place(world, rules);
  // A reference holds only under the default rules.
  const bool has_references = agent == resolved({}, world.dimensions());
  Stage stage(world, agent, recipe, seed);
  for (int step = 0; step < steps; ++step) {
    on_progress(static_cast<double>(step) / steps);
    if (step > 0) stage.step();
    Engine engine(stage.world(), agent, oracle);
    for (std::size_t i = 0; i < askers.size(); ++i) {
      auto& [query, failures] = askers[i];
      if (i >= agents || query.start == query.goal || failures == patience) {
        askers[i] = {{stage.free_place(), stage.free_place()}};
      }
      const Result result = engine.search(query);
      failures = result.status == Status::found ? 0 : failures + 1;
      stage.scenario().add_query(
          query, has_references && result.status != Status::error
                     ? std::optional(result.cost.value_or(ScenarioQuery::unreachable))
                     : std::nullopt);
      if (result.status == Status::found) query.start = walked(result.path, moves_a_step);
    }
  }
  return {name, std::move(stage.scenario()), fmt::format("among doors and movers (seed {})", seed)};
}

}  // namespace navbench::detail
