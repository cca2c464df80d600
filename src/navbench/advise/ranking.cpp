#include "navbench/advise/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/results/percentile.hpp"

namespace navbench::detail::advice {
namespace {

double ms(auto ns) { return static_cast<double>(ns) / 1e6; }

/// The highest that another run might find.
double slow_score_of(const Candidate& candidate) {
  std::vector<double> works = candidate.works;
  return score_of(candidate) * std::max(noise, percentile(works, 50) / std::ranges::min(works));
}

}  // namespace

std::vector<Failing> failings_in_time(const Pass& pass, const Bounds& bounds) {
  std::vector<Failing> failings;
  if (ms(pass.work_ns) > bounds.tick_ms()) failings.push_back(Failing::behind);
  if (pass.frames_over_budget > 0) failings.push_back(Failing::frames);
  if (ms(pass.wait_p99_ns) > bounds.wait_ms || pass.left_waiting) failings.push_back(Failing::wait);
  return failings;
}

bool is_in_time_at(const Pass& pass, const Bounds& bounds, double factor) {
  const double load = ms(pass.work_ns) / bounds.tick_ms();
  // A frame runs to the end of its tick on any machine. Only what follows depends on speed.
  const double past_tick = ms(pass.frame_worst_ns) - bounds.tick_ms();
  const double worst = past_tick > 0 && pass.frames_over_budget == 0
                           ? bounds.tick_ms() + factor * past_tick
                           : factor * ms(pass.frame_worst_ns);
  // The wait in a queue grows with the inverse of the time that is spare.
  const double wait =
      ms(pass.wait_p99_ns) * factor * std::max(1 - load, 0.05) / (1 - factor * load);
  return factor * load < 1 && worst <= bounds.frame_ms && wait <= bounds.wait_ms;
}

double score_of(const Candidate& candidate) {
  if (!candidate.best) return INFINITY;
  // Smoothed, even optimal paths differ a little by chance.
  if (candidate.claims.guarantee == Guarantee::optimal) return candidate.best->work_ns;
  return candidate.best->work_ns * (1 + std::max(candidate.tally.excess_percent(), 0.0) / 2);
}

void add_pass(Candidate& candidate, Pass pass) {
  candidate.works.push_back(pass.work_ns);
  if (candidate.best) {
    Pass& best = *candidate.best;
    if (best.frame_worst_ns < pass.frame_worst_ns) pass.frame_ns = std::move(best.frame_ns);
    const auto keep_least = [&](auto... figures) {
      ((pass.*figures = std::min(pass.*figures, best.*figures)), ...);
    };
    keep_least(&Pass::left_waiting, &Pass::work_ns, &Pass::edit_work_ns, &Pass::edit_ns,
               &Pass::frames_over_budget, &Pass::frame_p99_ns, &Pass::frame_worst_ns,
               &Pass::wait_median_ns, &Pass::wait_p99_ns);
  }
  candidate.best = std::move(pass);
}

void assess(Candidate& candidate, const Bounds& bounds) {
  std::vector<Failing>& failings = candidate.failings;
  if (!candidate.best) {
    failings = {Failing::not_ready};
    return;
  }
  const Tally& tally = candidate.tally;
  failings.clear();
  if (tally.wrong > 0) failings.push_back(Failing::wrong);
  if (100 * tally.unsolved > tally.checked) failings.push_back(Failing::unsolved);
  if (bounds.memory_mb && static_cast<double>(candidate.memory_bytes()) > *bounds.memory_mb * 1e6)
    failings.push_back(Failing::memory);
  if (tally.excess_percent() > bounds.max_excess + 1e-4) failings.push_back(Failing::path_cost);
  const bool fails_on_any_machine = !failings.empty();

  std::ranges::copy(failings_in_time(*candidate.best, bounds), std::back_inserter(failings));
  if (ms(candidate.setup_ns) > bounds.load_ms) failings.push_back(Failing::loading);
  std::ranges::sort(failings);
  const double factor = candidate.fits() ? noise : 1 / noise;
  const bool would_fit = is_in_time_at(*candidate.best, bounds, factor) &&
                         factor * ms(candidate.setup_ns) <= bounds.load_ms;
  candidate.is_marginal = !fails_on_any_machine && would_fit != candidate.fits();
}

void rank(Advice& advice) {
  std::vector<Candidate>& all = advice.candidates;
  std::ranges::sort(all, {}, [](const Candidate& each) {
    return std::tuple<bool, double, const std::string&>(!each.fits(), score_of(each), each.algo);
  });
  // Another run will choose the first that is sure to fit, or one that may be quicker.
  const auto sure = std::ranges::find_if(
      all, [](const Candidate& each) { return each.fits() && !each.is_marginal; });
  const double reach = sure == all.end() ? INFINITY : slow_score_of(*sure);
  advice.tied.clear();
  for (std::size_t i = advice.ranked(0) != nullptr ? 1 : 0; i < all.size(); ++i) {
    if ((all[i].fits() || all[i].is_marginal) && score_of(all[i]) <= reach)
      advice.tied.push_back(i);
  }
}

}  // namespace navbench::detail::advice
