// Holds answers to their algorithms' claims: first each on its own, then against the published
// length and the other algorithms' answers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "navbench/core/scenario.hpp"
#include "navbench/planner/algorithm.hpp"
#include "navbench/results.hpp"
#include "navbench/validate/validator.hpp"

namespace navbench::detail {

/// What an answer shows on its own.
struct Inspection {
  /// Empty if it shows none.
  std::string fault{};
  /// Set if the path is legal, even where the answer is not, since it is proof of what is possible.
  std::optional<double> cost{};
  /// Set for a legal path of grid moves or arcs.
  std::optional<std::uint64_t> steps{};
  /// Set with the cost.
  std::optional<Metric> metric{};
  /// How far rounding may have moved the cost.
  double slack = 0;
  /// The path was checked against the level's floors, so it proves nothing about the cells.
  bool is_over_mesh = false;
  /// Of a legal path, whole or partial.
  Query ends{};
  /// Set for a legal partial path, whose cost is no part of the answer.
  std::optional<Cell> partial_end{};
  double partial_cost = 0;
  /// The one goal or the several, as they were searched.
  std::vector<Cell> goals{};
};

/// What an algorithm has declared that changes how its answers are inspected.
struct Leeway {
  /// It may answer `limit` with no budget set.
  bool has_own_limit = false;
  /// Its paths go over the level's triangles, and not through the cells.
  bool is_over_mesh = false;
};

Leeway leeway_of(const Choice& choice, const Rules& rules);

/// Checks the status against the endpoints and the budget, and the path and its cost. Any
/// `several_goals` have been snapped, and take the place of the query's.
Inspection inspect(const Problem& problem, Query query, const Result& result, Leeway leeway = {},
                   std::span<const Cell> several_goals = {});

/// How smoothing has spoilt `result`, whose path was the legal `original` between `ends`. Empty if
/// it has not.
std::string smoothing_fault(const Problem& problem, Query ends, const Path& original,
                            const Result& result);

/// One algorithm's answer to the query being judged.
struct Entry {
  const std::string* algo;
  const Claims* claims;
  const Inspection* inspection;
  QueryRecord* record;
};

/// A legal path that the judge has found for itself.
struct Witness {
  std::string name;
  Claims claims;
  Inspection inspection;
};

class Judge {
 public:
  /// Given a query whose answer is at odds with its published length, names the likely cause if
  /// that lies in the scenario.
  using Explain = std::function<std::string(Query, double reference)>;

  Judge(Problem problem, const Scenario& scenario, Lengths lengths, Explain explain = {});

  /// Fills in `fault`, `optimum` and `oracle` for all the answers to one query.
  void judge(std::span<const Entry> entries);

  /// Fills in their `euclidean_optimum`. Call it once all their faults are known.
  void share_euclidean_optimum(std::span<const Entry> entries) const;

  /// How one answer breaks its claims, given `entries`. Empty if it does not.
  std::string fault_of(const Entry& entry, std::span<const Entry> entries);

  /// For an answer, with its path, that was given for an earlier version of the world: fills in
  /// `stale`, and the `optimum` and `oracle` of this version.
  void judge_stale(const Entry& entry);

 private:
  const Reachability& reachability();
  /// Adds, if there are several goals, the best of the searches for one at a time.
  std::vector<Entry> with_witnesses(std::span<const Entry> entries);
  std::string fault_among(const Entry& entry, std::span<const Entry> entries);
  std::string partial_fault(const Entry& entry, std::span<const Entry> entries);
  /// The published length, if it holds for the query as it was searched.
  std::optional<double> published(const Entry& entry) const;
  /// The same, if it is in the metric of the entry's claims too.
  std::optional<double> reference_for(const Entry& entry) const;
  std::string published_fault(const Entry& entry) const;
  std::string no_path_fault(const Entry& entry, std::span<const Entry> entries);

  Problem problem_;
  Tolerance tolerance_;
  Metric metric_;
  bool references_apply_;
  Explain explain_;
  /// Made only once a `no_path` has nothing else to be checked against.
  Reachability reaches_;
  /// Those of the last query that had several goals.
  std::vector<Witness> witnesses_;
  const QueryRecord* witnessed_ = nullptr;
};

}  // namespace navbench::detail
