#include "navbench/domain/floors/floor_space.hpp"

#include <ranges>

namespace navbench::detail {

void set_path_on_floors(Result& result, std::span<const Cell> from_goal) {
  std::vector<Position>& points = result.path.points;
  Cell last = from_goal.back();
  Cell last_step;
  points = {centre_of(last)};
  for (const Cell cell : std::views::reverse(from_goal.first(from_goal.size() - 1))) {
    const Cell step = cell - std::exchange(last, cell);
    if (step == std::exchange(last_step, step) && step.z == 0) points.pop_back();
    points.push_back(centre_of(cell));
  }
  result.cost = seen_from_above(result.path).length();
}

FloorTables::FloorTables(Map map, const Rules& rules, Pruning pruning) : map_(std::move(map)) {
  const Moves moves(2, rules);
  no_move_ = moves.count();
  for (unsigned move = 0; move < moves.count(); ++move) {
    const Cell offset = moves.offset(move);
    const std::uint8_t along_x = offset.x > 0 ? 0 : 1;
    const std::uint8_t along_y = offset.y > 0 ? 2 : 3;
    moves_[move] = {{offset.y == 0 ? along_x : along_y, along_x},
                    static_cast<std::int32_t>(moves.cost(move))};
  }
  successors_ = successor_table(moves, pruning);
  const FloorGraph& graph = *map_->floors();
  legal_moves_.resize(graph.size());
  for (FloorGraph::Node node = 0; node < graph.size(); ++node) {
    for (unsigned bit = 0; bit < neighbours_by_bit.size(); ++bit) {
      if (graph.after(node, neighbours_by_bit[bit]) != FloorGraph::none)
        legal_moves_[node] |= 1U << bit;
    }
  }
}

}  // namespace navbench::detail
