// Choosing the queries to ask on a map: from a file, as given, or at random.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <span>
#include <string>

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/core/load_options.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/core/scenario.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/experiment/notify.hpp"
#include "navbench/results.hpp"

namespace navbench::detail {

/// At most one of `scenarios`, `queries` and `random` is set. With none, a sample is taken of the
/// scenario beside the map; where there is no such file, or `seed` is set, the queries are random.
struct QueryRequest {
  static constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  static constexpr std::uint64_t default_seed = 1;

  /// Their queries make one list.
  std::vector<std::filesystem::path> scenarios{};
  std::vector<Query> queries{};
  std::optional<std::size_t> random{};
  std::optional<std::uint64_t> seed{};
  std::optional<std::size_t> sample{};
  /// Scale the map to the size that its scenario declares.
  bool scale_map = false;
  Limits limits{};
  /// The scenario beside the map, where the caller has looked already. Empty if there is none.
  std::optional<std::filesystem::path> beside{};
  /// Hears of oddities in the scenario file.
  WarningHandler warn{};
  std::optional<Lengths> lengths{};
  /// Goals besides their own, for `queries`.
  std::vector<Cell> more_goals{};
};

struct Workload {
  std::string map_name;
  Map map;
  Scenario scenario;
  /// Where the queries came from, as in "200 of the 1,000 queries in maze.map.scen".
  std::string source{};
  /// The map is not as it was loaded.
  bool is_scaled = false;
  bool is_from_file = false;
  /// The next three are as in a Run.
  bool is_fallback = false;
  Lengths lengths = Lengths::octile;
  std::vector<ScenarioRecord> files{};
  /// Each query ends at the cheapest of these and its own goal.
  std::vector<Cell> more_goals{};

  GoalCount goal_count() const { return more_goals.empty() ? GoalCount::one : GoalCount::several; }
  /// For what runs on cells.
  const World& world() const { return map->cells(); }
};

/// `map_file` is where `map` was loaded from, and is empty for one that was made in memory.
/// Random endpoints are free in `others` too, which are the same level at coarser cell sizes.
/// Throws InputError.
Workload choose_queries(const Map& map, const std::filesystem::path& map_file, const Rules& rules,
                        const QueryRequest& request, const Notify& notify,
                        std::span<const Problem> others = {});

/// Keeps `sample` of the queries, and says what they are. `origin` follows the word "queries".
void take_sample(Workload& workload, std::size_t sample, const std::string& origin);

/// `count` queries evenly spaced through the list, from its first. Each keeps its id.
std::vector<ScenarioQuery> evenly_spaced(std::span<const ScenarioQuery> queries, std::size_t count);

/// Sixteen hex digits that identify the endpoints, in order.
std::string hash_queries(std::span<const ScenarioQuery> queries,
                         std::span<const Cell> more_goals = {});

}  // namespace navbench::detail
