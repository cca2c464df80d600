#include "navbench/sim/arena.hpp"

#include <unordered_set>

#include "navbench/core/boxes.hpp"
#include "navbench/sim/vectors.hpp"
#include "navbench/world/body.hpp"
#include "navbench/world/passable.hpp"
#include "navbench/world/snap.hpp"

namespace navbench::detail::sim {
namespace {

/// An agent that cuts a corner may be this far off the line of its move.
constexpr double corner_room = 0.3;

double distance_to_segment(Position point, Position a, Position b) {
  const double share = std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return distance(point, between(a, b, share));
}

bool is_along_an_axis(Position line) {
  return std::ranges::count_if(axes, [&](auto axis) { return line.*axis != 0; }) <= 1;
}

bool has_prices(Rules rules) {
  rules.turn_cost = 0;
  return rules.has_costs();
}

}  // namespace

Box shape_of(const Rules& rules) {
  const Box closed = detail::Body(rules, rules.dimensions()).affected_by({{}, {}});
  return {Cell{} - closed.high, Cell{} - closed.low};
}

Arena::Arena(const World& world, const Rules& rules)
    : rules_(resolved(rules, world.dimensions())),
      shape_(shape_of(rules_)),
      world_(world),
      passable_(passable_world(world, rules_)),
      sight_(world, {.terrain = rules_.terrain}),
      clearance_(passable_, rules_) {
  if (has_prices(rules_)) {
    prices_ = std::make_shared<const CostModel>(world, rules_);
    least_factor_ = detail::least_factor(world, rules_);
  }
  label_islands();
}

void Arena::follow(World world, Changes changes) {
  passable_ = passable_after(world, rules_, passable_, changes);
  world_ = std::move(world);
  sight_ = Sight(world_, {.terrain = rules_.terrain});
  clearance_ = Sight(passable_, rules_);
}

void Arena::label_islands() {
  islands_ = Islands(BitRows(passable_, rules_.terrain), rules_.cut_corners);
  island_sizes_ = islands_.sizes();
}

bool Arena::is_free(Box box) const {
  bool all_free = true;
  for_each_cell(box, [&](Cell cell) { all_free = all_free && is_free(cell); });
  return all_free;
}

bool Arena::is_avoided(Cell cell) const {
  if (rules_.obstacles.empty() || rules_.avoid_cost == 0) return false;
  return std::ranges::any_of(prices_->obstacle_index().near(cell), [&](std::uint32_t place) {
    return prices_->obstacles()[place].reaches(cell);
  });
}

Cell Arena::cell_of(Position position) const {
  const Cell holder = cell_at(position);
  if (!rules_.cut_corners || !is_wall(holder)) return holder;
  const Cell low = cell_at(position - Position{0.5, 0.5, dimensions() == 2 ? 0 : 0.5});
  const Box near{low, low + Cell{1, 1, dimensions() == 2 ? 0 : 1}};
  const auto away = [&](Cell cell) { return distance(position, centre_of(cell)); };
  std::optional<Cell> best;
  for_each_cell(near, [&](Cell a) {
    if (!is_free(a) || (best && away(*best) <= away(a))) return;
    for_each_cell(near, [&](Cell b) {
      if (a != b && is_free(b) &&
          distance_to_segment(position, centre_of(a), centre_of(b)) < corner_room)
        best = a;
    });
  });
  return best.value_or(holder);
}

Position Arena::off_edges(Position position) const {
  // Frames keep floats, which must still tell the side. A path's points are moved by 0.01.
  constexpr double hair = 0.002;
  constexpr double deepest = 0.02;
  const auto within = [&](double reach) {
    const Position all{reach, reach, reach};
    return Box{cell_at(position - all), cell_at(position + all)};
  };
  if (is_free(within(hair / 2))) return position;
  Position best = position;
  double least = INFINITY;
  for_each_cell(within(deepest), [&](Cell cell) {
    if (!is_free(cell)) return;
    Position inside = position;
    for (const auto axis : axes) {
      const double centre = centre_of(cell).*axis;
      inside.*axis = std::clamp(inside.*axis, centre - 0.5 + hair, centre + 0.5 - hair);
    }
    if (distance(inside, position) >= least) return;
    least = distance(inside, position);
    best = inside;
  });
  return best;
}

bool Arena::allows_step(Cell from, Cell to) const {
  return rules_.cut_corners ? is_free(from) && is_free(to) : is_free(spanned(from, to));
}

bool Arena::allows_beeline(Position from, Position to) const {
  if (!rules_.has_diagonals() && !is_along_an_axis(to - from)) return false;
  if (!fits_along(from, to)) return false;
  constexpr double rounding = 1e-9;
  return !prices_ || prices_->total(prices_->of_segment(from, to)) <=
                         distance(from, to) * std::max(1.0, least_factor_) * (1 + rounding);
}

bool Arena::cuts_corner(Position from, Position to) const {
  if (!rules_.cut_corners || fits_along(from, to)) return false;
  constexpr double steps_a_cell = 10;
  const int steps = 1 + static_cast<int>(steps_a_cell * distance(from, to));
  for (int step = 0; step <= steps; ++step) {
    if (!is_free(cell_of(between(from, to, static_cast<double>(step) / steps)))) return false;
  }
  return true;
}

Cell Arena::nearest_free(Cell cell) const {
  if (is_free(cell)) return cell;
  return nearest_free_cell(passable_, rules_.terrain, cell, INFINITY).value_or(cell);
}

std::optional<Cell> Arena::nearest(Cell from, std::size_t most,
                                   const std::function<bool(Cell)>& suitable) const {
  constexpr std::array<Cell, 6> steps{
      {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  std::vector<Cell> flood{nearest_free(from)};
  if (!is_free(flood.front())) return std::nullopt;
  std::unordered_set<std::uint64_t> seen{index_of(flood.front(), world_.extent())};
  const auto reach = [&](Cell next) {
    if (is_free(next) && seen.insert(index_of(next, world_.extent())).second) flood.push_back(next);
  };
  for (std::size_t i = 0; i < std::min(flood.size(), most); ++i) {
    const Cell cell = flood[i];
    if (suitable(cell)) return cell;
    for (const Cell step : steps) reach(cell + step);
    if (rules_.cut_corners) for_each_cell(around(cell, dimensions()), reach);
  }
  return std::nullopt;
}

Cell Arena::last_free_on(Position from, Position to) const {
  Cell last = cell_at(from);
  for_each_crossed_cell(from, to, [&](Cell cell, double /*begin*/, double /*end*/) {
    if (world_.is_free(cell, rules_.terrain)) last = cell;
    return last == cell;
  });
  return last;
}

template <class Suitable>
std::optional<Cell> Arena::pick(Random& random, Position centre, double radius,
                                Suitable suitable) const {
  constexpr int tries = 256;
  const int side = static_cast<int>(std::min<double>(radius, Grid::max_side));
  const Cell reach{side, side, side};
  const Box box = clipped({cell_at(centre) - reach, cell_at(centre) + reach}, world_.extent());
  for (int i = 0; i < tries && !box.empty(); ++i) {
    const Cell cell{random.between(box.low.x, box.high.x), random.between(box.low.y, box.high.y),
                    random.between(box.low.z, box.high.z)};
    if (distance(centre_of(cell), centre) <= radius && is_free(cell) && !is_avoided(cell) &&
        suitable(islands_.id(cell))) {
      return cell;
    }
  }
  return std::nullopt;
}

std::optional<Cell> Arena::random_place(Random& random, Position centre, double radius,
                                        Cell from) const {
  const auto own = islands_.id(nearest_free(from));
  return pick(random, centre, radius, [own](auto island) { return island == own; });
}

Cell Arena::anywhere(Random& random, Cell from) const {
  return random_place(random, centre_of(from), INFINITY, from).value_or(from);
}

Cell Arena::random_home(Random& random) const {
  const Cell on_largest = islands_.cell_of_largest().value_or(Cell{});
  if (shape_.low == shape_.high || islands_.count() < 2) return anywhere(random, on_largest);
  constexpr std::uint64_t times_smaller = 4;
  const std::uint64_t largest = std::ranges::max(island_sizes_);
  return pick(random, {}, INFINITY,
              [&](auto island) {
                return island && times_smaller * island_sizes_[*island] >= largest;
              })
      .value_or(on_largest);
}

const Arena& Arenas::of(const Group& group) {
  const Rules rules = scenario_->rules_of(group);
  const auto found = std::ranges::find(all_, rules, &Arena::rules);
  if (found != all_.end()) return *found;
  return all_.emplace_back(scenario_->world, rules);
}

}  // namespace navbench::detail::sim
