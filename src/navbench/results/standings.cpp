#include "navbench/results/standings.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "navbench/results/json_writer.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {

std::string family_of(const Run& run) {
  if (!run.family.empty()) return run.family;
  constexpr std::string_view not_words = "0123456789_-. ";
  const std::string stem = run.map.substr(0, run.map.find('.'));
  const auto first = stem.find_first_not_of(not_words);
  if (first == std::string::npos) return "maps";
  return stem.substr(first, stem.find_first_of(not_words, first) - first);
}

std::optional<double> Standings::Mean::value() const {
  return count > 0 ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
}

std::optional<double> Standings::Mean::geometric() const {
  return count > 0 ? std::optional(std::exp(*value())) : std::nullopt;
}

void Standings::add_run(Entry& entry, const Run& run, const Summary& summary,
                        std::span<const Run> beside) {
  Standing& total = entry.standing;
  total.algo = run.algo;
  total.is_optimal &= run.guarantee == Guarantee::optimal;
  ++total.maps;
  total.queries += summary.queries;
  total.found += solved(summary);
  total.wrong += summary.wrong;
  total.expanded = total.expanded && summary.expanded
                       ? std::optional(*total.expanded + *summary.expanded)
                       : std::nullopt;
  total.time_ns += summary.time_ns;
  total.setup_ns += run.build_ns + run.prepare_ns;
  total.bytes = std::max(total.bytes, total_bytes(run));
  if (summary.length_ratio) entry.length_ratio.add(*summary.length_ratio);
  const Run* twin = run.twin.empty() ? nullptr : find_run(beside, run.twin, run);
  if (const auto ratio = twin ? speed_up(run, *twin) : std::nullopt; ratio > 0.0) {
    entry.log_speed_up.add(std::log(*ratio));
    total.twin = run.twin;
    total.twin_differs |= !run.twin_caveat.empty();
  }
}

void Standings::add(std::span<const Run> runs, const std::string& family) {
  const Rules& rules = runs.front().rules;
  const auto [place, is_new] = places_.try_emplace({family, rules_to_json(rules)}, tallies_.size());
  if (is_new) tallies_.push_back({{family, rules}});
  Tally& tally = tallies_[place->second];
  const std::size_t map = tally.family.maps++;

  std::vector<Summary> summaries;
  std::size_t most_found = 0;
  for (const Run& run : runs) {
    const Summary& summary = summaries.emplace_back(summarize(run));
    if (summary.wrong == 0) most_found = std::max(most_found, summary.found);
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    auto entry = std::ranges::find(tally.entries, runs[i].algo,
                                   [](const Entry& known) { return known.standing.algo; });
    if (entry == tally.entries.end()) entry = tally.entries.emplace(entry);
    const auto time_ns = static_cast<double>(std::max<std::int64_t>(summaries[i].time_ns, 1));
    if (!entry->log_times.emplace(map, std::log(time_ns)).second) continue;
    entry->left_unsolved |= summaries[i].found < most_found;
    add_run(*entry, runs[i], summaries[i], runs);
  }
}

std::optional<double> Standings::time_over(const Entry& entry, const Entry& other) {
  Mean log_ratio;
  for (const auto& [map, log_time] : entry.log_times) {
    const auto theirs = other.log_times.find(map);
    if (theirs != other.log_times.end()) log_ratio.add(log_time - theirs->second);
  }
  return log_ratio.geometric();
}

Family Standings::ranked(const Tally& tally) {
  Family family = tally.family;
  const Entry* winner = nullptr;
  for (const Entry& entry : tally.entries) {
    Standing& standing = family.standings.emplace_back(entry.standing);
    standing.length_ratio = entry.length_ratio.value();
    standing.speed_up = entry.log_speed_up.geometric();
    // Being wrong, giving up and sitting out are all quick.
    standing.unranked = standing.wrong > 0            ? "gave wrong answers"
                        : entry.left_unsolved         ? "found fewer paths than others"
                        : standing.maps < family.maps ? "did not run beside the others on every map"
                                                      : "";
    if (standing.unranked.empty() && (!winner || time_over(entry, *winner) < 1.0)) winner = &entry;
  }
  for (std::size_t i = 0; winner && i < tally.entries.size(); ++i) {
    family.standings[i].relative_time = time_over(tally.entries[i], *winner);
  }
  std::ranges::sort(family.standings, {}, [](const Standing& standing) {
    return std::tuple(!standing.unranked.empty(), standing.relative_time.value_or(HUGE_VAL),
                      std::string_view(standing.algo));
  });
  return family;
}

std::vector<Family> Standings::families() const {
  std::vector<Family> families;
  families.reserve(tallies_.size());
  for (const Tally& tally : tallies_) families.push_back(ranked(tally));
  return families;
}

}  // namespace navbench::detail
