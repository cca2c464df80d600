#include "navbench/suite/time_change.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace navbench::detail {
namespace {

/// For a two-sided interval of 95%.
double critical_t(double freedom) { return quantile(boost::math::students_t(freedom), 0.975); }

double log_time(std::int64_t ns) { return std::log(static_cast<double>(ns)); }

double log_best(Timed timed) {
  return log_time(summarize(*timed.run).time_ns) -
         (timed.twin ? log_time(summarize(*timed.twin).time_ns) : 0);
}

struct Scatter {
  double variance_of_mean;
  double freedom;
};

std::optional<Scatter> scatter(Timed timed) {
  const auto& passes = timed.run->pass_ns;
  if (passes.size() < 2 || (timed.twin && timed.twin->pass_ns.size() != passes.size())) {
    return std::nullopt;
  }
  std::vector<double> logs(passes.size());
  for (std::size_t i = 0; i < passes.size(); ++i) {
    logs[i] = log_time(passes[i]) - (timed.twin ? log_time(timed.twin->pass_ns[i]) : 0);
  }
  const auto count = static_cast<double>(logs.size());
  const double mean = std::accumulate(logs.begin(), logs.end(), 0.0) / count;
  if (!std::isfinite(mean)) return std::nullopt;
  double squares = 0;
  for (const double value : logs) squares += (value - mean) * (value - mean);
  return Scatter{squares / (count - 1) / count, count - 1};
}

}  // namespace

std::optional<TimeChange> time_change(Timed before, Timed after) {
  const double log_ratio = log_best(after) - log_best(before);
  if (!std::isfinite(log_ratio)) return std::nullopt;
  TimeChange change{std::exp(log_ratio)};
  const auto a = scatter(before);
  const auto b = scatter(after);
  if (!a || !b) return change;
  const double variance = a->variance_of_mean + b->variance_of_mean;
  const auto share = [variance](Scatter side) {
    return std::pow(side.variance_of_mean / variance, 2) / side.freedom;
  };
  const double reach =
      variance > 0 ? critical_t(1 / (share(*a) + share(*b))) * std::sqrt(variance) : 0;
  change.interval = {std::exp(log_ratio - reach), std::exp(log_ratio + reach)};
  return change;
}

}  // namespace navbench::detail
