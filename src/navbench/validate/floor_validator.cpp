#include "navbench/validate/floor_validator.hpp"

#include <fmt/format.h>

#include <numbers>

#include "navbench/validate/ground_check.hpp"
#include "navbench/world/clearance.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {
namespace {

constexpr std::array<Cell, 4> straight_steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// Where someone stands, if `floor` is not null. The cell's z is not used.
struct Footing {
  Cell cell;
  const Floor* floor = nullptr;
};

class Walker {
 public:
  Walker(const Floors& floors, double radius) : floors_(&floors), radius_(radius - radius_slack) {}

  Footing at(Cell cell) const { return {cell, floors_->kept(cell)}; }
  Cell cell_of(Footing footing) const {
    return {footing.cell.x, footing.cell.y, floors_->z_of(footing.cell, *footing.floor)};
  }

  /// Two floors are a step apart if each is the nearest that the other joins.
  Footing step(Footing from, Cell by) const {
    if (from.floor == nullptr || by == Cell{}) return from;
    const Footing to = nearest(*from.floor, from.cell + by);
    return to.floor && nearest(*to.floor, from.cell).floor == from.floor ? to : Footing{};
  }

  /// Whether each cell that the body reaches can be walked to, row first and column first.
  bool fits(Footing centre) const {
    if (centre.floor == nullptr || radius_ <= 0.5) return centre.floor != nullptr;
    for (const Cell along : straight_steps) {
      Footing at = centre;
      for (int count = 0; reaches(count, 0); ++count, at = step(at, along)) {
        for (const int sign : {-1, 1}) {
          if (!has_room_across(at, count, {sign * along.y, sign * along.x})) return false;
        }
      }
    }
    return true;
  }

  /// Where a grid move leads, if it is legal.
  Footing move(Footing from, Cell by) const {
    const Footing beside_x = step(from, {by.x, 0});
    const Footing beside_y = step(from, {0, by.y});
    const Footing to = step(beside_x, {0, by.y});
    const bool is_straight = by.x == 0 || by.y == 0;
    const bool has_room = is_straight || (step(beside_y, {by.x, 0}).floor == to.floor &&
                                          fits(beside_x) && fits(beside_y));
    return has_room && fits(to) ? to : Footing{};
  }

 private:
  Footing nearest(Floor from, Cell cell) const {
    Footing best{cell};
    double least = INFINITY;
    for (const Floor& floor : floors_->at(cell)) {
      const double apart = std::abs(floor.high - from.high);
      if (apart >= least || !floors_->joins(from, floor)) continue;
      best.floor = &floor;
      least = apart;
    }
    return best;
  }

  bool reaches(int along, int across) const {
    const double x = std::max(along - 0.5, 0.0);
    const double y = std::max(across - 0.5, 0.0);
    return std::sqrt(x * x + y * y) < radius_;
  }

  bool has_room_across(Footing at, int along, Cell across) const {
    for (int count = 1; at.floor != nullptr && reaches(along, count); ++count)
      at = step(at, across);
    return at.floor != nullptr;
  }

  const Floors* floors_;
  double radius_;
};

std::optional<Cell> as_cell(Position point) {
  if (!(std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < 1 << 29)) return std::nullopt;
  const Cell cell{static_cast<int>(point.x), static_cast<int>(point.y), static_cast<int>(point.z)};
  return centre_of(cell) == point ? std::optional(cell) : std::nullopt;
}

PathCheck check_moves(const Walker& walker, const Rules& rules, Cell start, const Path& path) {
  Footing at = walker.at(start);
  if (!walker.fits(at)) return {"begins where the agent cannot stand"};
  std::array<std::uint64_t, 2> moves{};
  for (const Position point : path.points) {
    const auto end = as_cell(point);
    if (!end) return {fmt::format("has {},{},{}, which is no cell", point.x, point.y, point.z)};
    const Cell from = walker.cell_of(at);
    const auto fault = [&](const char* cause) {
      return PathCheck{
          fmt::format("goes from {} to {}, {}", to_string(from, 3), to_string(*end, 3), cause)};
    };
    const Cell span = *end - from;
    const int count = std::max(std::abs(span.x), std::abs(span.y));
    const bool is_diagonal = span.x != 0 && span.y != 0;
    if (is_diagonal && (!rules.has_diagonals() || std::abs(span.x) != std::abs(span.y)))
      return fault("which is no move");
    for (int i = 0; i < count; ++i) {
      at = walker.move(at, {span.x / count, span.y / count});
      if (at.floor == nullptr) return fault("where the agent cannot walk");
    }
    if (walker.cell_of(at) != *end) return fault("which is on another floor");
    moves[is_diagonal ? 1 : 0] += count;
  }
  return {
      .cost = static_cast<double>(moves[0]) + static_cast<double>(moves[1]) * std::numbers::sqrt2,
      .steps = moves[0] + moves[1]};
}

}  // namespace

std::optional<Status> FloorValidator::status_of_endpoints(const Rules& rules, Query query) const {
  const Floors& floors = *level_->floors;
  for (const Cell cell : {query.start, query.goal}) {
    if (!floors.extent.contains({cell.x, cell.y})) return Status::out_of_bounds;
  }
  const Walker walker(floors, rules.radius);
  if (!walker.fits(walker.at(query.start))) return Status::start_blocked;
  if (!walker.fits(walker.at(query.goal))) return Status::goal_blocked;
  return std::nullopt;
}

PathCheck FloorValidator::check(const Rules& rules, Query query, const Path& path,
                                bool is_over_mesh) const {
  if (path.points.empty()) return {"is empty"};
  if (path.points.front() != centre_of(query.start)) return {"does not begin at the start"};
  if (path.points.back() != centre_of(query.goal)) return {"does not end at the goal"};
  if (is_over_mesh) return check_on_ground(*level_, rules, query, path);
  return check_moves({*level_->floors, rules.radius}, rules, query.start, path);
}

Reachability FloorValidator::reachability(const Rules& rules) const {
  // Each floor is flooded once at most, and keeps the number of the flood that reached it.
  constexpr std::uint32_t no_room = UINT32_MAX;
  const Floors& floors = *level_->floors;
  return [&floors, walker = Walker(floors, rules.radius), count = std::uint32_t{0},
          floods = std::vector<std::uint32_t>(floors.all.size())](Query query) mutable {
    const auto flood_of = [&](Footing at) -> auto& { return floods[at.floor - floors.all.data()]; };
    std::vector<Footing> waiting;
    const auto reach = [&](Footing at) {
      if (at.floor == nullptr || flood_of(at) != 0) return;
      flood_of(at) = walker.fits(at) ? count : no_room;
      if (flood_of(at) == count) waiting.push_back(at);
    };
    ++count;
    for (reach(walker.at(query.start)); !waiting.empty();) {
      const Footing at = waiting.back();
      waiting.pop_back();
      for (const Cell by : straight_steps) reach(walker.step(at, by));
    }
    return flood_of(walker.at(query.start)) == flood_of(walker.at(query.goal));
  };
}

}  // namespace navbench::detail
