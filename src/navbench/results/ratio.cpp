#include "navbench/results/ratio.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace navbench::detail {
namespace {

double searches_ns(const Run& run) {
  double sum = 0;
  for (const QueryRecord& record : run.queries) sum += static_cast<double>(record.time_ns);
  return sum;
}

/// Searches and updates. It is at least 1, so that it can be divided by.
double total_ns(const Run& run) {
  const double updates_ns = run.updates ? static_cast<double>(run.updates->time_ns) : 0;
  return std::max(searches_ns(run) + updates_ns, 1.0);
}

}  // namespace

bool Doubt::add_mean_of(const std::vector<double>& sample) {
  if (sample.size() < 2) return false;
  const auto count = static_cast<double>(sample.size());
  const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / count;
  if (!std::isfinite(mean)) return false;
  double squares = 0;
  for (const double value : sample) squares += (value - mean) * (value - mean);
  const double variance = squares / (count - 1) / count;
  variance_ += variance;
  squares_ += variance * variance / (count - 1);
  return true;
}

Ratio::Interval Doubt::around(double log, double count) const {
  // Further out, a bound would say no more, and might not be a number.
  constexpr double widest = 20;
  if (!(squares_ > 0)) return {std::exp(log), std::exp(log)};
  const double t = quantile(boost::math::students_t(variance_ * variance_ / squares_), 0.975);
  const double reach = std::min(t * std::sqrt(variance_) / count, widest);
  return {std::exp(log - reach), std::exp(log + reach)};
}

std::vector<double> log_pass_times(const Run& run) {
  // Queries are not charged for other work, so nor is their scatter. Only a search that waits of
  // its own accord has a time that its CPU clock does not show.
  const bool by_cpu =
      run.disturbed ||
      (!run.pass_cpu_ns.empty() &&
       2 * static_cast<double>(std::ranges::min(run.pass_cpu_ns)) >= searches_ns(run));
  std::vector<double> logs;
  for (const std::int64_t ns : by_cpu ? run.pass_cpu_ns : run.pass_ns)
    logs.push_back(std::log(static_cast<double>(ns)));
  return logs;
}

void RatioMean::add(const Run& over, const Run& under) {
  const double over_ns = total_ns(over);
  const double under_ns = total_ns(under);
  last_ = over_ns / under_ns;
  log_sum_ += std::log(last_);
  ++count_;

  // To first order, each query moves the logarithm by its share of one total less its share of the
  // other.
  const auto queries = static_cast<double>(over.queries.size());
  std::vector<double> pulls(over.queries.size());
  std::ranges::transform(over.queries, under.queries, pulls.begin(),
                         [&](const auto& a, const auto& b) {
                           return queries * (static_cast<double>(a.time_ns) / over_ns -
                                             static_cast<double>(b.time_ns) / under_ns);
                         });
  const std::vector<double> ours = log_pass_times(over);
  const std::vector<double> theirs = log_pass_times(under);
  std::vector<double> passes;
  std::ranges::transform(ours, theirs, std::back_inserter(passes), std::minus());

  const bool by_queries = doubt_.add_mean_of(pulls);
  const bool by_passes = doubt_.add_mean_of(passes);
  has_interval_ &= by_queries || by_passes;
}

std::optional<Ratio> RatioMean::value() const {
  if (count_ == 0) return std::nullopt;
  const double log = log_sum_ / count_;
  return Ratio{count_ == 1 ? last_ : std::exp(log),
               has_interval_ ? std::optional(doubt_.around(log, count_)) : std::nullopt};
}

}  // namespace navbench::detail
