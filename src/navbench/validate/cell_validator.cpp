#include "navbench/validate/cell_validator.hpp"

#include <memory>

#include "navbench/core/boxes.hpp"
#include "navbench/validate/flood.hpp"
#include "navbench/validate/footprint_check.hpp"
#include "navbench/validate/ground_check.hpp"
#include "navbench/validate/path_check.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {
namespace {

/// Says whether the agent fits at a cell. A flood asks along rows, so it keeps what the last answer
/// showed, and a large footprint need not be read whole each time.
class Room {
 public:
  Room(World world, Rules rules) : world_(std::move(world)), rules_(std::move(rules)) {}

  bool operator()(Cell cell) {
    return (rules_.has_footprint() ? box_fits(cell) : is_open(world_, rules_, cell)) &&
           (rules_.radius == 0 || radius_fits(centre_of(cell)));
  }

 private:
  bool box_fits(Cell cell) {
    Box unread = box_of(rules_.footprint, cell);
    if (last_wall_ && unread.contains(*last_wall_)) return false;
    if (last_fit_ == cell - Cell{1}) unread.low.x = unread.high.x;
    last_wall_ = wall_in(world_, rules_, unread);
    if (!last_wall_) last_fit_ = cell;
    return !last_wall_;
  }

  bool radius_fits(Position centre) const {
    return least_clearance_under(rules_, world_, {&centre, 1}, rules_.radius) >=
           rules_.radius - radius_slack;
  }

  World world_;
  Rules rules_;
  std::optional<Cell> last_fit_;
  std::optional<Cell> last_wall_;
};

}  // namespace

std::optional<Status> CellValidator::status_of_endpoints(const Rules& rules, Query query) const {
  for (const Cell cell : {query.start, query.goal}) {
    if (!world_.extent().contains(cell)) return Status::out_of_bounds;
  }
  Room has_room(world_, rules);
  if (!has_room(query.start)) return Status::start_blocked;
  if (!has_room(query.goal)) return Status::goal_blocked;
  return std::nullopt;
}

PathCheck CellValidator::check(const Rules& rules, Query query, const Path& path,
                               bool is_over_mesh) const {
  if (is_over_mesh) return check_on_ground(world_, rules, query, path);
  return check_path(world_, rules, query, path);
}

Reachability CellValidator::reachability(const Rules& rules) const {
  const auto flood = std::make_shared<Flood>(world_.extent(), Room(world_, rules),
                                             rules.cut_corners && rules.has_diagonals());
  return [flood](Query query) { return flood->joins(query.start, query.goal); };
}

}  // namespace navbench::detail
