#include "navbench/search.hpp"

#include "navbench/algorithms/registry.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench {

using detail::Engine;

std::vector<std::string> algorithm_names() { return detail::Registry().names(); }

Pathfinder::Pathfinder(const World& world, std::string_view algorithm, const Rules& rules)
    : Pathfinder(std::make_unique<Engine>(world, rules, detail::Registry().choose(algorithm))) {}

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

Result Pathfinder::resume(const Budget& budget) {
  Result result = engine_->resume({.budget = budget});
  engine_->smooth(result);
  return result;
}

void Pathfinder::avoid(std::vector<Obstacle> obstacles) { engine_->avoid(std::move(obstacles)); }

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
