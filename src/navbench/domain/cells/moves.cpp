#include "navbench/domain/cells/moves.hpp"

#include <algorithm>
#include <cstdlib>

namespace navbench::detail {
namespace {

int axes_of(Cell offset) { return std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z); }

Cell sign_of(Cell offset) {
  return {std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1), std::clamp(offset.z, -1, 1)};
}

}  // namespace

Cell canonical_first_move(Cell offset, bool diagonals) {
  const Cell sign = sign_of(offset);
  if (diagonals) return sign;
  if (sign.x != 0) return {sign.x, 0, 0};
  return sign.y != 0 ? Cell{0, sign.y, 0} : sign;
}

Moves::Moves(int dimensions, const Rules& rules)
    : costs_(StepCosts::in(dimensions)),
      diagonals_(rules.has_diagonals()),
      cut_corners_(rules.cut_corners) {
  const int depth = dimensions == 2 ? 0 : 1;
  for (int axes = 1; axes <= (diagonals_ ? dimensions : 1); ++axes) {
    // Along x comes last, so that a stack takes it first: canonical routes set out that way.
    for (const int x : {0, -1, 1}) {
      for (const int y : {0, -1, 1}) {
        for (int z = -depth; z <= depth; ++z) {
          if (axes_of({x, y, z}) == axes) offsets_.push_back({x, y, z});
        }
      }
    }
  }
  for (const Cell to : offsets_) needs_.push_back(cells_for({}, to));
}

std::uint32_t Moves::legal(const BitRows& free, Cell cell) const {
  Neighbourhood open = neighbour_bit({});
  for (const Cell to : offsets_) open |= free.is_free(cell + to) ? neighbour_bit(to) : 0;
  std::uint32_t moves = 0;
  for (unsigned move = 0; move < count(); ++move) {
    if ((needs(move) & ~open) == 0) moves |= 1U << move;
  }
  return moves;
}

std::int64_t Moves::cost(unsigned move) const { return costs_.by_axes[axes_of(offset(move)) - 1]; }

Neighbourhood Moves::cells_for(Cell from, Cell to) const {
  if (cut_corners_) return neighbour_bit(to);
  Neighbourhood cells = 0;
  for (const int z : {from.z, to.z}) {
    for (const int y : {from.y, to.y}) {
      for (const int x : {from.x, to.x}) cells |= neighbour_bit({x, y, z});
    }
  }
  return cells;
}

std::optional<Neighbourhood> Moves::detour(unsigned last, unsigned next, Pruning pruning) const {
  if (pruning == Pruning::none || last == count()) return std::nullopt;
  const Cell parent = Cell{} - offset(last);
  const Cell target = offset(next);
  const Cell between = parent + canonical_first_move(target - parent, diagonals_);
  const bool is_this_route = between == Cell{};
  if (is_this_route || (pruning == Pruning::parent && between != target)) return std::nullopt;
  return cells_for(parent, between) | cells_for(between, target);
}

}  // namespace navbench::detail
