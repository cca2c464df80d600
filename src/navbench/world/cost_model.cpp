#include "navbench/world/cost_model.hpp"

#include <algorithm>
#include <numbers>

#include "navbench/core/boxes.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

/// The length of the part of a segment, from share `begin` to `end`, that is within reach.
double length_in_reach(const Obstacle& obstacle, Position from, Position to, double begin,
                       double end) {
  const double length = distance(from, to);
  if (length == 0) return 0;
  const double nearest = dot(obstacle.at - from, to - from) / (length * length);
  const Position off = obstacle.at - between(from, to, nearest);
  const double inside = obstacle.reach() * obstacle.reach() - dot(off, off);
  // A tangent must come to nothing, whichever way it is rounded.
  if (inside < 1e-9) return 0;
  const double half = std::sqrt(inside) / length;
  const double share = std::min(end, nearest + half) - std::max(begin, nearest - half);
  return share * length < 1e-11 ? 0 : share * length;
}

}  // namespace

std::string free_letters(const World& world, const Terrain& terrain) {
  const Grid* grid = world.grid();
  if (grid == nullptr) return {Terrain::open_letter};
  std::array<bool, 256> present{};
  for (int y = 0; y < grid->height(); ++y) {
    for (const char letter : grid->row(y)) present[static_cast<unsigned char>(letter)] = true;
  }
  std::string letters;
  for (unsigned code = 0; code < present.size(); ++code) {
    const auto letter = static_cast<char>(code);
    if (present[code] && terrain.is_free(letter)) letters += letter;
  }
  return letters;
}

FactorRange factor_range(const World& world, const Rules& rules, Box box) {
  // Blocked letters get a factor that no comparison takes.
  std::array<double, 256> factors{};
  for (unsigned code = 0; code < factors.size(); ++code) {
    const auto letter = static_cast<char>(code);
    factors[code] = rules.terrain.is_free(letter) ? rules.terrain.factor(letter) : NAN;
  }
  FactorRange range{INFINITY, 0};
  const auto add = [&](double factor) {
    range = {std::min(range.least, factor), std::max(range.most, factor)};
  };
  if (!rules.cost_array.is_set() && world.grid() == nullptr) {
    add(factors[Terrain::open_letter]);
    return range;
  }
  for_each_cell(box, [&](Cell cell) {
    if (rules.cost_array.blocks(cell)) return;
    add(factors[static_cast<unsigned char>(world.letter(cell))] * rules.cost_array.at(cell));
  });
  return range;
}

FactorRange factor_range(const World& world, const Rules& rules) {
  if (!rules.terrain.has_factors() && !rules.cost_array.is_set()) return {1, 1};
  const FactorRange range = factor_range(world, rules, box_of(world.extent()));
  return range.least <= range.most ? range : FactorRange{1, 1};
}

bool has_factor_below(double least, const World& world, const Rules& rules, Changes changes) {
  bool found = false;
  for_each_change(changes, world.extent(), 0,
                  [&](Box box) { found |= factor_range(world, rules, box).least < least; });
  return found;
}

CostModel::CostModel(World world, const Rules& rules)
    : world_(std::move(world)),
      array_(rules.cost_array),
      extra_(rules.extra_cost),
      obstacles_(rules.obstacles, world_.extent()),
      avoid_cost_(rules.avoid_cost),
      turn_cost_(rules.turn_cost),
      is_uneven_(is_never_even(rules)),
      letters_differ_(world_.dimensions() == 2 &&
                      (rules.terrain.has_factors() || !rules.entry_costs.empty())) {
  for (unsigned code = 0; code < grounds_.size(); ++code) {
    const auto letter = static_cast<char>(code);
    grounds_[code] = {.factor = rules.terrain.factor(letter),
                      .is_free = rules.terrain.is_free(letter)};
  }
  for (const auto& [letter, cost] : rules.entry_costs) {
    grounds_[static_cast<unsigned char>(letter)].entry_cost = cost;
  }
}

bool CostModel::is_even_around(Cell cell) const {
  if (is_uneven_) return false;
  for (const std::uint32_t place : obstacles_.near(cell)) {
    const Obstacle& obstacle = obstacles()[place];
    const Position away = obstacle.at - centre_of(cell);
    const auto towards = [](double gap) { return (gap > 0.5 ? 1 : 0) - (gap < -0.5 ? 1 : 0); };
    if (obstacle.reaches(cell + Cell{towards(away.x), towards(away.y), towards(away.z)}))
      return false;
  }
  if (!letters_differ_) return true;
  const Grid& grid = *world_.grid();
  const char letter = grid.letter(cell);
  const auto [low, high] = clipped({cell - Cell{1, 1}, cell + Cell{1, 1}}, grid.extent());
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (grid.letter({x, y}) != letter) return false;
    }
  }
  return true;
}

void CostModel::of_steps(Cell from, std::span<const Cell> to, Price* prices) const {
  constexpr std::array half_lengths{0.0, 0.5, std::numbers::sqrt2 / 2, std::numbers::sqrt3 / 2};
  // The free cells of a voxel map all have one letter.
  const Grid* grid = world_.grid();
  const char here = grid != nullptr ? grid->letter(from) : Terrain::open_letter;
  const double factor = ground(here).factor * array_.at(from);
  for (std::size_t i = 0; i < to.size(); ++i) {
    const Cell step = to[i] - from;
    const char there = grid != nullptr ? grid->letter(to[i]) : here;
    prices[i] = {half_lengths[std::abs(step.x) + std::abs(step.y) + std::abs(step.z)] *
                     (factor + ground(there).factor * array_.at(to[i])) +
                 (there == here ? 0 : ground(there).entry_cost)};
  }
  for (const std::uint32_t place : obstacles_.near(from)) {
    const Obstacle obstacle = obstacles()[place];
    for (std::size_t i = 0; i < to.size(); ++i)
      prices[i].exposure += obstacle.reaches(to[i]) ? 1 : 0;
  }
  if (!extra_.is_set()) return;
  std::array<double, max_steps> extras{};
  extra_.price(from, to, extras.data());
  for (std::size_t i = 0; i < to.size(); ++i) prices[i].plain += extras[i];
}

Price CostModel::of_stretch(Cell from, Cell to) const {
  const bool is_one_ground = !array_.is_set() && !extra_.is_set() && !letters_differ_;
  const double factor = is_one_ground ? ground(world_.letter(from)).factor : 0;
  Price sum{factor * distance(centre_of(from), centre_of(to))};
  while (from != to) {
    const Cell left = to - from;
    const Cell next = from + Cell{std::clamp(left.x, -1, 1), std::clamp(left.y, -1, 1),
                                  std::clamp(left.z, -1, 1)};
    if (is_one_ground) {
      for (const std::uint32_t place : obstacles_.near(from))
        sum.exposure += obstacles()[place].reaches(next) ? 1 : 0;
    } else {
      Price step;
      of_steps(from, {&next, 1}, &step);
      sum += step;
    }
    from = next;
  }
  return sum;
}

Price CostModel::of_segment(Position from, Position to) const {
  const double length = distance(from, to);
  Price sum;
  Cell last = cell_at(from);
  const auto enter = [&](Cell cell) {
    if (cell == last) return;
    const char letter = world_.letter(cell);
    if (letter != world_.letter(last)) sum.plain += ground(letter).entry_cost;
    sum.plain += extra_(last, cell);
    last = cell;
  };
  for_each_crossed_cell(from, to, [&](Cell cell, double begin, double end) {
    enter(cell);
    // A segment that runs along a wall may be held by it, where the array has no factor.
    const Ground& under = ground(world_.letter(cell));
    sum.plain += (end - begin) * length * under.factor *
                 (under.is_free && !array_.blocks(cell) ? array_.at(cell) : 1);
    for (const std::uint32_t place : obstacles_.near(cell)) {
      sum.exposure += length_in_reach(obstacles()[place], from, to, begin, end);
    }
    return true;
  });
  enter(cell_at(to));
  return sum;
}

void CostModel::settle(Result& result) const {
  const auto& [kind, points] = result.path;
  Price sum;
  for (std::size_t i = 1; i < points.size(); ++i) {
    sum += kind == PathKind::grid_moves ? of_stretch(cell_at(points[i - 1]), cell_at(points[i]))
                                        : of_segment(points[i - 1], points[i]);
    if (i < 2 || turn_cost_ == 0) continue;
    sum.plain +=
        turn_cost_ * degrees_between(points[i - 1] - points[i - 2], points[i] - points[i - 1]) / 90;
  }
  result.cost = total(sum);
  if (!obstacles().empty()) result.through_obstacle = sum.exposure > 0;
}

}  // namespace navbench::detail
