// The runs of one comparison, fastest first, and which of them wins.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "navbench/report/document.hpp"
#include "navbench/results.hpp"

namespace navbench::detail {

/// 1 on a map that is not a level.
inline double cell_size_of(const Run& run) { return run.level ? run.level->frame.cell_size : 1; }

struct Placing {
  const Run* run;
  Summary summary;
  /// Of all its searches, and in a replay its updates.
  double total_ns = 0;
  /// Why it cannot win, as in "wrong answers". Empty if it can.
  std::string obstacle{};
  /// The mean of its paths' measure, over the queries that were solved in common.
  std::optional<double> mean_path{};
  /// The mean share by which its paths exceed the best that is known for each query.
  std::optional<double> over_best{};

  double mean_ns() const { return total_ns / static_cast<double>(summary.queries); }
  /// Building and preparing. For an index that was loaded, it is the time of its making.
  double set_up_ns() const;
};

class Leaderboard {
 public:
  /// The runs asked the same queries, though perhaps at several cell sizes or in several modes of
  /// a replay. They must outlive this.
  explicit Leaderboard(std::span<const Run> runs);

  const std::vector<Placing>& placings() const { return placings_; }
  /// Paths are measured by their cost. Otherwise it is their length, in a level's own units.
  bool is_by_cost() const { return is_by_cost_; }
  std::size_t queries_in_common() const { return in_common_; }

  /// A few sentences on the winner and what it costs. Empty for one run.
  Lines verdict() const;
  /// Whether those sentences recommend it.
  bool recommends(const Placing& placing) const;

 private:
  void measure_paths(std::span<const Run> runs);
  void pick_winners();
  std::string describe_paths_of(const Placing& placing) const;

  std::vector<Placing> placings_;
  bool is_by_cost_;
  std::size_t in_common_ = 0;
  /// Places in `placings_`. There are several winners in a tie.
  std::vector<std::size_t> winners_;
  std::optional<std::size_t> exact_;
  std::optional<std::size_t> unprepared_;
};

/// The queries to compare lengths on. A mean over each run's own would favour whichever gave up on
/// the long ones. A run that solves under half as many as the best would leave too few, so it is
/// left out of the choice.
std::vector<std::size_t> solved_in_common(std::span<const Run> runs);

}  // namespace navbench::detail
