#include "navbench/advise/examiner.hpp"

#include <algorithm>

namespace navbench::detail::advice {
namespace {

/// A task's path is smoothed, while its cost is that of the search. This gives it its own.
void price_afresh(const Problem& problem, Query query, Result& result) {
  if (result.status != Status::found) return;
  const PathCheck check = problem.map->validator().check(
      problem.rules, result.snapped.value_or(query), result.path, /*is_over_mesh=*/false);
  result.cost = check.cost;
  result.through_obstacle = check.exposure > 0;
}

}  // namespace

Examiner::Examiner(const Stream& stream, const Registry& registry) : stream_(stream) {
  for (const char* name : {"astar", "polyanya"}) {
    if (Choice choice = registry.choose(name); !oracle_ && !choice.refusal(stream.problem)) {
      oracle_claims_ = choice.claims_on(stream.problem);
      oracle_ = std::move(choice);
    }
  }
  const std::size_t sample =
      std::min<std::size_t>(100, 2 * stream.problem.map->usual_query_count());
  sample_step_ =
      std::max<std::size_t>(1, std::min(stream.trips.size(), stream.requests.size()) / sample);
}

Examiner::Version& Examiner::version_of(const World& world) {
  constexpr std::size_t max_versions = 512;
  if (const auto known = versions_.find(world.version()); known != versions_.end())
    return known->second;
  if (versions_.size() == max_versions) {
    versions_.erase(std::prev(versions_.end()));
    oracle_version_ = nullptr;
  }
  Problem problem = stream_.problem;
  if (!stream_.edits.empty()) problem.map = world;
  return versions_.emplace(world.version(), Version{problem, {problem, {}, Lengths::octile}})
      .first->second;
}

Examiner::Answer* Examiner::best_answer(Version& version, std::uint32_t trip) {
  if (!oracle_ || trip % sample_step_ != 0) return nullptr;
  const auto [place, is_new] = version.best.try_emplace(trip);
  Answer& best = place->second;
  if (is_new) {
    // Prepared afresh for each version, it owes nothing to any update.
    if (std::exchange(oracle_version_, &version) != &version)
      oracle_engine_.emplace(version.problem, *oracle_, Workshop());
    best.record.query = stream_.trips[trip];
    best.record.result = oracle_engine_.value().search(best.record.query, {});
    best.inspection = inspect(version.problem, best.record.query, best.record.result);
    Result smoothed = best.record.result;
    oracle_engine_.value().smooth(smoothed);
    price_afresh(version.problem, best.record.query, smoothed);
    best.final_cost = smoothed.cost.value_or(0);
  }
  return best.inspection.fault.empty() ? &best : nullptr;
}

void Examiner::check(const Choice& choice, std::uint32_t trip, const TaskResult& answer,
                     Tally& tally) {
  if (!tally.seen.emplace(trip, answer.world.version()).second) return;
  Version& version = version_of(answer.world);
  const auto& [map, rules] = version.problem;
  Claims claims = choice.claims_on(stream_.problem);
  Answer given;
  QueryRecord& record = given.record;
  record.query = stream_.trips[trip];
  record.result = answer.result;
  if (rules.smoothing != Smoothing::none) {
    price_afresh(version.problem, record.query, record.result);
    claims = {
        .guarantee = Guarantee::valid_only, .complete = claims.complete, .metric = claims.metric};
  }
  given.inspection =
      inspect(version.problem, record.query, record.result, leeway_of(choice, rules));

  std::vector<Entry> entries{{&choice.typed, &claims, &given.inspection, &record}};
  Answer* best = best_answer(version, trip);
  if (best != nullptr)
    entries.push_back({&oracle_.value().typed, &oracle_claims_, &best->inspection, &best->record});
  const std::string fault = version.judge.fault_of(entries.front(), entries);
  ++tally.checked;
  if (!fault.empty() && tally.wrong++ == 0) tally.first_fault = fault;

  const Result& result = record.result;
  if (result.status == Status::limit && !result.partial) ++tally.unsolved;
  if (result.status == Status::no_path && !claims.complete) {
    if (!version.reaches) version.reaches = map->validator().reachability(rules);
    if (version.reaches(result.snapped.value_or(record.query))) ++tally.unsolved;
  }
  if (best != nullptr && best->final_cost > 0 && given.inspection.cost) {
    tally.ratio_sum += *given.inspection.cost / best->final_cost;
    ++tally.compared;
  }
}

}  // namespace navbench::detail::advice
