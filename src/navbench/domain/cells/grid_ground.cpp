#include "navbench/domain/cells/grid_ground.hpp"

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// Of two equal ways into a cell, the one whose last move ranks lower is kept. It is the order of
/// the plain grid: diagonal moves come first, and without those, moves along x.
int rank(Cell move, bool has_diagonals) {
  return std::abs(move.x) + (has_diagonals ? std::abs(move.y) : 0);
}

}  // namespace

GridGroundTables::GridGroundTables(const World& world, const Rules& rules, const NarrowCosts& costs,
                                   Pruning pruning)
    : plain_(world, rules, pruning),
      moves_(Moves(2, rules), costs, pruning),
      skips_way_back_(pruning != Pruning::none) {
  const GridSpace grid(plain_);
  for (unsigned move = 0; move < moves_.count; ++move)
    offsets_[move] = grid.node(moves_.offsets[move]);
  if (costs.factors().least == costs.factors().most && rules.entry_costs.empty()) return;

  list_detours(Moves(2, rules), pruning);
  for (const auto& [letter, cost] : rules.entry_costs)
    entry_costs_[static_cast<unsigned char>(letter)] = costs.of(cost);
  grounds_.resize(grid.node_count());
  if (!rules.entry_costs.empty()) letters_.resize(grid.node_count());
  const Box all = box_of(world.extent());
  fill_factors(world, rules, all);
  for_each_cell(all, [&](Cell cell) { fill_successors(grid.node(cell)); });
}

void GridGroundTables::update(const World& world, const Rules& rules, Changes changes) {
  plain_.update(world, rules, changes);
  if (grounds_.empty()) return;
  const GridSpace grid(plain_);
  for_each_change(changes, world.extent(), 0, [&](Box box) { fill_factors(world, rules, box); });
  for_each_change(changes, world.extent(), 1, [&](Box box) {
    for_each_cell(box, [&](Cell cell) { fill_successors(grid.node(cell)); });
  });
}

void GridGroundTables::list_detours(const Moves& moves, Pruning pruning) {
  if (pruning == Pruning::none) return;
  const bool has_diagonals = moves.count() == max_moves;
  const auto add = [&](unsigned last, unsigned next, unsigned first,
                       std::optional<unsigned> second) {
    const unsigned end = second.value_or(first);
    // Under a turn cost, and without reopening, only a cheaper way is safe.
    const bool wins_ties =
        !moves_.costs.has_turns() && pruning == Pruning::canonical &&
        rank(moves.offset(end), has_diagonals) < rank(moves.offset(next), has_diagonals);
    detours_[last].push_back(
        {next, first, second, moves_.turns_saved(last, next, first, end) + (wins_ties ? 1 : 0)});
  };
  for (unsigned last = 0; last < moves.count(); ++last) {
    for (unsigned next = 0; next < moves.count(); ++next) {
      const Cell across = moves.offset(last) + moves.offset(next);
      if (across == Cell{}) continue;
      if (moves_.number_of(across) < moves.count()) {
        add(last, next, moves_.number_of(across), std::nullopt);
        continue;
      }
      for (unsigned first = 0; first < moves.count() && pruning == Pruning::canonical; ++first) {
        const unsigned second = moves_.number_of(across - moves.offset(first));
        const bool stays_near =
            around(Cell{}, 2).contains(moves.offset(first) - moves.offset(last));
        if (first != last && second < moves.count() && stays_near) add(last, next, first, second);
      }
    }
  }
}

void GridGroundTables::fill_factors(const World& world, const Rules& rules, Box box) {
  std::array<double, 256> factors{};
  for (unsigned code = 0; code < factors.size(); ++code)
    factors[code] = rules.terrain.factor(static_cast<char>(code));
  const GridSpace grid(plain_);
  for_each_cell(box, [&](Cell cell) {
    const char letter = world.letter(cell);
    const auto code = static_cast<unsigned char>(letter);
    // A blocked cell's factor is 0.
    grounds_[grid.node(cell)].factor =
        rules.terrain.is_free(letter) ? factors[code] * rules.cost_array.at(cell) : 0;
    if (!letters_.empty()) letters_[grid.node(cell)].code = code;
  });
}

std::int64_t GridGroundTables::step(GridSpace::Node from, unsigned move) const {
  const GridSpace::Node to = from + offsets_[move];
  return NarrowCosts::step(moves_.weights[move], grounds_[from].factor, grounds_[to].factor) +
         (letters_.empty() ? 0 : entry_cost(from, to));
}

void GridGroundTables::fill_successors(GridSpace::Node node) {
  Ground& ground = grounds_[node];
  if (ground.factor == 0) return;
  const GridSpace grid(plain_);
  const auto is_legal = [&](GridSpace::Node from, unsigned move) {
    return (grid.moves_after(from, moves_.count) >> move & 1U) != 0;
  };
  const unsigned legal = grid.moves_after(node, moves_.count);
  std::array<std::int64_t, max_moves> onwards{};
  bool borders_another = false;
  for (unsigned move = 0; move < moves_.count; ++move) {
    if (!is_legal(node, move)) continue;
    onwards[move] = step(node, move);
    borders_another |=
        !letters_.empty() && letters_[node + offsets_[move]].code != letters_[node].code;
  }
  if (!letters_.empty()) letters_[node].borders_another = borders_another;

  for (unsigned back = 0; back < moves_.count; ++back) {
    if (!is_legal(node, back)) continue;
    const GridSpace::Node parent = node + offsets_[back];
    const unsigned last = moves_.number_of(Cell{} - moves_.offsets[back]);
    const std::int64_t arrival = step(parent, last);
    unsigned wanted = skips_way_back_ ? legal & ~(1U << back) : legal;
    for (const auto& [next, first, second, allowance] : detours_[last]) {
      const GridSpace::Node between = parent + offsets_[first];
      if (!is_legal(parent, first) || (second && !is_legal(between, *second))) continue;
      const std::int64_t detour = step(parent, first) + (second ? step(between, *second) : 0);
      wanted &= ~(static_cast<unsigned>(detour < arrival + onwards[next] + allowance) << next);
    }
    ground.successors[last] = wanted;
  }
}

}  // namespace navbench::detail
