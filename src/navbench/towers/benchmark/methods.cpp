#include "navbench/towers/benchmark/methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/towers/benchmark/masked_components.hpp"
#include "navbench/towers/route_check.hpp"

namespace navbench::detail {
namespace {

/// Our A* along each leg, with the tower in place.
class SearchCheck final : public RouteCheck {
 public:
  SearchCheck(const World& world, const Rules& rules, std::vector<Cell> waypoints)
      : engine_(world, rules, Registry().choose("astar")), waypoints_(std::move(waypoints)) {}

  bool stays_open(const Site& site) override {
    const World before = engine_.problem().world();
    block(site);
    const auto is_parted = [&](Cell start, Cell goal) {
      return engine_.search({start, goal}).status != Status::found;
    };
    const bool is_open = std::ranges::adjacent_find(waypoints_, is_parted) == waypoints_.end();
    engine_.update(before, {&site.tower, 1});
    return is_open;
  }
  void block(const Site& site) override {
    engine_.update(engine_.problem().world().edited(site.tower, /*blocked=*/true),
                   {&site.tower, 1});
  }

 private:
  Engine engine_;
  std::vector<Cell> waypoints_;
};

/// Fills all that the first waypoint reaches.
class FloodCheck final : public RouteCheck {
 public:
  FloodCheck(const World& world, const Rules& rules, std::vector<Cell> waypoints)
      : stride_(world.extent().width + 2),
        steps_{-1, 1, -stride_, stride_},
        free_(static_cast<std::size_t>(stride_) * (world.extent().height + 2)),
        waypoints_(std::move(waypoints)) {
    if (rules.cut_corners && rules.has_diagonals()) {
      steps_.insert(steps_.end(), {-stride_ - 1, -stride_ + 1, stride_ - 1, stride_ + 1});
    }
    for_each_cell(box_of(world.extent()), [&](Cell cell) {
      free_[place(cell)] = world.is_free(cell, rules.terrain) ? 1 : 0;
    });
  }

  bool stays_open(const Site& site) override {
    dry_ = free_;
    close(site, dry_);
    front_.assign(1, place(waypoints_.front()));
    dry_[front_.back()] = 0;
    while (!front_.empty()) {
      const int wet = front_.back();
      front_.pop_back();
      for (const int step : steps_) {
        if (std::exchange(dry_[wet + step], 0) != 0) front_.push_back(wet + step);
      }
    }
    return std::ranges::all_of(waypoints_, [&](Cell cell) { return dry_[place(cell)] == 0; });
  }
  void block(const Site& site) override { close(site, free_); }

 private:
  int place(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  void close(const Site& site, std::vector<std::uint8_t>& cells) const {
    for (const Box box : site.shadow)
      for_each_cell(box, [&](Cell cell) { cells[place(cell)] = 0; });
  }

  int stride_;
  std::vector<int> steps_;
  std::vector<std::uint8_t> free_;
  std::vector<Cell> waypoints_;
  std::vector<std::uint8_t> dry_;
  std::vector<int> front_;
};

class BoostCheck final : public RouteCheck {
 public:
  BoostCheck(const World& world, const Rules& rules, std::vector<Cell> waypoints)
      : components_(world, rules), waypoints_(std::move(waypoints)) {}

  bool stays_open(const Site& site) override {
    components_.mark(site.shadow, Mask::hidden);
    const bool is_open = components_.are_joined(waypoints_);
    components_.mark(site.shadow, Mask::shown);
    return is_open;
  }
  void block(const Site& site) override { components_.mark(site.shadow, Mask::gone); }

 private:
  using Mask = MaskedComponents::Mask;

  MaskedComponents components_;
  std::vector<Cell> waypoints_;
};

/// Empty for the check that Towers come with.
MakeRouteCheck check_of(const std::string& method, const std::vector<Cell>& route,
                        const Rules& typed) {
  // Costs and budgets have no say in whether there is a route.
  const Rules point = resolved(
      {.moves = typed.moves, .cut_corners = typed.cut_corners, .terrain = typed.terrain}, 2);
  Rules body = point;
  body.radius = typed.radius;
  body.footprint = typed.footprint;
  if (typed.cost_array.has_walls()) body.cost_array = typed.cost_array;
  if (method == "incremental") return nullptr;
  if (method == "astar") {
    return [=](const World& world, const World& /*passable*/) {
      return std::make_unique<SearchCheck>(world, body, route);
    };
  }
  if (method == "flood") {
    return [=](const World& /*world*/, const World& passable) {
      return std::make_unique<FloodCheck>(passable, point, route);
    };
  }
  if (method == "boost") {
    return [=](const World& /*world*/, const World& passable) {
      return std::make_unique<BoostCheck>(passable, point, route);
    };
  }
  throw InputError(unknown_name("method", method, tower_methods()));
}

std::string disagreement(const TowerRecord& first, const std::vector<TowerRecord::Placed>& placed,
                         const std::optional<std::vector<Cell>>& forbidden) {
  if (const auto other = std::ranges::mismatch(placed, first.placements).in1;
      other != placed.end()) {
    return fmt::format("it {} the tower at {}", other->refusal.empty() ? "accepts" : "refuses",
                       to_string(other->at, 2));
  }
  return forbidden == first.forbidden ? "" : "it forbids other positions";
}

}  // namespace

std::vector<std::string> tower_methods() { return {"incremental", "astar", "flood", "boost"}; }

Towers make_towers(const World& world, const std::vector<Cell>& waypoints, const Rules& rules,
                   const std::string& method) {
  Towers towers(world, waypoints, rules);
  if (auto check = check_of(method, waypoints, bound_to(world.legend(), rules)))
    check_with(towers, std::move(check));
  return towers;
}

TowerRecord compare_tower_methods(const World& world, const std::string& map_name,
                                  const Rules& rules, const TowerTrial& trial,
                                  const std::vector<std::string>& methods,
                                  const ProgressCallback& progress) {
  TowerRecord record{map_name, world.hash(), resolved(rules, world.dimensions()), trial.waypoints,
                     trial.size};
  for (const std::string& name : methods) {
    TowerRecord::Method method{name};
    // Each placement counts as much as each position of `all`.
    const auto places = static_cast<double>(trial.places.size());
    const double positions = trial.all ? static_cast<double>(world.extent().cells()) : 0;
    const auto report = [&](double checked) {
      progress((static_cast<double>(record.methods.size()) + checked / (places + positions)) /
               static_cast<double>(methods.size()));
    };
    Stopwatch clock;
    Towers towers(world, trial.waypoints, rules);
    method.prepare_ns = clock.elapsed_ns();
    clock = {};
    if (auto check = check_of(name, trial.waypoints, bound_to(world.legend(), rules))) {
      check_with(towers, std::move(check));
      method.prepare_ns = clock.elapsed_ns();
    }

    std::vector<Placement> answers;
    answers.reserve(trial.places.size());
    clock = {};
    // So seldom that it adds nothing to the quick method's time.
    const std::size_t between_reports = name == "incremental" ? 4096 : 1;
    for (std::size_t i = 0, due = 0; i < trial.places.size(); ++i) {
      if (i == due) {
        report(static_cast<double>(i));
        due += between_reports;
      }
      answers.push_back(towers.place(trial.places[i], trial.size));
    }
    method.place_ns = clock.elapsed_ns();

    record.removed.clear();
    for (const Cell at : trial.removals) record.removed.push_back(towers.remove(at).low);

    std::optional<std::vector<Cell>> forbidden;
    if (trial.all) {
      clock = {};
      forbidden =
          towers.forbidden(trial.size, [&](double share) { report(places + share * positions); });
      method.all_ns = clock.elapsed_ns();
    }

    std::vector<TowerRecord::Placed> placed;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const bool is_accepted = answers[i] == Placement::accepted;
      placed.push_back({trial.places[i], std::string(is_accepted ? "" : to_string(answers[i]))});
    }
    if (record.methods.empty()) {
      record.placements = std::move(placed);
      record.forbidden = std::move(forbidden);
    } else {
      method.disagreement = disagreement(record, placed, forbidden);
    }
    record.methods.push_back(std::move(method));
  }
  return record;
}

}  // namespace navbench::detail
