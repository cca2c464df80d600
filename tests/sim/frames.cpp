#include "frames.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace navbench::detail::sim {
namespace {

using Pose = Film::Pose;

/// Frames are floats, and a path that touches a wall is moved off it by a hundredth of a cell.
constexpr double rounding = 1e-4;
constexpr double nudge = 0.03;

Position place(const Pose& pose) { return {pose.position[0], pose.position[1], pose.position[2]}; }

Cell rounded(Position at) {
  const auto whole = [](double value) { return static_cast<int>(std::floor(value + 0.5)); };
  return {whole(at.x), whole(at.y), whole(at.z)};
}

std::string fault(const Pose& pose, std::string_view what) {
  const auto [x, y, z] = pose.position;
  return fmt::format("in tick {}, agent {} at {},{},{} {}", pose.tick, pose.agent, x, y, z, what);
}

const Group& group_of(const Pose& pose, const Scenario& scenario, const Record& record) {
  return scenario.groups[record.groups[pose.agent]];
}

Cell span_of(const Rules& rules) {
  return {rules.footprint.width - 1, rules.footprint.height - 1, rules.footprint.depth - 1};
}

/// Along each axis, between two boxes that are given by their corners.
Position gaps(Position low, Position high, Position other_low, Position other_high) {
  const Position before = other_low - high;
  const Position after = low - other_high;
  return {std::max(before.x, after.x), std::max(before.y, after.y), std::max(before.z, after.z)};
}

double length_of(Position gap) {
  return std::hypot(std::max(gap.x, 0.0), std::max(gap.y, 0.0), std::max(gap.z, 0.0));
}

/// The map in one tick.
class Ground {
 public:
  explicit Ground(const Scenario& scenario) : scenario_(&scenario) {}

  void apply(Edit edit) {
    for_each_cell(edit.box, [&](Cell cell) { edited_[cell] = edit.blocked; });
  }

  bool is_blocked(Cell cell) const {
    if (const auto found = edited_.find(cell); found != edited_.end()) return found->second;
    return !scenario_->world.is_free(cell, scenario_->terrain());
  }

  bool has_room(Position at, double radius) const {
    const Rules& rules = scenario_->search.rules;
    const int reach = static_cast<int>(radius) + 2;
    const Cell all{reach, reach, scenario_->world.dimensions() == 2 ? 0 : reach};
    const Position half{0.5, 0.5, 0.5};
    const bool is_box = rules.has_footprint() && !rules.cut_corners;
    bool fits = true;
    for_each_cell({rounded(at) - all, rounded(at) + span_of(rules) + all}, [&](Cell cell) {
      const Position gap =
          gaps(at, at + centre_of(span_of(rules)), centre_of(cell) - half, centre_of(cell) + half);
      const bool is_near = length_of(gap) < radius - nudge ||
                           (is_box && std::max({gap.x, gap.y, gap.z}) < 0.5 - nudge);
      fits = fits && !(is_near && is_blocked(cell));
    });
    return fits;
  }

  /// Whether a walk of this length could lead through free cells from one to the other.
  bool leads(Cell from, Cell to, double length) const {
    std::set<Cell> seen{from};
    std::vector<Cell> rim{from};
    for (int steps = 0; steps < 3 + 2 * length && !seen.contains(to); ++steps) {
      for (const Cell cell : std::exchange(rim, {})) {
        for_each_cell({{-1, -1, -1}, {1, 1, 1}}, [&](Cell step) {
          const bool is_straight = std::abs(step.x) + std::abs(step.y) + std::abs(step.z) == 1;
          if ((is_straight || scenario_->search.rules.cut_corners) && !is_blocked(cell + step) &&
              seen.insert(cell + step).second)
            rim.push_back(cell + step);
        });
      }
    }
    return seen.contains(to);
  }

 private:
  const Scenario* scenario_;
  std::map<Cell, bool> edited_;
};

/// A target that is caught begins again somewhere else.
bool is_same_life(const Pose& before, const Pose& pose, const Film& film) {
  return before.tick + 1 == pose.tick &&
         std::ranges::none_of(film.incidents, [&](const Film::Incident& incident) {
           return incident.kind == Film::Incident::Kind::caught && incident.tick == pose.tick &&
                  distance(incident.at, place(before)) < rounding;
         });
}

}  // namespace

std::string wall_fault(const Scenario& scenario, const Record& record) {
  const Rules& rules = scenario.search.rules;
  Ground ground(scenario);
  auto edit = record.edits.begin();
  std::vector<const Pose*> last(record.groups.size());
  for (const Pose& pose : record.film->poses) {
    for (; edit != record.edits.end() && edit->tick <= pose.tick; ++edit) ground.apply(edit->edit);
    const Group& group = group_of(pose, scenario, record);
    if (group.role == Role::watcher) continue;
    const Position at = place(pose);
    if (ground.is_blocked(rounded(at))) return fault(pose, "is in a wall");
    const double radius = std::max(rules.radius, group.build.radius > 0.5 ? group.build.radius : 0);
    if ((radius > 0 || rules.has_footprint()) && !ground.has_room(at, radius))
      return fault(pose, "has no room for its body");
    const Position off = at - centre_of(rounded(at));
    if (scenario.search.reservations && !rules.has_diagonals() &&
        (off.x != 0) + (off.y != 0) + (off.z != 0) > 1)
      return fault(pose, "moves diagonally");
    const Pose* before = std::exchange(last[pose.agent], &pose);
    if (before == nullptr || !is_same_life(*before, pose, *record.film)) continue;
    const double reach = group.build.speed / scenario.tick_rate;
    if (distance(place(*before), at) > reach + nudge) return fault(pose, "has jumped");
    if (!ground.leads(rounded(place(*before)), rounded(at), reach))
      return fault(pose, "has passed through a wall");
  }
  return "";
}

std::string crowding_fault(const Scenario& scenario, const Record& record) {
  const Position span = centre_of(span_of(scenario.search.rules));
  const auto& poses = record.film->poses;
  std::vector<const Pose*> last(record.groups.size());
  std::vector<const Pose*> before = last;
  for (std::size_t i = 0, first = 0; i < poses.size(); ++i) {
    const Pose& a = poses[i];
    if (a.tick != poses[first].tick) first = i;
    before[a.agent] = std::exchange(last[a.agent], &a);
    for (std::size_t k = first; k < i; ++k) {
      const Pose& b = poses[k];
      const Group& ours = group_of(a, scenario, record);
      const Group& theirs = group_of(b, scenario, record);
      if (ours.role == Role::watcher || theirs.role == Role::watcher) continue;
      const auto with = [&](const char* what) {
        return fault(a, fmt::format("{} agent {}", what, b.agent));
      };
      const Position here = centre_of(rounded(place(a)));
      const Position there = centre_of(rounded(place(b)));
      if (length_of(gaps(here, here + span, there, there + span)) == 0)
        return with("shares a cell with");
      if (length_of(gaps(place(a), place(a) + span, place(b), place(b) + span)) <
          ours.build.radius + theirs.build.radius - rounding)
        return with("overlaps");
      // Within a longer tick, two can pass each other on other cells.
      const auto stepped_from = [&](const Pose& pose, Position cell) {
        const Pose* earlier = before[pose.agent];
        return earlier != nullptr && centre_of(rounded(place(*earlier))) == cell &&
               group_of(pose, scenario, record).build.speed <= scenario.tick_rate &&
               is_same_life(*earlier, pose, *record.film);
      };
      if (stepped_from(a, there) && stepped_from(b, here)) return with("swaps cells with");
    }
  }
  return "";
}

}  // namespace navbench::detail::sim
