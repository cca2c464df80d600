#include "navbench/domain/cells/move_costs.hpp"

namespace navbench::detail {
namespace {

/// Whether the plain spaces' detour round `last` and `next` is cheaper even with its turns.
bool detour_wins(const MoveCosts& costs, unsigned last, unsigned next, bool has_diagonals) {
  const Cell across = costs.offsets[last] + costs.offsets[next];
  if (across == Cell{}) return true;
  const Cell opening = canonical_first_move(across, has_diagonals);
  const unsigned first = costs.number_of(opening);
  const unsigned second = opening == across ? first : costs.number_of(across - opening);
  const std::int64_t detour = costs.steps[first] + (opening == across ? 0 : costs.steps[second]);
  return costs.steps[last] + costs.steps[next] - detour +
             costs.turns_saved(last, next, first, second) >
         0;
}

void fill_skipped_through(MoveCosts& costs) {
  const auto are_neighbours = [&](Cell a, Cell b) { return costs.number_of(a - b) < costs.count; };
  for (unsigned last = 0; last < costs.count; ++last) {
    const Cell parent = Cell{} - costs.offsets[last];
    for (unsigned through = 0; through < costs.count; ++through) {
      if (!are_neighbours(parent, costs.offsets[through])) continue;
      for (unsigned next = 0; next < costs.count; ++next) {
        if (are_neighbours(costs.offsets[through], costs.offsets[next]) &&
            costs.offsets[next] != parent)
          costs.skipped_through[last][through] |= 1U << next;
      }
    }
  }
}

}  // namespace

MoveCosts::MoveCosts(const Moves& moves, const NarrowCosts& narrow, Pruning pruning)
    : costs(narrow), count(moves.count()) {
  const double least = costs.factors().least;
  for (unsigned move = 0; move < count; ++move) {
    offsets[move] = moves.offset(move);
    weights[move] = costs.weight(offsets[move]);
    steps[move] = NarrowCosts::step(weights[move], least, least);
    for (unsigned last = 0; last < count; ++last) {
      if (last != move) turns[last][move] = costs.turn(moves.offset(last), offsets[move]);
    }
  }
  if (count == 8) fill_skipped_through(*this);
  if (!costs.has_turns()) return;
  // Rounding must not spoil the triangle inequality, on which dominance and pruning rest.
  for (unsigned via = 0; via < count; ++via) {
    for (unsigned last = 0; last < count; ++last) {
      for (unsigned next = 0; next < count; ++next)
        turns[last][next] = std::min(turns[last][next], turns[last][via] + turns[via][next]);
    }
  }
  for (unsigned last = 0; last < count; ++last) {
    for (unsigned next = 0; next < count; ++next) {
      if (moves.detour(last, next, pruning) && !detour_wins(*this, last, next, count > 6))
        kept_for_turns[last] |= 1U << next;
    }
  }
}

}  // namespace navbench::detail
