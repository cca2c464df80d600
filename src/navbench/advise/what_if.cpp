#include "navbench/advise/what_if.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/advise/ranking.hpp"

namespace navbench::detail::advice {
namespace {

using Watch = std::function<void()>;
constexpr double trial_ms = 500;

/// To two significant digits.
double rounded_by(double (*round)(double), double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return unit < 1 ? round(value / unit) / std::round(1 / unit) : round(value / unit) * unit;
}
double rounded_up(double value) { return rounded_by(std::ceil, value); }
double rounded_down(double value) { return std::floor(rounded_by(std::floor, value)); }

/// With a margin for noise, so that the answer holds when the user tries it. A pass that fails by
/// what may be noise gets two more tries.
bool fits_in_time(const Stream& stream, const Bounds& bounds, const Entrant& entrant,
                  const Watch& watch) {
  const TaskOptions tasks = pace(stream, entrant.engine, bounds, entrant.expansion_ns);
  for (int tries = 0; tries < 3; ++tries) {
    const Pass pass =
        play(stream, entrant.engine, bounds, tasks,
             {.enough_ns = std::llround(2 * trial_ms * 1e6), .between_frames = watch});
    const auto failings = failings_in_time(pass, bounds);
    if (failings.empty() && is_in_time_at(pass, bounds, noise)) return true;
    const bool may_be_noise =
        failings.empty() ? noise * pass.work_ns < 1e6 * bounds.tick_ms()
                         : failings == std::vector{Failing::frames} && pass.frames_over_budget <= 5;
    if (!may_be_noise) return false;
  }
  return false;
}

/// In milliseconds. A frame that ran over held something that cannot be sliced.
double least_budget(const Candidate& candidate, const Bounds& bounds) {
  const Pass& pass = candidate.best.value();
  const double worst = pass.frames_over_budget > 0 ? static_cast<double>(pass.frame_worst_ns) : 0;
  return std::max(pass.work_ns * bounds.frame_ms / bounds.tick_ms(), worst) / 1e6;
}

std::optional<double> budget_that_fits(const Advice& advice, const Entrant& entrant,
                                       const Watch& watch) {
  Bounds bounds = advice.bounds;
  const double period_ms = 1000 / advice.stream.fps;
  // The longest job is the best of several passes, and so is more often longer than shorter.
  bounds.frame_ms = std::max(noise * least_budget(entrant.candidate, bounds), bounds.frame_ms);
  for (double step = noise; bounds.frame_ms < period_ms; step *= noise) {
    bounds.frame_ms = rounded_up(bounds.frame_ms * step);
    const bool is_last = bounds.frame_ms >= period_ms;
    if (is_last) bounds.frame_ms = rounded_by(std::floor, period_ms);
    if (fits_in_time(advice.stream, bounds, entrant, watch)) return bounds.frame_ms;
    if (is_last) break;
  }
  return std::nullopt;
}

/// Those that need no playing, since they only move a limit past what was measured.
Remedy wider_limits(const Candidate& candidate) {
  Remedy remedy{candidate.algo, {}};
  const auto widen = [&](Failing failing, const char* option, double value) {
    if (candidate.fails(failing)) remedy.changes.emplace_back(option, rounded_up(value));
  };
  widen(Failing::memory, "memory_mb", static_cast<double>(candidate.memory_bytes()) / 1e6);
  widen(Failing::loading, "load_ms", noise * static_cast<double>(candidate.setup_ns) / 1e6);
  widen(Failing::path_cost, "max_excess", candidate.tally.excess_percent());
  return remedy;
}

}  // namespace

std::optional<std::uint64_t> most_agents(const Advice& advice, const Entrant& entrant,
                                         const Watch& between_frames) {
  const auto& [stream, bounds] = std::tie(advice.stream, advice.bounds);
  const Pass& pass = entrant.candidate.best.value();
  const auto asked = static_cast<double>(stream.agents);
  const auto fits = [&](double agents) {
    // Fewer agents need the whole stream, to ask enough.
    const double frames =
        agents < asked ? stream.frames : std::max(2.0, trial_ms / bounds.tick_ms());
    return fits_in_time(
        with_agents(stream, std::llround(agents), static_cast<int>(std::min(frames, 1e9))), bounds,
        entrant, between_frames);
  };
  const bool fits_as_asked = failings_in_time(pass, bounds).empty();
  double low = fits_as_asked ? asked : 0;
  const double spare_ns = bounds.tick_ms() * 1e6 - pass.edit_work_ns;
  const double guess = asked * spare_ns / (pass.work_ns - pass.edit_work_ns);
  double high = fits_as_asked ? INFINITY : asked;
  // Until it is hemmed in on both sides, the steps grow.
  double step = noise;
  double agents = std::min({0.9 * guess, high / noise, double{Game::max_agents}});
  while (high > noise * low) {
    agents = rounded_down(std::clamp(agents, 1.0, double{Game::max_agents}));
    if (agents <= low || agents >= high) break;
    const bool fitted = fits(agents);
    (fitted ? low : high) = agents;
    const double middle = std::sqrt(low * high);
    agents = fitted ? std::min(agents * step, middle) : std::max(agents / step, middle);
    step *= step;
  }
  return low > 0 ? std::optional<std::uint64_t>(std::llround(low)) : std::nullopt;
}

std::vector<Remedy> find_remedies(const Advice& advice, std::span<const Entrant> entrants,
                                  const Watch& between_frames) {
  const Bounds& bounds = advice.bounds;
  std::vector<Remedy> remedies;
  // Of those that `suits`, the one with the fewest other changes, and then the least `need`.
  const auto best = [&](auto suits, auto need) -> const Entrant* {
    const Entrant* found = nullptr;
    const auto key = [&](const Candidate& each) {
      return std::pair(wider_limits(each).changes.size(), need(each));
    };
    for (const Entrant& entrant : entrants) {
      const Candidate& each = entrant.candidate;
      if (each.fails(Failing::wrong) || each.fails(Failing::unsolved) ||
          !suits(failings_in_time(each.best.value(), bounds), each.best.value()))
        continue;
      if (found == nullptr || key(each) < key(found->candidate)) found = &entrant;
    }
    return found;
  };
  const auto add = [&](const Entrant& entrant, const char* option, double value) {
    remedies.push_back(wider_limits(entrant.candidate));
    remedies.back().changes.emplace_back(option, value);
  };
  const auto work = [](const Candidate& each) { return each.best.value().work_ns; };
  const auto is_slow = [](const auto& failings, const Pass&) { return !failings.empty(); };

  const auto is_quick = [](const auto& failings, const Pass&) { return failings.empty(); };
  // Such a one breaks some other limit, or it would fit.
  const auto first_change = [](const Candidate& each) {
    return wider_limits(each).changes.at(0).second;
  };
  const Entrant* in_time = nullptr;
  for (const Failing limit : {Failing::memory, Failing::loading, Failing::path_cost}) {
    const Entrant* entrant = best(is_quick, [&](const Candidate& each) {
      return each.failings.front() == limit ? first_change(each) : INFINITY;
    });
    if (entrant == nullptr || entrant->candidate.failings.front() != limit) continue;
    remedies.push_back(wider_limits(entrant->candidate));
    in_time = entrant;
  }
  // More time is no remedy for a search that breaks the same limits as one that has enough.
  const auto is_of_use = [&](const Entrant* entrant) {
    return entrant != nullptr &&
           (in_time == nullptr || wider_limits(entrant->candidate).changes.empty());
  };
  if (const Entrant* entrant =
          best(is_slow, [&](const Candidate& each) { return least_budget(each, bounds); });
      is_of_use(entrant)) {
    if (const auto ms = budget_that_fits(advice, *entrant, between_frames))
      add(*entrant, "frame_ms", *ms);
  }
  const auto stays_in_frame = [](const auto& failings, const Pass& pass) {
    return !failings.empty() && pass.frames_over_budget == 0;
  };
  const Entrant* crowded = best(stays_in_frame, work);
  if (crowded == nullptr) crowded = best(is_slow, work);
  if (is_of_use(crowded)) {
    if (const auto agents = most_agents(advice, *crowded, between_frames))
      add(*crowded, "agents", static_cast<double>(*agents));
  }
  const auto is_only_late = [](const auto& failings, const Pass& pass) {
    return failings == std::vector{Failing::wait} && !pass.left_waiting;
  };
  const auto wait = [](const Candidate& each) {
    return static_cast<double>(each.best.value().wait_p99_ns);
  };
  if (const Entrant* entrant = best(is_only_late, wait); is_of_use(entrant))
    add(*entrant, "wait_ms", rounded_up(noise * wait(entrant->candidate) / 1e6));
  return remedies;
}

}  // namespace navbench::detail::advice
