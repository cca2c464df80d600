#include "navbench/sim/outcome.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"

namespace navbench::detail::sim {
namespace {

using Row = GameRuns::Row;
using Rows = std::vector<const Row*>;

/// The times are of one pass, so those that are closer than this often change places.
constexpr double level = 1.2;

template <class Test>
Rows those(const Rows& rows, Test test) {
  Rows kept;
  std::ranges::copy_if(rows, std::back_inserter(kept), [&](auto* row) { return test(row->run); });
  return kept;
}

template <class Measure>
const Row& least(const Rows& rows, Measure measure) {
  return *std::ranges::min(rows, {}, [&](const Row* row) { return measure(row->run); });
}

std::string named(const Rows& rows) {
  constexpr std::size_t most_named = 3;
  Lines names;
  for (const Row* row : rows) {
    if (names.size() < (rows.size() > most_named ? most_named - 1 : most_named))
      names.push_back(row->name);
  }
  if (names.size() < rows.size()) names.push_back(grouped(rows.size() - names.size()) + " others");
  return listed(names);
}

double mean_ns(const PlayFigures& run) { return run.tick_ns("mean"); }
double wait_s(const PlayFigures& run) { return run["wait_s.p99"]; }
double collisions(const PlayFigures& run) {
  return run["wall_collisions"] + run["agent_collisions"];
}

double failed_share(const PlayFigures& run) {
  return run["failed_requests"] / run["path_requests"];
}

/// A search that gives up saves time. Runs ask different things, so a few more failures are chance.
Rows without_failing(const Rows& sound, Lines& lines) {
  const double most = failed_share(least(sound, failed_share).run) + 0.1;
  const Rows failing = those(sound, [&](const auto& run) { return failed_share(run) > most; });
  if (!failing.empty()) {
    lines.push_back(fmt::format(
        "{} gave no path for many more requests than the others, and so cannot be ranked.",
        named(failing)));
  }
  return those(sound, [&](const auto& run) { return failed_share(run) <= most; });
}

void add_failures(const Row& row, Lines& lines) {
  if (failed_share(row.run) <= 0.1) return;
  lines.push_back(fmt::format("{} gave no path for {} of {}.", row.name,
                              grouped(std::llround(row.run["failed_requests"])),
                              counted(row.run["path_requests"], "request")));
}

std::string waiting(const PlayFigures& run) {
  if (run["wait_s.worst"] == 0) return "no request had to wait for a later tick";
  if (wait_s(run) == 0) return "99% of the requests did not have to wait for a later tick";
  return fmt::format("99% of the requests waited {} or less", duration(1e9 * wait_s(run)));
}

std::string overruns(const PlayFigures& run) {
  const double over = run["ticks_over_budget"];
  return fmt::format("{} of {} went over the budget of {} ms",
                     over == 0 ? "none" : grouped(std::llround(over)),
                     counted(run["ticks"], "tick"), run.budget_ms.value_or(0));
}

Lines of_one(const Row& row) {
  const PlayFigures& run = row.run;
  if (run["path_requests"] == 0) return {"No agent asked for a path."};
  Lines lines{fmt::format("{} spent {} a tick on paths, and {} at worst; {}.", row.name,
                          duration(mean_ns(run)), duration(run.tick_ns("worst")), waiting(run))};
  if (run.budget_ms) lines.push_back(fmt::format("In this run {}.", overruns(run)));
  add_failures(row, lines);
  return lines;
}

void add_fastest(const Rows& sound, Lines& lines) {
  const Row& best = least(sound, mean_ns);
  const Rows near = those(sound, [&](const auto& run) {
    return &run != &best.run && mean_ns(run) <= level * mean_ns(best.run);
  });
  lines.push_back(fmt::format(
      "{} spent the least time on paths, {} a tick{}.", best.name, duration(mean_ns(best.run)),
      near.empty() ? "" : fmt::format(", but {} came too close to tell apart", named(near))));
  const Row& promptest =
      least(sound, [](const auto& run) { return std::pair(wait_s(run), mean_ns(run)); });
  lines.push_back(fmt::format("With {}, {}.", near.empty() ? "it" : best.name, waiting(best.run)));
  if (wait_s(promptest.run) < wait_s(best.run))
    lines.push_back(fmt::format("With {}, {}.", promptest.name, waiting(promptest.run)));
  add_failures(best, lines);
}

void add_overruns(const Rows& timed, Lines& lines) {
  const auto over = [](const PlayFigures& run) { return run["ticks_over_budget"]; };
  const Rows late = those(timed, [&](const auto& run) { return over(run) > 0; });
  if (late.empty()) {
    lines.emplace_back("No tick went over its time budget.");
    return;
  }
  const Row& worst = least(late, [&](const auto& run) { return -over(run); });
  const Rows kept = those(timed, [&](const auto& run) { return over(run) == 0; });
  lines.push_back(fmt::format("{} always kept to the time budget. With {}, {}.",
                              kept.empty() ? "No run" : named(kept), worst.name,
                              overruns(worst.run)));
}

/// Between algorithms, collisions differ by chance. A setting may be there to prevent them.
void add_collisions(const Rows& sound, Lines& lines) {
  constexpr double clear_margin = 10;
  const Row& fewest = least(sound, collisions);
  const Row& most = least(sound, [](const auto& run) { return -collisions(run); });
  if (fewest.variant == most.variant || fewest.run["ticks"] != most.run["ticks"] ||
      collisions(most.run) < 2 * collisions(fewest.run) + clear_margin) {
    return;
  }
  lines.push_back(fmt::format("{} had {}, against {} with {}.", fewest.name,
                              counted(collisions(fewest.run), "collision"),
                              grouped(std::llround(collisions(most.run))), most.name));
}

}  // namespace

Lines describe_outcome(const GameRuns& game) {
  Rows all(game.rows.size());
  std::ranges::transform(game.rows, all.begin(), [](const Row& row) { return &row; });
  const Rows wrong = those(all, [](const auto& run) { return run["wrong"] > 0; });
  const Rows sound =
      those(all, [](const auto& run) { return run["wrong"] == 0 && run["path_requests"] > 0; });
  Lines lines;
  if (all.size() == 1) {
    lines = of_one(*all.front());
  } else if (!sound.empty()) {
    add_fastest(without_failing(sound, lines), lines);
    const Rows timed = those(all, [](const auto& run) { return run.budget_ms.has_value(); });
    if (!timed.empty()) add_overruns(timed, lines);
    add_collisions(sound, lines);
  } else if (wrong.empty()) {
    lines = {"No agent asked for a path."};
  }
  if (const Rows stuck = those(all, [](auto& run) { return run["stuck"] > 0; }); !stuck.empty())
    lines.push_back(fmt::format("Agents were stuck at the end with {}.", named(stuck)));
  if (wrong.empty()) {
    lines.emplace_back("No answer was wrong.");
  } else {
    lines.insert(lines.begin(), fmt::format("{} gave wrong answers{}.", named(wrong),
                                            all.size() > 1 ? ", and so cannot be ranked" : ""));
  }
  return lines;
}

Lines describe_caveats(const GameRuns& game) {
  Lines lines;
  Rows uncounted;
  for (const Row& row : game.rows) {
    const PlayFigures& run = row.run;
    if (!run.fallback.empty())
      lines.push_back(fmt::format("{} fell back: {}.", row.name, run.fallback));
    if (!run.find("expanded") && run.budget) uncounted.push_back(&row);
  }
  if (!uncounted.empty()) {
    lines.push_back(fmt::format("The budget in expansions did not limit {}, which counted none.",
                                named(uncounted)));
  }
  if (game.any([](const auto& run) { return !run.has_times_apart(); })) {
    lines.emplace_back(
        "Runs that an earlier release saved do not list their rules. Their search includes "
        "smoothing and reserving, and their p99 and worst leave out index updates.");
  }
  if (game.any([&](const auto& run) { return run.cpu != game.rows.front().run.cpu; }))
    lines.emplace_back(
        "These runs were played on different processors, so their times do not compare.");
  if (game.any([](const auto& run) { return !run.repeats; }))
    lines.push_back(fmt::format("{}.", does_not_repeat));
  return lines;
}

}  // namespace navbench::detail::sim
