#include "navbench/sim/arena.hpp"

#include <unordered_set>

#include "navbench/world/snap.hpp"

namespace navbench::detail::sim {

Arena::Arena(const World& world, const Terrain& terrain)
    : world_(world),
      terrain_(terrain),
      sight_(world, {.terrain = terrain}),
      islands_(BitRows(world, terrain), false) {}

void Arena::follow(World world) {
  world_ = std::move(world);
  sight_ = Sight(world_, {.terrain = terrain_});
}

bool Arena::is_free(Box box) const {
  bool all_free = true;
  for_each_cell(box, [&](Cell cell) { all_free = all_free && is_free(cell); });
  return all_free;
}

Cell Arena::nearest_free(Cell cell) const {
  return nearest_free_cell(world_, terrain_, cell, INFINITY).value_or(cell);
}

Cell Arena::nearest(Cell from, const std::function<bool(Cell)>& suitable) const {
  constexpr std::array<Cell, 6> steps{
      {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  std::vector<Cell> flood{nearest_free(from)};
  std::unordered_set<std::uint64_t> seen{index_of(flood.front(), world_.extent())};
  for (std::size_t i = 0; i < flood.size(); ++i) {
    const Cell cell = flood[i];
    if (suitable(cell)) return cell;
    for (const Cell step : steps) {
      const Cell next = cell + step;
      if (is_free(next) && seen.insert(index_of(next, world_.extent())).second) {
        flood.push_back(next);
      }
    }
  }
  return flood.front();
}

Cell Arena::last_free_on(Position from, Position to) const {
  Cell last = cell_at(from);
  for_each_crossed_cell(from, to, [&](Cell cell, double /*begin*/, double /*end*/) {
    if (is_free(cell)) last = cell;
    return last == cell;
  });
  return last;
}

std::optional<Cell> Arena::random_place(Random& random, Position centre, double radius,
                                        Cell from) const {
  constexpr int tries = 256;
  const int side = static_cast<int>(std::min<double>(radius, Grid::max_side));
  const Cell reach{side, side, side};
  const Box box = clipped({cell_at(centre) - reach, cell_at(centre) + reach}, world_.extent());
  const auto island = islands_.id(nearest_free(from));
  for (int i = 0; i < tries && !box.empty(); ++i) {
    const Cell cell{random.between(box.low.x, box.high.x), random.between(box.low.y, box.high.y),
                    random.between(box.low.z, box.high.z)};
    if (distance(centre_of(cell), centre) <= radius && is_free(cell) &&
        islands_.id(cell) == island) {
      return cell;
    }
  }
  return std::nullopt;
}

Cell Arena::anywhere(Random& random, Cell from) const {
  return random_place(random, centre_of(from), INFINITY, from).value_or(from);
}

}  // namespace navbench::detail::sim
