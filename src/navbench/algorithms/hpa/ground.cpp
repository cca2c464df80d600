#include "navbench/algorithms/hpa/ground.hpp"

#include "navbench/core/boxes.hpp"

namespace navbench::detail::hpa {

Ground::Ground(const World& world, const Rules& rules, Box box)
    : box_(box),
      stride_(extent_of(box).width + 2),
      diagonal_saving_(rules.has_diagonals() ? 2.0 - length(Compass::straight_moves) : 0),
      has_tolls_(!rules.entry_costs.empty()),
      spots_(std::size_t{stride_} * (extent_of(box).height + 2)) {
  for (unsigned move = 0; move < Compass::moves; ++move) {
    offsets_[move] = Compass::step[move].y * stride_ + Compass::step[move].x;
  }
  for (const auto& [letter, cost] : rules.entry_costs) {
    half_tolls_[static_cast<unsigned char>(letter)] = cost / 2;
  }
  fill_factors(*world.grid(), rules, box);
  fill_moves(rules, box);
}

void Ground::update(const World& world, const Rules& rules, Changes changes) {
  for_each_change(changes, world.extent(), 0,
                  [&](Box box) { fill_factors(*world.grid(), rules, box); });
  for_each_change(changes, world.extent(), 1, [&](Box box) { fill_moves(rules, box); });
}

Ground::Factors Ground::factors_in(Box box) const {
  Factors factors;
  int count = 0;
  double inverses = 0;
  for_each_cell(box, [&](Cell cell) {
    const double factor = 2 * spots_[node(cell)].half_factor;
    if (factor == 0) return;
    factors.least = std::min(factors.least, factor);
    inverses += 1 / factor;
    ++count;
  });
  if (count > 0) factors.typical = count / inverses;
  return factors;
}

void Ground::fill_factors(const Grid& grid, const Rules& rules, Box box) {
  for_each_cell(box, [&](Cell cell) {
    const char letter = grid.letter(cell);
    const double factor = rules.terrain.is_free(letter)
                              ? rules.terrain.factor(letter) * rules.cost_array.at(cell)
                              : 0;
    spots_[node(cell)] = {.half_factor = static_cast<float>(factor / 2),
                          .letter = static_cast<std::uint8_t>(letter)};
  });
}

void Ground::fill_moves(const Rules& rules, Box box) {
  const unsigned count = rules.has_diagonals() ? Compass::moves : Compass::straight_moves;
  for_each_cell(box, [&](Cell cell) {
    const Node here = node(cell);
    if (spots_[here].half_factor == 0) return;
    unsigned moves = 0;
    for (unsigned move = 0; move < count; ++move) {
      const auto [one, other] = Compass::sides(move);
      const bool has_room = move < Compass::straight_moves || rules.cut_corners ||
                            (moves >> one & moves >> other & 1U) != 0;
      moves |= unsigned{has_room && spots_[after(here, move)].half_factor > 0} << move;
    }
    spots_[here].moves = static_cast<std::uint8_t>(moves);
  });
}

}  // namespace navbench::detail::hpa
