#include "navbench/suite/time_change.hpp"

#include <algorithm>
#include <cmath>

namespace navbench::detail {
namespace {

double log_best(Timed timed) {
  const auto log_time = [](const Run& run) {
    return std::log(static_cast<double>(summarize(run).time_ns));
  };
  return log_time(*timed.run) - (timed.twin ? log_time(*timed.twin) : 0);
}

std::vector<double> log_passes(Timed timed) {
  std::vector<double> logs = log_pass_times(*timed.run);
  if (timed.twin == nullptr) return logs;
  const std::vector<double> twins = log_pass_times(*timed.twin);
  if (twins.size() != logs.size()) return {};
  std::ranges::transform(logs, twins, logs.begin(), std::minus());
  return logs;
}

}  // namespace

std::optional<Ratio> time_change(Timed before, Timed after) {
  const double log_ratio = log_best(after) - log_best(before);
  if (!std::isfinite(log_ratio)) return std::nullopt;
  Ratio change{std::exp(log_ratio)};
  if (Doubt doubt; doubt.add_mean_of(log_passes(before)) && doubt.add_mean_of(log_passes(after)))
    change.interval = doubt.around(log_ratio);
  return change;
}

}  // namespace navbench::detail
