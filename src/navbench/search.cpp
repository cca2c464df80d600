#include "navbench/search.hpp"

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench {

using detail::Engine;

std::vector<std::string> algorithm_names() { return detail::Registry().names(); }

Pathfinder::Pathfinder(const World& world, std::string_view algorithm, const Rules& rules)
    : Pathfinder(std::make_unique<Engine>(
          world, rules, choose_supported(detail::Registry(), algorithm, world, rules))) {}

Pathfinder::Pathfinder(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

Pathfinder Pathfinder::fork() const {
  Pathfinder other(std::make_unique<Engine>(engine_->fork()));
  other.avoid(engine_->obstacles());
  return other;
}

Result Pathfinder::search(Cell start, Cell goal) {
  return search(start, goal, engine_->problem().rules.budget);
}

Result Pathfinder::search(Cell start, Cell goal, const Budget& budget) {
  Result result = engine_->search({start, goal}, {.budget = budget});
  engine_->smooth(result);
  return result;
}

Result Pathfinder::search_several(Cell start, std::span<const Cell> goals,
                                  const std::optional<Budget>& budget) {
  if (goals.empty()) throw InputError("give at least one goal");
  if (const auto& choice = engine_->choice();
      goals.size() > 1 && !choice.algorithm.takes_several_goals)
    require_support(detail::Registry(), choice, engine_->problem(), detail::GoalCount::several);
  Result result = engine_->search(
      {start, goals.front()},
      {.budget = budget.value_or(engine_->problem().rules.budget), .more_goals = goals.subspan(1)});
  engine_->smooth(result);
  return result;
}

Result Pathfinder::resume(const Budget& budget) {
  Result result = engine_->resume({.budget = budget});
  engine_->smooth(result);
  return result;
}

void Pathfinder::avoid(std::vector<Obstacle> obstacles) {
  if (!obstacles.empty() && engine_->problem().rules.obstacles.empty()) {
    auto [map, rules] = engine_->problem();
    rules.obstacles = obstacles;
    require_support(detail::Registry(), engine_->choice(), {map, map->resolved(rules)});
  }
  engine_->avoid(std::move(obstacles));
}

void Pathfinder::edit(std::span<const Edit> edits) {
  World next = world();
  std::vector<Box> boxes;
  for (const auto [box, blocked] : edits) {
    next = next.edited(box, blocked);
    boxes.push_back(box);
  }
  engine_->update(next, boxes);
}

World Pathfinder::world() const { return engine_->problem().world(); }

Claims Pathfinder::claims() const { return engine_->claims(); }

}  // namespace navbench
