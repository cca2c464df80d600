// A level with all its floors as a Domain.
#include <fmt/format.h>

#include <mutex>

#include "navbench/core/error.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/domain/cells/quality.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/domain/floors/floor_room.hpp"
#include "navbench/domain/numbered_domain.hpp"
#include "navbench/validate/floor_validator.hpp"

namespace navbench::detail {
namespace {

using FloorNode = FloorGraph::Node;

void check_rules_on_floors(const Rules& rules) {
  Rules others = rules;
  others.moves = 0;
  others.radius = others.snap_radius = 0;
  const Option<Rules>* rule = first_rule_set(others, 0, /*lacking=*/any_world);
  if (rule == nullptr) return;
  throw InputError(fmt::format(
      "{} needs a grid, so use --floors one: all floors take --moves, --radius, --snap and the "
      "limits on a search",
      rule->has(in_commands) ? rule->flag() : rule->name));
}

class FloorDomain final : public NumberedDomain {
 public:
  explicit FloorDomain(FloorGraph graph) : graph_(std::move(graph)), validator_(graph_.level()) {}

  WorldKind kind() const override { return WorldKind::floors; }
  int dimensions() const override { return 3; }
  Metric metric() const override { return Metric::grid_moves; }
  std::string hash() const override { return graph_.hash(); }
  std::string size() const override {
    const std::size_t storeys = graph_.floors().storeys.size();
    return fmt::format("{} {} of {}", storeys, storeys == 1 ? "floor" : "floors",
                       to_string(graph_.extent(), 2));
  }
  const Level* level() const override { return &graph_.level(); }
  const World& cells(std::string_view user) const override {
    throw InputError(fmt::format(
        "{} needs a grid or voxels, and the level keeps all its floors: use --floors one", user));
  }
  const FloorGraph* floors() const override { return &graph_; }

  Rules resolved(Rules rules) const override {
    check_rules_on_floors(rules);
    if (rules.moves != 0 && rules.moves != 4 && rules.moves != 8)
      throw InputError(fmt::format("a walker takes 4 or 8 moves, not {}", rules.moves));
    return navbench::resolved(std::move(rules), 2);
  }

  Cell parse_endpoint(std::string_view text) const override { return parse_cell(text, 3); }
  std::size_t usual_query_count() const override { return 200; }
  Scenario random_queries(const Rules& rules, std::size_t count,
                          std::uint64_t seed) const override {
    const Map roomy = passable(rules);
    const auto places = roomy->floors()->places();
    if (places.empty())
      throw InputError("an agent of this --radius fits nowhere on the map, so it has no queries");
    Random random(seed);
    const auto any = [&] { return places[random.below(places.size())].cell; };
    Scenario scenario;
    for (std::size_t id = 0; id < count; ++id) scenario.queries.push_back({id, {any(), any()}});
    return scenario;
  }

  Map passable(const Rules& rules) const override {
    if (rules.radius <= 0.5) return Map(shared_from_this());
    // A table of its own, so that each search's preparation pays for one.
    const FloorRoom room(graph_);
    std::vector<bool> fits(graph_.size());
    for (FloorNode node = 0; node < graph_.size(); ++node)
      fits[node] = room.fits(node, rules.radius);
    return graph_.part(fits);
  }

  Query snapped(const Rules& rules, Query query) const override {
    return {nearest(query.start, rules.snap_radius), nearest(query.goal, rules.snap_radius)};
  }

  std::optional<Status> endpoint_fault(const Rules& /*rules*/, Query query) const override {
    for (const Cell cell : {query.start, query.goal}) {
      if (!graph_.floors().extent.contains({cell.x, cell.y})) return Status::out_of_bounds;
    }
    if (graph_.node_at(query.start) == FloorGraph::none) return Status::start_blocked;
    if (graph_.node_at(query.goal) == FloorGraph::none) return Status::goal_blocked;
    return std::nullopt;
  }

  Ids island_ids() const override { return graph_.island_ids(); }
  bool share_an_island(const Ids& ids, Query query) const override {
    return ids[graph_.node_at(query.start)] == ids[graph_.node_at(query.goal)];
  }

  const Validator& validator() const override { return validator_; }
  std::optional<Quality> quality(const Rules& /*rules*/, const Path& path) const override {
    std::call_once(room_is_made_, [this] { room_.emplace(graph_); });
    const Path flat = seen_from_above(path);
    return with_turns({.length = flat.length(), .clearance = room_->least_along(path)},
                      without_collinear(flat).points);
  }

 private:
  /// The nearest place to stand within `radius`, or else `cell`.
  Cell nearest(Cell cell, double radius) const {
    if (graph_.node_at(cell) != FloorGraph::none) return cell;
    const Floors& ground = graph_.floors();
    const auto within = [](double at, int size) {
      return static_cast<int>(std::clamp(at, 0.0, size - 1.0));
    };
    const auto corner = [&](double by) {
      return Cell{within(cell.x + by, ground.extent.width),
                  within(cell.y + by, ground.extent.height)};
    };
    Cell best = cell;
    double least = std::nextafter(radius, INFINITY);
    for_each_cell({corner(-radius), corner(radius)}, [&](Cell near) {
      for (const Floor& floor : ground.at(near)) {
        near.z = ground.z_of(near, floor);
        const double apart = distance(centre_of(cell), centre_of(near));
        if (apart >= least || graph_.node_at(near) == FloorGraph::none) continue;
        best = near;
        least = apart;
      }
    });
    return best;
  }

  FloorGraph graph_;
  FloorValidator validator_;
  /// Made when the first path is measured.
  mutable std::optional<FloorRoom> room_;
  mutable std::once_flag room_is_made_;
};

}  // namespace

Map::Map(FloorGraph floors) : domain_(std::make_shared<const FloorDomain>(std::move(floors))) {}

}  // namespace navbench::detail
