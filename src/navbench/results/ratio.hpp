// A ratio of two runs' times, and how sure it is.
#pragma once

#include <optional>

#include "navbench/results.hpp"

namespace navbench::detail {

struct Ratio {
  struct Interval {
    double low;
    double high;
  };

  double value;
  /// At 95%. It needs two queries or two passes.
  std::optional<Interval> interval{};

  /// Neither side can be called the faster.
  bool is_level() const { return interval && interval->low <= 1 && interval->high >= 1; }
};

/// The doubt about a sum of logarithms, from independent samples (Welch, 1947).
class Doubt {
 public:
  /// Adds the variance of the mean of a sample, unless it has fewer than two values or one that is
  /// not finite. Returns whether it did.
  bool add_mean_of(const std::vector<double>& sample);

  /// For the mean of `count` logarithms, which is `log`.
  Ratio::Interval around(double log, double count = 1) const;

 private:
  double variance_ = 0;
  /// The sum of each variance squared, over its degrees of freedom.
  double squares_ = 0;
};

/// The geometric mean of ratios that were each taken on one map. Its interval covers the scatter
/// between passes and the choice of queries, and takes the maps as given.
class RatioMean {
 public:
  /// Adds the total time of `over` divided by that of `under`. They had the same queries.
  void add(const Run& over, const Run& under);
  /// Empty if nothing was added.
  std::optional<Ratio> value() const;

 private:
  double log_sum_ = 0;
  double count_ = 0;
  /// One ratio is its own mean, with no rounding.
  double last_ = 0;
  Doubt doubt_;
  bool has_interval_ = true;
};

/// The logarithm of each pass's time: its CPU time, unless the search mostly waits.
std::vector<double> log_pass_times(const Run& run);

}  // namespace navbench::detail
