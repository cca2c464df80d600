// Grids and voxels as a Domain.
#include "navbench/core/legend.hpp"
#include "navbench/domain/cells/island_labels.hpp"
#include "navbench/domain/cells/quality.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/validate/cell_validator.hpp"
#include "navbench/world/passable.hpp"
#include "navbench/world/snap.hpp"

namespace navbench::detail {
namespace {

class CellDomain final : public Domain {
 public:
  explicit CellDomain(World world) : world_(std::move(world)), validator_(world_) {}

  WorldKind kind() const override { return world_.grid() ? WorldKind::grid : WorldKind::voxels; }
  int dimensions() const override { return world_.dimensions(); }
  Metric metric() const override { return Metric::grid_moves; }
  std::string hash() const override { return world_.hash(); }
  std::string size() const override { return to_string(world_.extent(), dimensions()); }
  const Level* level() const override { return world_.level(); }
  const World& cells(std::string_view /*user*/) const override { return world_; }

  Rules resolved(Rules rules) const override {
    rules = bound_to(world_.legend(), std::move(rules));
    check_cost_array(world_, rules);
    return navbench::resolved(std::move(rules), dimensions());
  }

  Cell parse_endpoint(std::string_view text) const override {
    return parse_cell(text, dimensions());
  }
  std::size_t usual_query_count() const override { return world_.grid() ? 200 : 20; }
  Scenario random_queries(const Rules& rules, std::size_t count,
                          std::uint64_t seed) const override {
    return detail::random_queries_for(rules, world_, count, seed);
  }

  Map passable(const Rules& rules) const override {
    auto made = std::make_shared<CellDomain>(passable_world(world_, rules));
    if (rules.snap_radius > FreeBounds::needed_beyond)
      made->free_bounds_.emplace(made->world_, rules.terrain);
    return Map(std::move(made));
  }

  Map passable_after(const Rules& rules, const Map& earlier, Changes changes) const override {
    const auto& before = dynamic_cast<const CellDomain&>(*earlier.operator->());
    auto made =
        std::make_shared<CellDomain>(detail::passable_after(world_, rules, before.world_, changes));
    if (before.free_bounds_) {
      made->free_bounds_ =
          before.free_bounds_->after(made->world_, rules.terrain, passable_changes(rules, changes));
    }
    return Map(std::move(made));
  }

  std::vector<Box> passable_changes(const Rules& rules, Changes changes) const override {
    return detail::passable_changes(world_, rules, changes);
  }

  std::shared_ptr<const CostModel> cost_model(const Rules& rules) const override {
    return std::make_shared<const CostModel>(world_, rules);
  }

  Query snapped(const Rules& rules, Query query) const override {
    const FreeBounds* bounds = free_bounds_ ? &*free_bounds_ : nullptr;
    const auto snap = [&](Cell cell) {
      return nearest_free_cell(world_, rules.terrain, cell, rules.snap_radius, bounds)
          .value_or(cell);
    };
    return {snap(query.start), snap(query.goal)};
  }

  std::optional<Status> endpoint_fault(const Rules& rules, Query query) const override {
    const Extent extent = world_.extent();
    if (!extent.contains(query.start) || !extent.contains(query.goal)) return Status::out_of_bounds;
    if (!world_.is_free(query.start, rules.terrain)) return Status::start_blocked;
    if (!world_.is_free(query.goal, rules.terrain)) return Status::goal_blocked;
    return std::nullopt;
  }

  IslandCheck label_islands(const Rules& rules) const override {
    return label_cell_islands(world_, rules);
  }

  Path smoothed(const Rules& rules, Path path, const CostModel* costs) const override {
    // An outside algorithm may answer with anything, and what is off the map is left to be judged.
    const Extent extent = world_.extent();
    const auto within = [](double at, int size) { return at >= -0.5 && at <= size - 0.5; };
    for (const auto [x, y, z] : path.points) {
      if (!within(x, extent.width) || !within(y, extent.height) || !within(z, extent.depth))
        return path;
    }
    return detail::smoothed(path, rules.smoothing, Sight(world_, rules), costs);
  }

  const Validator& validator() const override { return validator_; }
  std::optional<Quality> quality(const Rules& rules, const Path& path) const override {
    return measure_quality(world_, rules, path);
  }

 private:
  World world_;
  CellValidator validator_;
  /// Only of a passable map, whose rules snap far.
  std::optional<FreeBounds> free_bounds_;
};

}  // namespace

Map::Map(World world) : domain_(std::make_shared<const CellDomain>(std::move(world))) {}

}  // namespace navbench::detail
