// A list of queries with their published answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "navbench/core/claims.hpp"
#include "navbench/core/query.hpp"

namespace navbench {

/// How far a cost may be from a published length, which was rounded when it was printed.
struct Tolerance {
  double absolute = 1e-5;
  double relative = 1e-7;

  double at(double length) const { return absolute + relative * length; }

  friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

struct ScenarioQuery {
  static constexpr double unreachable = -1;

  /// The position, from 0, in the full list.
  std::size_t id = 0;
  Query query;
  /// The optimal cost under the default rules, or `unreachable`, where it is published.
  std::optional<double> reference{};

  friend bool operator==(const ScenarioQuery&, const ScenarioQuery&) = default;
};

struct Scenario {
  std::vector<ScenarioQuery> queries{};
  Tolerance tolerance{};
  /// What the references measure.
  Metric metric = Metric::grid_moves;
  /// The first column of a grid's scenario, by each query's id. Otherwise empty.
  std::vector<std::optional<std::int64_t>> buckets{};
};

}  // namespace navbench
