#include "navbench/sim/scenario.hpp"

#include <set>

#include "navbench/core/boxes.hpp"

namespace navbench::detail::sim {

Rules Scenario::rules_of(const Group& group) const {
  if (group.role == Role::watcher) {
    return resolved({.terrain = terrain(), .snap_radius = search.rules.snap_radius},
                    world.dimensions());
  }
  Rules own = search.rules;
  own.smoothing = Smoothing::none;
  if (group.build.is_wider_than_a_cell()) own.radius = std::max(own.radius, group.build.radius);
  return resolved(std::move(own), world.dimensions());
}

std::vector<Rules> Scenario::all_rules() const {
  std::set<double> radii;
  for (const Group& group : groups) {
    if (group.role != Role::watcher && group.count > 0) radii.insert(rules_of(group).radius);
  }
  std::vector<Rules> all(std::max<std::size_t>(radii.size(), 1), rules_of({}));
  auto next = all.begin();
  for (const double radius : radii) (next++)->radius = radius;
  return all;
}

std::optional<Grid> Scenario::ground_freed_by(Edit edit) const {
  const Box box = clipped(edit.box, world.extent());
  if (edit.blocked || box.empty() || world.grid() == nullptr) return std::nullopt;
  std::string letters;
  for_each_cell(box, [&](Cell cell) {
    letters += world.is_free(cell, terrain()) ? world.letter(cell) : Terrain::open_letter;
  });
  if (letters.find_first_not_of(Terrain::open_letter) == std::string::npos) return std::nullopt;
  return Grid(extent_of(box).width, extent_of(box).height, letters);
}

World Scenario::edited(const World& earlier, Edit edit) const {
  const auto ground = ground_freed_by(edit);
  return ground ? earlier.patched(clipped(edit.box, world.extent()).low, *ground)
                : earlier.edited(edit.box, edit.blocked);
}

}  // namespace navbench::detail::sim
