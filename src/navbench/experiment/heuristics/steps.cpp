#include "navbench/experiment/heuristics/steps.hpp"

#include <bit>

#include "navbench/algorithms/best_first/estimates.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/planner/memory_cap.hpp"

namespace navbench::detail {
namespace {

/// Vertices are kept in rows of this many, which fill the square pages.
constexpr int row_length = 16;

Extent extent_of_map(const Map& map) {
  const WeightedGraph* graph = map->graph();
  if (graph == nullptr) return map->cells().extent();
  return {row_length, static_cast<int>(graph->vertices() / row_length + 1)};
}

}  // namespace

double rounding_of(const Estimate& estimate) {
  return estimate.target<TabledEstimate>() != nullptr ? TabledEstimate::rounding : 1e-10;
}

Refusal Steps::refusal(const Problem& problem) {
  if (problem.map->floors()) return "does not run on all floors: use --floors one";
  if (problem.map->polygons()) return "needs a grid, voxels or a graph, and not a polygon mesh";
  if (problem.rules.turn_cost > 0)
    return "does not support --turn-cost, under which a node is a cell with a heading";
  return std::nullopt;
}

Steps::Steps(const Problem& problem)
    : passable_{problem.map->passable(problem.rules), problem.rules} {
  if (problem.map->graph()) return;
  legal_.emplace(passable_.world(), problem.rules);
  costs_.emplace(problem.world(), problem.rules);
}

void Steps::for_each_place(const std::function<void(Cell)>& visit) const {
  if (const WeightedGraph* graph = passable_.map->graph()) {
    for (VertexId vertex = 1; vertex <= graph->vertices(); ++vertex) visit(endpoint_of(vertex));
    return;
  }
  const World& world = passable_.world();
  for_each_cell(box_of(world.extent()), [&](Cell cell) {
    if (world.is_free(cell, passable_.rules.terrain)) visit(cell);
  });
}

const std::vector<Steps::Step>& Steps::at(Cell place, Way way) {
  steps_.clear();
  const WeightedGraph* graph = passable_.map->graph();
  if (graph == nullptr) {
    add_moves(place, way);
    return steps_;
  }
  if (way == Way::in && !reversed_) reversed_ = graph->reversed();
  for (const auto step : (way == Way::in ? *reversed_ : *graph).steps_from(place.x))
    steps_.push_back({endpoint_of(step.to()), {step.weight()}});
  return steps_;
}

void Steps::add_moves(Cell place, Way way) {
  std::array<Cell, CostModel::max_steps> cells;
  std::array<Price, CostModel::max_steps> prices;
  std::size_t count = 0;
  for (auto moves = legal_->from(place); moves != 0; moves &= moves - 1)
    cells[count++] = place + legal_->moves().offset(std::countr_zero(moves));
  // A move is legal both ways, but may cost more one way.
  if (way == Way::in && passable_.rules.has_costs()) {
    for (std::size_t i = 0; i < count; ++i) costs_->of_steps(cells[i], {&place, 1}, &prices[i]);
  } else {
    costs_->of_steps(place, {cells.data(), count}, prices.data());
  }
  for (std::size_t i = 0; i < count; ++i) steps_.push_back({cells[i], prices[i]});
}

Spread::Spread(Steps& steps, std::function<void()> tick)
    : steps_(&steps),
      tick_(std::move(tick)),
      is_graph_(steps.passable().map->graph() != nullptr),
      max_bytes_(memory_cap({}, steps.passable().rules.budget)),
      records_(extent_of_map(steps.passable().map)) {}

Spread::Record& Spread::operator[](Cell place) {
  if (++uses_ == 0) {
    tick_();
    if (records_.bytes() > max_bytes_) {
      records_ = CellPages<Record>(extent_of_map(steps_->passable().map));
      throw OutOfRoom();
    }
  }
  return records_.at(is_graph_ ? Cell{place.x % row_length, place.x / row_length} : place);
}

}  // namespace navbench::detail
