#include "navbench/report/leaderboard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/mean.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

/// An interval does not cover another run of the program, which can differ by this much.
constexpr double least_lead = 1.05;
/// A smaller share shows as 0.0%.
constexpr double negligible = 5e-4;

bool has_path(const QueryRecord& record) {
  return record.result.status == Status::found && record.stale == Stale::no &&
         (record.quality || (record.result.cost && record.fault.empty()));
}

std::size_t count_paths(const Run& run) { return std::ranges::count_if(run.queries, has_path); }

std::string obstacle_of(const Run& run, const Summary& summary, std::size_t most_solved) {
  const auto gave_up = std::ranges::count_if(run.queries, [](const QueryRecord& record) {
    const Status status = record.result.status;
    return status == Status::limit || status == Status::timeout || status == Status::cancelled ||
           status == Status::error;
  });
  if (summary.wrong > 0) return "wrong answers";
  if (run.fell_back) return "fell back to another search";
  if (summary.hit + summary.missed > 0) return "out-of-date answers";
  if (gave_up > 0) return "gave up on queries";
  return solved(summary) < most_solved ? "solved fewer queries" : "";
}

bool is_exact(const Run& run) {
  return run.guarantee == Guarantee::optimal && run.rules.update == UpdateMode::dynamic;
}

/// Less the turning of a level into cells, which is a part of loading it.
double own_set_up_ns(const Placing& placing) {
  const auto& level = placing.run->level;
  return std::max(placing.set_up_ns() - static_cast<double>(level ? level->cells_ns : 0), 0.0);
}

std::optional<Ratio> lead_of(const Placing& first, const Placing& other) {
  RatioMean ratio;
  ratio.add(*other.run, *first.run);
  return ratio.value();
}

std::string time_of(const Placing& placing) {
  return duration(placing.run->updates ? placing.total_ns : placing.mean_ns());
}

std::string with_time(const Placing& placing) {
  return fmt::format("{} ({})", name_with_mode(*placing.run), time_of(placing));
}

/// Those of `placings` that cannot win, with the reasons.
std::string describe_obstacles(std::span<const Placing> placings) {
  std::vector<std::pair<std::string, Lines>> groups;
  for (const Placing& placing : placings) {
    auto group = std::ranges::find(groups, placing.obstacle, [](auto& one) { return one.first; });
    if (group == groups.end()) group = groups.insert(group, {placing.obstacle, {}});
    group->second.push_back(name_with_mode(*placing.run));
  }
  std::string text;
  for (const auto& [obstacle, names] : groups)
    text += fmt::format("{}{} ({})", text.empty() ? "" : "; ", first_few(names, 3), obstacle);
  return text;
}

}  // namespace

double Placing::set_up_ns() const { return static_cast<double>(run->build_ns + run->prepare_ns); }

std::vector<std::size_t> solved_in_common(std::span<const Run> runs) {
  std::size_t most = 0;
  for (const Run& run : runs) most = std::max(most, count_paths(run));
  std::vector<std::size_t> solved(runs.front().queries.size());
  std::iota(solved.begin(), solved.end(), 0);
  for (const Run& run : runs) {
    if (2 * count_paths(run) < most) continue;
    std::erase_if(solved, [&](std::size_t i) { return !has_path(run.queries[i]); });
  }
  return solved;
}

Leaderboard::Leaderboard(std::span<const Run> runs)
    // A cost is in cells, so it means nothing across cell sizes.
    : is_by_cost_(runs.front().metric == Metric::graph_weights ||
                  (runs.front().rules.has_costs() &&
                   cell_size_of(runs.front()) == cell_size_of(runs.back()))) {
  std::size_t most_solved = 0;
  placings_.reserve(runs.size());
  for (const Run& run : runs) {
    const Summary summary = summarize(run);
    placings_.push_back(
        {&run, summary, static_cast<double>(summary.time_ns + summary.update_ns.value_or(0))});
    if (summary.wrong == 0) most_solved = std::max(most_solved, solved(summary));
  }
  for (Placing& placing : placings_)
    placing.obstacle = obstacle_of(*placing.run, placing.summary, most_solved);
  measure_paths(runs);
  std::ranges::sort(placings_, {},
                    [](const Placing& one) { return std::pair(one.total_ns, one.run); });
  if (most_solved > 0) pick_winners();
}

void Leaderboard::measure_paths(std::span<const Run> runs) {
  const auto scale_of = [this](const Run& run) { return is_by_cost_ ? 1 : cell_size_of(run); };
  const auto measure = [&](const Run& run, std::size_t i) -> std::optional<double> {
    const QueryRecord& record = run.queries[i];
    if (!has_path(record)) return std::nullopt;
    const bool by_length = !is_by_cost_ && record.quality;
    return (by_length ? record.quality->length : record.result.cost.value_or(0)) * scale_of(run);
  };
  std::vector<double> best(runs.front().queries.size(), HUGE_VAL);
  for (const Run& run : runs) {
    const bool optimum_applies =
        run.rules.update == UpdateMode::dynamic && (is_by_cost_ || !run.rules.has_costs());
    for (std::size_t i = 0; i < best.size(); ++i) {
      const QueryRecord& record = run.queries[i];
      if (!record.fault.empty() || !has_path(record)) continue;
      best[i] = std::min(best[i], *measure(run, i));
      for (const auto& known : {record.optimum, record.euclidean_optimum}) {
        if (optimum_applies && known > 0.0) best[i] = std::min(best[i], *known * scale_of(run));
      }
    }
  }
  const auto common = solved_in_common(runs);
  in_common_ = common.size();
  for (Placing& placing : placings_) {
    const Run& run = *placing.run;
    Mean over;
    for (std::size_t i = 0; i < best.size(); ++i) {
      const auto own = measure(run, i);
      if (own && best[i] > 0 && best[i] < HUGE_VAL) over.add(std::max(*own / best[i] - 1, 0.0));
    }
    placing.over_best = over.value();
    if (!std::ranges::all_of(common, [&](std::size_t i) { return has_path(run.queries[i]); }))
      continue;
    Mean path;
    for (const std::size_t i : common) path.add(*measure(run, i));
    placing.mean_path = path.value();
  }
}

void Leaderboard::pick_winners() {
  // Every search makes its own copy of the map, which is no preparation. A mesh of polygons is.
  double quickest_ns = HUGE_VAL;
  for (const Placing& placing : placings_)
    quickest_ns = std::min(quickest_ns, own_set_up_ns(placing));
  const auto is_unprepared = [=](const Placing& placing) {
    const Run& run = *placing.run;
    return run.prepare_ns == 0 && run.index_bytes == 0 && !run.load_ns &&
           !is_euclidean_optimal(run) && !run.algo.starts_with("navmesh") &&
           own_set_up_ns(placing) <= std::max(10 * quickest_ns, 1e6);
  };
  bool is_decided = false;
  for (std::size_t place = 0; place < placings_.size(); ++place) {
    const Placing& placing = placings_[place];
    if (!placing.obstacle.empty()) continue;
    if (!exact_ && is_exact(*placing.run)) exact_ = place;
    if (!unprepared_ && is_unprepared(placing)) unprepared_ = place;
    if (!winners_.empty() && !is_decided) {
      const auto lead = lead_of(placings_[winners_.front()], placing);
      is_decided = lead->value >= least_lead && !lead->is_level();
    }
    if (!is_decided) winners_.push_back(place);
  }
}

bool Leaderboard::recommends(const Placing& placing) const {
  const auto place = static_cast<std::size_t>(&placing - placings_.data());
  // The verdict names the first three of a tie.
  const auto named = std::span(winners_).first(std::min<std::size_t>(winners_.size(), 3));
  return std::ranges::count(named, place) > 0 || place == exact_ || place == unprepared_;
}

std::string Leaderboard::describe_paths_of(const Placing& placing) const {
  const Run& run = *placing.run;
  const bool is_over = placing.over_best > negligible;
  const std::string over =
      fmt::format("{:.1f}% {} than the best known", 100 * placing.over_best.value_or(0),
                  is_by_cost_ ? "more expensive" : "longer");
  if (!is_exact(run)) {
    const bool is_bounded =
        run.guarantee == Guarantee::bounded && run.rules.update == UpdateMode::dynamic;
    return fmt::format(
        "{}, {}", is_over ? over : "as good as the best known",
        is_bounded ? fmt::format("and at most {}× the optimum", run.bound) : "with no guarantee");
  }
  const char* among = run.metric == Metric::graph_weights ? ""
                      : run.metric == Metric::euclidean   ? " at any angle"
                                                          : " by grid moves";
  return fmt::format("the {}{}{}", is_by_cost_ ? "cheapest" : "shortest", among,
                     is_over ? ", " + over : "");
}

Lines Leaderboard::verdict() const {
  if (placings_.size() < 2) return {};
  if (winners_.empty()) {
    if (std::ranges::any_of(placings_, [](const Placing& one) { return one.obstacle.empty(); }))
      return {"There is no winner, as no search found a path."};
    return {fmt::format("There is no winner: {}.", describe_obstacles(placings_))};
  }
  const std::size_t place = winners_.front();
  const Placing& winner = placings_[place];
  const Run& run = *winner.run;
  const std::string time = time_of(winner) + (run.updates ? " for all its searches and updates"
                                              : run.queries.size() > 1 ? " a query"
                                                                       : "");
  Lines names(winners_.size());
  std::ranges::transform(winners_, names.begin(),
                         [this](std::size_t at) { return name_with_mode(*placings_[at].run); });
  std::string text =
      names.size() > 1 ? fmt::format("{} tie for fastest, within noise. {} takes {}, and",
                                     first_few(names, 3), names.front(), time)
                       : fmt::format("{} is fastest, at {}{}. It", names.front(), time,
                                     lead_of(winner, winner)->interval ? "" : " (timed only once)");
  const std::uint64_t bytes = total_bytes(run);
  text += fmt::format(" needs {} set-up{}. Its paths are {}.",
                      winner.set_up_ns() > 0 ? duration(winner.set_up_ns()) + " of" : "no",
                      bytes > 0 ? " and " + memory(bytes) : "", describe_paths_of(winner));

  if (2 * solved(winner.summary) < winner.summary.queries) {
    text += fmt::format(" Only {} of the {} queries have a path.", grouped(solved(winner.summary)),
                        grouped(winner.summary.queries));
  }

  const bool has_exact = exact_ && exact_ != place;
  if (has_exact) {
    text += fmt::format(" The fastest exact search is {}{}.", with_time(placings_[*exact_]),
                        exact_ == unprepared_ ? ", which needs no preprocessing" : "");
  }
  if (unprepared_ && unprepared_ != place && unprepared_ != exact_)
    text += fmt::format(" The fastest without preprocessing is {}.",
                        with_time(placings_[*unprepared_]));
  if (place > 0) {
    text += fmt::format(" Faster, but ruled out: {}.",
                        describe_obstacles(std::span(placings_).first(place)));
  }
  return {text};
}

}  // namespace navbench::detail
