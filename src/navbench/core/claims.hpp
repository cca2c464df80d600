// What an algorithm promises under given options and rules. Its answers are held to exactly this.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace navbench {

/// What the cost of a path is measured in. Costs are compared only within one metric.
enum class Metric : std::uint8_t {
  /// The prices of moves between neighbouring cells.
  grid_moves,
  /// The lengths of straight segments in any direction.
  euclidean,
  /// The weights of a graph's arcs.
  graph_weights,
};

/// "grid moves", "euclidean" or "graph weights".
std::string_view to_string(Metric metric);
std::optional<Metric> parse_metric(std::string_view name);

/// What a scenario's lengths measure. Its file does not say.
enum class Lengths : std::uint8_t {
  /// The default moves.
  octile,
  /// 4 moves, or 6 in voxels.
  four,
  euclidean,
  ignore,
};

/// "octile", "four", "euclidean" or "ignore".
std::string_view to_string(Lengths lengths);
std::optional<Lengths> parse_lengths(std::string_view name);

enum class Guarantee : std::uint8_t {
  /// The cheapest path in `Claims::metric`.
  optimal,
  /// The fewest moves or arcs, whatever they cost.
  fewest_steps,
  /// At most `Claims::bound` times the optimal cost.
  bounded,
  /// A legal path, of any cost.
  valid_only,
};

/// "optimal", "fewest steps", "bounded" or "valid only".
std::string_view to_string(Guarantee guarantee);
std::optional<Guarantee> parse_guarantee(std::string_view name);
/// The same, but "euclidean optimal" for the shortest of all paths in the plane.
std::string_view to_string(Guarantee guarantee, Metric metric);
/// As in "bounded (1.5×)" or "valid only, incomplete".
std::string describe_guarantee(Guarantee guarantee, double bound, bool complete,
                               Metric metric = Metric::grid_moves);

struct Claims {
  Guarantee guarantee = Guarantee::optimal;
  double bound = 1;
  /// Finds a path whenever there is one. An incomplete algorithm may answer `no_path` wrongly.
  bool complete = true;
  /// A search that stopped at its budget can go on, and ends as if it had never stopped.
  bool resumable = false;
  /// Why the claims are weaker than the name suggests, such as "inadmissible heuristic".
  std::string caveat{};
  /// Names a problem, other than the grid's, that the algorithm solves exactly. Algorithms that
  /// give the same name must agree on every cost.
  std::string exact_on{};
  /// Names a limit of the algorithm's own, at which it may answer `limit` with no budget set.
  std::string own_limit{};
  /// A search builds on those before it, so its counters depend on them.
  bool remembers = false;
  /// What it remembers serves only the goal of its last search, so each goal wants a searcher.
  bool keeps_goal = false;
  /// The paths among which the guarantee holds.
  Metric metric = Metric::grid_moves;

  friend bool operator==(const Claims&, const Claims&) = default;
};

}  // namespace navbench
