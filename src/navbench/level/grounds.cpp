#include "navbench/level/grounds.hpp"

#include <map>
#include <numbers>
#include <numeric>
#include <set>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/level/solids.hpp"

namespace navbench::detail {
namespace {

Position in_the_room(Cell cell, Floor floor) {
  return {1.0 * cell.x, 1.0 * cell.y, (floor.high + floor.ceiling) / 2};
}

}  // namespace

Grounds::Grounds(const Floors& floors, const Level& level, Heights heights)
    : floors_(&floors), level_(&level), grounds_(floors.all.size()), sizes_(grounds_.size()) {
  join_floors(heights);
  for (const Floor& floor : floors.all)
    sizes_[ground_of(floor)] += is_within(floor, heights) ? 1 : 0;
  // The top of a ceiling is a roof too, once the roof above it has gone.
  while (drop_roofs()) continue;
  drop_inside_of_solid();
}

void Grounds::join_floors(Heights heights) {
  std::iota(grounds_.begin(), grounds_.end(), 0);
  const auto root = [this](const Floor& floor) {
    auto at = static_cast<Ground>(&floor - floors_->all.data());
    while (grounds_[at] != at) at = grounds_[at] = grounds_[grounds_[at]];
    return at;
  };
  for_each_cell(box_of(floors_->extent), [&](Cell cell) {
    for (const Floor& floor : floors_->at(cell)) {
      for (const Cell earlier : {cell - Cell{1, 0}, cell - Cell{0, 1}}) {
        for (const Floor& other : floors_->at(earlier)) {
          if (!is_within(floor, heights) || !is_within(other, heights) ||
              !floors_->joins(floor, other))
            continue;
          const Ground joined = root(other);
          grounds_[root(floor)] = joined;
        }
      }
    }
  });
  for (std::size_t i = 0; i < grounds_.size(); ++i) grounds_[i] = root(floors_->all[i]);
}

/// A roof is the uppermost ground in over half of its cells, and outweighs what is under it there,
/// since the rooms' walls take up room. Returns whether there was one.
bool Grounds::drop_roofs() {
  std::map<Ground, std::vector<Position>> rooms_under;
  for_each_cell(box_of(floors_->extent), [&](Cell cell) {
    const Floor* top = nullptr;
    const Floor* below = nullptr;
    for (const Floor& floor : floors_->at(cell)) {
      if (weight_of(floor) > 0) below = std::exchange(top, &floor);
    }
    if (below && ground_of(*below) != ground_of(*top) && weight_of(*below) <= weight_of(*top))
      rooms_under[ground_of(*top)].push_back(in_the_room(cell, *below));
  });
  // What is narrower than the agent is tall is the top of a wall or a post.
  const double least = floors_->agent.headroom * floors_->agent.headroom;
  std::set<std::pair<std::uint32_t, Ground>, std::greater<>> largest_first;
  for (const auto& [ground, rooms] : rooms_under) {
    if (2 * rooms.size() > sizes_[ground] && static_cast<double>(rooms.size()) >= least)
      largest_first.emplace(sizes_[ground], ground);
  }
  bool has_dropped = false;
  for (const auto& [size, ground] : largest_first) {
    if (tests_left_ <= 0 || is_solid(rooms_under[ground])) continue;
    sizes_[ground] = 0;
    has_dropped = true;
  }
  return has_dropped;
}

/// Only if there is ground on top of the solid too. A room whose walls face outwards is like one.
void Grounds::drop_inside_of_solid() {
  const auto largest = std::ranges::max_element(sizes_);
  const auto ground = static_cast<Ground>(largest - sizes_.begin());
  std::vector<Position> covered;
  for_each_cell(box_of(floors_->extent), [&](Cell cell) {
    const auto column = floors_->at(cell);
    for (std::size_t i = 1; i < column.size(); ++i) {
      if (ground_of(column[i - 1]) == ground && ground_of(column[i]) != ground &&
          weight_of(column[i]) > 0)
        covered.push_back(in_the_room(cell, column[i - 1]));
    }
  });
  if (2 * covered.size() > *largest && is_solid(covered)) *largest = 0;
}

bool Grounds::is_solid(std::span<const Position> in_cells) {
  --tests_left_;
  if (!level_->mesh || floors_->agent.stands_on_backs) return false;
  // The golden ratio spreads the sample over both axes of any shape.
  std::array<Position, 7> sample;
  double share = 0;
  for (Position& point : sample) {
    share = std::fmod(share + std::numbers::phi, 1);
    point = level_->to_level(
        in_cells[static_cast<std::size_t>(share * static_cast<double>(in_cells.size()))]);
  }
  return are_within_solid(*level_->mesh, sample);
}

}  // namespace navbench::detail
