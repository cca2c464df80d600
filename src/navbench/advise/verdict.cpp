#include "navbench/advise/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "navbench/advise/ranking.hpp"
#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"

namespace navbench::detail::advice {
namespace {

std::string limit_of(double ms) {
  return ms >= 1000 ? fmt::format("{:.4g} s", ms / 1000) : fmt::format("{:.4g} ms", ms);
}
double work_of(const Candidate& candidate) { return candidate.best.value().work_ns; }

std::string describe_paths(const Candidate& candidate) {
  const double excess = candidate.tally.excess_percent();
  if (!candidate.tally.cost_ratio()) return "";
  if (std::abs(excess) < 0.05) {
    return candidate.claims.guarantee == Guarantee::optimal
               ? " Its paths are optimal."
               : " Its paths here cost the least possible.";
  }
  return excess > 0 ? fmt::format(" Its paths cost {:.1f}% more than the best.", excess)
                    : fmt::format(" Its paths cost {:.1f}% less than the best from cell to cell.",
                                  -excess);
}

std::string describe_choice(const Advice& advice, const Candidate& choice) {
  const Pass& pass = choice.best.value();
  return fmt::format(
      "Ship {}. It needs {} of the {} in a mean frame and {} in the worst, and 99% of paths come "
      "within {}. It holds {} and takes {} to set up{}.{}",
      choice.name, duration(pass.work_ns), limit_of(advice.bounds.frame_ms),
      duration(pass.frame_worst_ns), duration(pass.wait_p99_ns), memory(choice.memory_bytes()),
      duration(choice.setup_ns),
      pass.edit_ns ? ", and an edit costs it " + duration(*pass.edit_ns) : "",
      describe_paths(choice));
}

std::string describe_capacity(const Advice& advice, const Candidate& choice) {
  const std::uint64_t agents = advice.capacity.value_or(advice.stream.agents);
  const TaskOptions& tasks = choice.tasks;
  return fmt::format(
      "{}. The search ran as path tasks with max_open={}, slice={} and frame_ms={:.4g}.",
      agents >= Game::max_agents ? "The budget has room for a million agents, or more"
      : agents > advice.stream.agents
          ? fmt::format("The budget has room for about {} agents", grouped(agents))
          : fmt::format("The budget has room for hardly more than your {}",
                        number_of(agents, "agent")),
      tasks.max_open, tasks.slice, tasks.frame_ms.value_or(0));
}

std::vector<std::string> names_of_tied(const Advice& advice) {
  std::vector<std::string> names(advice.tied.size());
  std::ranges::transform(advice.tied, names.begin(),
                         [&](std::size_t i) { return advice.candidates[i].name; });
  return names;
}

std::string describe_rivals(const Advice& advice, const Candidate& choice) {
  Lines said;
  if (choice.is_marginal)
    said.emplace_back("It fits only narrowly: on a slightly slower machine it may not.");
  if (!advice.tied.empty()) {
    const bool weighs_paths = std::ranges::any_of(advice.tied, [&](std::size_t i) {
      const Candidate& other = advice.candidates[i];
      return score_of(other) > noise * work_of(other) || score_of(choice) > noise * work_of(choice);
    });
    said.push_back(fmt::format("It is a tie with {}: {}, and another run may choose otherwise.",
                               listed(names_of_tied(advice)),
                               weighs_paths
                                   ? "the time saved and the cost of the paths about even out"
                                   : "the difference is within noise"));
  }
  const auto describe = [&](const Candidate& other) {
    return fmt::format("{}, which needs {}× the time and holds {}", other.name,
                       rounded(work_of(other) / work_of(choice)), memory(other.memory_bytes()));
  };
  const Candidate* second = advice.ranked(1);
  said.push_back(second != nullptr ? fmt::format("The runner-up is {}.", describe(*second))
                 : advice.candidates.size() > 1 ? "No other search fits."
                                                : "No other search was tried.");
  Lines quicker;
  for (const Candidate& other : advice.candidates) {
    if (other.fits() && work_of(other) < work_of(choice))
      quicker.push_back(fmt::format("{} (+{:.1f}%)", other.name, other.tally.excess_percent()));
  }
  if (!quicker.empty())
    said.push_back(fmt::format("Quicker, but with more expensive paths: {}.", listed(quicker)));
  const auto plain = std::ranges::find_if(advice.candidates, [](const Candidate& each) {
    // A mesh of polygons is an index too.
    return each.fits() && each.index_bytes == 0 && each.claims.metric != Metric::euclidean &&
           !each.algo.starts_with("navmesh");
  });
  if (plain != advice.candidates.end() && &*plain != &choice) {
    said.push_back(&*plain == second
                       ? second->name + " needs no index."
                       : fmt::format("The best with no index is {}.", describe(*plain)));
  }
  return fmt::format("{}", fmt::join(said, " "));
}

std::string describe_change(const Stream& stream, const std::string& option, double value) {
  if (option == "agents" && stream.is_simulated())
    return number_of(std::llround(value), "agent") + " (lower the simulation's counts)";
  const std::string flag =
      fmt::format("({} {:.10g})", find_option(game_option_table(), option)->flag(), value);
  if (option == "agents")
    return fmt::format("{} {}", number_of(std::llround(value), "agent"), flag);
  if (option == "frame_ms") return fmt::format("{} a frame {}", limit_of(value), flag);
  if (option == "wait_ms") return fmt::format("waits of {} {}", limit_of(value), flag);
  if (option == "load_ms") return fmt::format("{} to set up {}", limit_of(value), flag);
  if (option == "memory_mb") return fmt::format("{:.10g} MB of memory {}", value, flag);
  return fmt::format("paths that cost {:.10g}% more {}", value, flag);
}

Lines describe_remedies(const Advice& advice) {
  Lines said{"Nothing fits."};
  if (!advice.tied.empty()) {
    said.back() += fmt::format(" It is a near thing for {}, which may fit in another run.",
                               listed(names_of_tied(advice)));
  }
  for (const Remedy& remedy : advice.remedies) {
    Lines changes;
    for (const auto& [option, value] : remedy.changes)
      changes.push_back(describe_change(advice.stream, option, value));
    const Candidate& candidate =
        *std::ranges::find(advice.candidates, remedy.algo, &Candidate::algo);
    said.push_back(fmt::format("{} would fit with {}.", candidate.name, listed(changes)));
  }
  if (!advice.remedies.empty()) return said;
  const auto is_any = [&](Failing failing) {
    return std::ranges::any_of(advice.candidates,
                               [=](const Candidate& each) { return each.fails(failing); });
  };
  if (is_any(Failing::behind) || is_any(Failing::frames) || is_any(Failing::wait)) {
    said.emplace_back(
        "No budget within a frame is enough, and nor are fewer agents. Search on a "
        "worker thread, or ask for shorter paths on a smaller map.");
  }
  if (is_any(Failing::not_ready))
    said.emplace_back("A larger --load-ms would give those that were not ready more time.");
  if (is_any(Failing::unsolved) && advice.stream.problem.rules.budget.max_expanded)
    said.push_back(fmt::format("A larger {}, would let those that give up answer.",
                               advice.stream.is_simulated()
                                   ? "search.max_expanded, or search.partial"
                                   : "--max-expanded, or --partial"));
  return said;
}

/// The cause, and the figure that shows it.
std::pair<std::string, std::string> cause_of(const Candidate& each, const Bounds& bounds) {
  switch (each.failings.front()) {
    case Failing::wrong:
      return {"Wrong answers", each.tally.first_fault};
    case Failing::not_ready:
      if (!each.failure.empty()) return {"Could not be set up", each.failure};
      return {"Not ready in time, and so not played (--load-ms allows more)", ""};
    case Failing::unsolved:
      return {"No path for over 1% of requests",
              fmt::format("{} of {}", grouped(each.tally.unsolved), grouped(each.tally.checked))};
    case Failing::behind:
      return {fmt::format("Too slow to keep up (searches begin only in the first {} of a frame)",
                          limit_of(bounds.tick_ms())),
              ""};
    case Failing::frames:
      return {fmt::format("Frames over {}", limit_of(bounds.frame_ms)),
              "up to " + duration(each.best.value().frame_worst_ns)};
    case Failing::wait:
      return {fmt::format("Waits over {}", limit_of(bounds.wait_ms)), ""};
    case Failing::memory:
      return {fmt::format("Memory over {:.10g} MB", bounds.memory_mb.value_or(0)), ""};
    case Failing::loading:
      return {fmt::format("Set-up over {}", limit_of(bounds.load_ms)), ""};
    default:
      return {fmt::format("Paths that cost over {:.10g}% more than the best", bounds.max_excess),
              ""};
  }
}

/// Why the stream may not be like the user's game.
void add_doubts(Lines& lines, const Stream& stream) {
  if (stream.island_share && *stream.island_share < 0.5) {
    lines.push_back(fmt::format(
        "Take care: the trips keep to one island, which has only about {:.2g}% of the "
        "places where an agent fits.{}",
        100 * *stream.island_share,
        stream.problem.rules.has_body() ? " The agents may be too large for the doors." : ""));
  }
  if (stream.requests.size() < 100) {
    lines.push_back(
        fmt::format("Take care: these figures rest on only {}. Play {}.",
                    number_of(stream.requests.size(), "request"),
                    stream.is_simulated() ? "more ticks" : "more --seconds, or more agents"));
  }
}

void add_ruled_out(Lines& lines, const Advice& advice) {
  std::map<std::pair<Failing, std::string>, Lines> groups;
  for (const Candidate& each : advice.candidates) {
    if (each.fits()) continue;
    Failing failing = each.failings.front();
    auto [cause, detail] = cause_of(each, advice.bounds);
    // Where one edit takes longer than the budget, nothing else matters.
    if (failing >= Failing::behind && each.best.value().edit_ns > advice.bounds.frame_ms * 1e6) {
      failing = Failing::unsolved;
      cause = "One edit takes longer than the budget";
      detail = "";
    }
    groups[{failing, cause}].push_back(detail.empty() ? each.name
                                                      : fmt::format("{} ({})", each.name, detail));
  }
  for (const auto& [key, names] : groups)
    lines.push_back(fmt::format("{}: {}.", key.second, listed(names)));
  Lines unsupported;
  for (const auto& [algo, reason] : advice.left_out) unsupported.push_back(algo);
  if (!unsupported.empty())
    lines.push_back(
        fmt::format("Cannot run on this map with these rules: {}.", listed(unsupported)));
}

}  // namespace

Lines describe_game(const Advice& advice) {
  const auto& [stream, bounds] = std::tie(advice.stream, advice.bounds);
  const auto& [map, rules] = stream.problem;
  const bool has_moves = map->has_cells() || map->floors() != nullptr;
  const std::string ruled = describe_rules(has_moves ? rules : Rules{.budget = rules.budget}, "");
  return {
      fmt::format("{} ({}{}{}): {}, with {} a frame at {:.4g} frames a second.", stream.map_name,
                  map->size(), ruled.empty() ? "" : "; ", ruled, number_of(stream.agents, "agent"),
                  limit_of(bounds.frame_ms), stream.fps),
      fmt::format("{} Played: {}, {} and {}.", stream.source, number_of(stream.frames, "frame"),
                  number_of(stream.requests.size(), "request"),
                  number_of(stream.edits.size(), "edit")),
      fmt::format("To fit: no frame over budget, 99% of paths within {}, set-up within {}, {}paths "
                  "within {:.10g}% of the best.",
                  limit_of(bounds.wait_ms), limit_of(bounds.load_ms),
                  bounds.memory_mb ? fmt::format("at most {:.10g} MB, ", *bounds.memory_mb) : "",
                  bounds.max_excess)};
}

Lines verdict(const Advice& advice) {
  const Candidate* choice = advice.ranked(0);
  Lines lines = choice == nullptr
                    ? describe_remedies(advice)
                    : Lines{describe_choice(advice, *choice), describe_capacity(advice, *choice),
                            describe_rivals(advice, *choice)};
  add_ruled_out(lines, advice);
  add_doubts(lines, advice.stream);
  return lines;
}

Lines footnotes(const Advice& advice) {
  Lines lines;
  std::uint64_t checked = 0;
  std::map<std::string, Lines> caveats;
  bool is_any_cut = false;
  for (const Candidate& each : advice.candidates) {
    checked += each.tally.checked;
    is_any_cut |= each.best && each.best->frames < advice.stream.frames;
    if (!each.claims.caveat.empty()) caveats[each.claims.caveat].push_back(each.name);
    if (each.fits() && each.tally.unsolved > 0) {
      lines.push_back(fmt::format("{} gave no path for {} of {}.", each.name,
                                  grouped(each.tally.unsolved),
                                  number_of(each.tally.checked, "request")));
    }
  }
  for (const auto& [caveat, names] : caveats)
    lines.push_back(fmt::format("{}: {}.", listed(names), caveat));
  if (is_any_cut) {
    lines.emplace_back(
        "A row with * played only the first frames, as it was slow or far behind. "
        "A wait with > was still growing.");
  }
  lines.push_back(
      fmt::format("{} of {} checked. The times are this machine's, with warm caches.",
                  advice.has_wrong() ? "There are wrong answers, out" : "No wrong answers, out",
                  grouped(checked)));
  return lines;
}

std::string describe_fit(const Candidate& candidate) {
  constexpr std::array words{"wrong", "not ready", "gives up", "too slow", "frames",
                             "waits", "memory",    "set-up",   "path cost"};
  static_assert(words.size() == failing_names.size());
  if (candidate.fits()) return candidate.is_marginal ? "narrowly" : "yes";
  const Failing first = candidate.failings.front();
  return fmt::format("{}{}", first > Failing::behind ? "no: " : "",
                     words.at(static_cast<std::size_t>(first)));
}

}  // namespace navbench::detail::advice
