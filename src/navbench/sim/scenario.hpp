// What a simulation is told: the map, the agents and their habits. docs/simulation-files.md has
// the keys. Lengths are in cells, and times in seconds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "navbench/planner/algorithm.hpp"

namespace navbench::detail::sim {

enum class Role : std::uint8_t { guard, watcher, target, traveller, runner };

/// How a body moves.
struct Build {
  double mass = 1;
  double thrust = 30;
  double drag = 1;
  /// That which it steers for.
  double speed = 4;
  /// Two agents collide when they overlap. One that fits in a cell is a point against walls.
  double radius = 0.3;

  bool is_wider_than_a_cell() const { return radius > 0.5; }
};

struct Senses {
  double sight = 8;
  double alert_sight = 12;
  /// The whole angle, in degrees.
  double cone = 90;
  double hearing = 0;
};

/// Agents that are alike.
struct Group {
  std::string name{};
  Role role = Role::guard;
  int count = 1;
  std::vector<Cell> at{};
  std::vector<Cell> route{};
  Build build{};
  Senses senses{};
  double arrive = 1.5;
  /// How far off a place that it picks by seed may be.
  double range = 20;

  // Guards.
  double interval = 6;
  double repath = 2;
  double charge = 4;
  double catch_within = 1.5;
  double extrapolate = 1;
  double search_radius = 6;
  int search_points = 3;

  // Guards and watchers. Degrees from +x towards +y.
  double facing = 0;
  // Watchers.
  double sweep = 0;
  double alarm = 20;

  // Targets and travellers.
  double rest = 0;
  double flee = 10;

  // Runners.
  int waves = 1;
  double every = 10;
};

struct SearchSettings {
  /// Expansions and milliseconds a tick, for all agents together. At least one of them is set.
  std::optional<std::uint64_t> budget = 5000;
  std::optional<double> budget_ms{};
  Rules rules{.smoothing = Smoothing::bezier};
  bool reservations = false;
  double retry = 0.5;
};

struct TowerSettings {
  int count = 0;
  double every = 1;
  int size = 1;
  /// The seconds after which a tower is sold. 0 means never.
  double lifetime = 0;
};

struct ObstacleSettings {
  int count = 0;
  int size = 3;
  double speed = 2;
  /// An obstacle waits for an agent that is in its way.
  bool yield = true;
  /// Where they were asked for, since only placing them shows whether they fit.
  std::string source{};
  std::size_t line = 0;
};

struct Scenario {
  World world;
  Choice algo;
  std::filesystem::path map_file{};
  std::string title{};
  int ticks = 2000;
  int tick_rate = 30;
  std::uint64_t seed = 1;
  /// Off: agents have no inertia, and follow their plans exactly.
  bool drift = true;
  SearchSettings search{};
  std::vector<Group> groups{};
  TowerSettings towers{};
  ObstacleSettings obstacles{};

  /// It is bound to the world's legend.
  const Terrain& terrain() const { return search.rules.terrain; }
  /// Those of a group's searches, with its radius if that is wider than a cell. They have no
  /// smoothing, since agents smooth their paths themselves. Watchers get only the terrain.
  Rules rules_of(const Group& group) const;
  /// Those of the groups that move: one for each radius, the narrowest first. There are some.
  std::vector<Rules> all_rules() const;
  /// The narrowest, under which every request can be asked.
  Rules rules() const { return all_rules().front(); }

  /// The letters that an edit puts back, if it frees ground that was not plain.
  std::optional<Grid> ground_freed_by(Edit edit) const;
  /// The version that follows `earlier` by one edit.
  World edited(const World& earlier, Edit edit) const;

  double tick_seconds() const { return 1.0 / tick_rate; }
  /// At least one.
  int ticks_in(double seconds) const {
    return static_cast<int>(std::clamp(std::round(seconds * tick_rate), 1.0, 1e9));
  }
};

}  // namespace navbench::detail::sim
