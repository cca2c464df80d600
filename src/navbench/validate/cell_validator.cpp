#include "navbench/validate/cell_validator.hpp"

#include <memory>

#include "navbench/validate/flood.hpp"
#include "navbench/validate/ground_check.hpp"
#include "navbench/validate/path_check.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {

bool CellValidator::has_room(const Rules& rules, Cell cell) const {
  const Position centre = centre_of(cell);
  return world_.is_free(cell, rules.terrain) &&
         (rules.radius == 0 || least_clearance(world_, rules.terrain, {&centre, 1}, rules.radius) >=
                                   rules.radius - radius_slack);
}

std::optional<Status> CellValidator::status_of_endpoints(const Rules& rules, Query query) const {
  for (const Cell cell : {query.start, query.goal}) {
    if (!world_.extent().contains(cell)) return Status::out_of_bounds;
  }
  if (!has_room(rules, query.start)) return Status::start_blocked;
  if (!has_room(rules, query.goal)) return Status::goal_blocked;
  return std::nullopt;
}

PathCheck CellValidator::check(const Rules& rules, Query query, const Path& path,
                               bool is_over_mesh) const {
  return (is_over_mesh ? check_on_ground : check_path)(world_, rules, query, path);
}

Reachability CellValidator::reachability(const Rules& rules) const {
  const auto flood = std::make_shared<Flood>(
      world_.extent(), [*this, rules](Cell cell) { return has_room(rules, cell); },
      rules.cut_corners && rules.has_diagonals());
  return [flood](Query query) { return flood->joins(query.start, query.goal); };
}

}  // namespace navbench::detail
