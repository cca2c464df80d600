#include "navbench/experiment/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/contender.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/results/context.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {
namespace {

/// `rules`, with a price on each step that is not legal in `*now`.
Rules with_modifiers(Rules rules, const World* now) {
  rules.extra_cost =
      ExtraCost([now, rest = rules.extra_cost, terrain = rules.terrain, cuts = rules.cut_corners,
                 penalty = rules.avoid_cost](Cell from, Cell to) {
        bool is_legal = true;
        for_each_cell(cuts ? Box{to, to} : spanned(from, to),
                      [&](Cell cell) { is_legal &= now->is_free(cell, terrain); });
        return rest(from, to) + (is_legal ? 0 : penalty);
      });
  return rules;
}

/// One update, and the queries that are asked on the version that it makes.
struct Round {
  std::vector<const Change*> changes{};
  std::vector<Box> boxes{};
  /// Places in the list of queries.
  std::size_t begin = 0;
  std::size_t end = 0;

  World applied_to(World world) const {
    for (const Change* change : changes) world = change->applied_to(world);
    return world;
  }
};

class Replayer {
 public:
  Replayer(const Replay& replay, const Rules& rules, std::span<const Player> players,
           const RunOptions& options)
      : replay_(replay),
        start_(replay.scenario.start()),
        rules_(resolved(rules, start_.dimensions())),
        players_(players),
        options_(options),
        passable_now_(start_) {
    plan_rounds();
  }

  Results run() {
    for (const Player& player : players_) {
      report(Progress::Stage::preparing, player.choice.typed);
      const bool needs_paths = options_.keep_paths || player.mode != UpdateMode::dynamic;
      contenders_.emplace_back(
          Problem{start_, rules_for(player.mode)}, player.choice, queries_, 1, needs_paths,
          [&](double share) { report(Progress::Stage::preparing, player.choice.typed, share); });
      contenders_.back().keep_goals_apart();
    }
    const Stopwatch clock;
    for (int pass = 0; pass < options_.repeat; ++pass) {
      for (std::size_t i = 0; i < players_.size(); ++i)
        play(contenders_[i], players_[i].mode, pass);
      if (clock.elapsed_ns() > options_.enough_ns) break;
    }
    judge();
    return collect();
  }

 private:
  void plan_rounds() {
    for (const auto& step : replay_.scenario.steps()) {
      queries_.insert(queries_.end(), step.queries.begin(), step.queries.end());
    }
    queries_ = evenly_spaced(queries_, replay_.sample);
    Round round;
    for (const auto& [changes, queries] : replay_.scenario.steps()) {
      for (const Change& change : changes) {
        round.changes.push_back(&change);
        round.boxes.push_back(change.edit.box);
      }
      while (!queries.empty() && round.end < queries_.size() &&
             queries_[round.end].id <= queries.back().id) {
        ++round.end;
      }
      if (round.end == round.begin) continue;
      rounds_.push_back(round);
      round = {.begin = round.end, .end = round.end};
    }
  }

  Rules rules_for(UpdateMode mode) const {
    return mode == UpdateMode::modifiers ? with_modifiers(rules_, &passable_now_) : rules_;
  }

  bool is_cancelled() {
    stopped_ = stopped_ || (options_.cancelled && options_.cancelled());
    return stopped_;
  }

  void report(Progress::Stage stage, std::string_view algo, double prepared = 0) {
    if (is_cancelled()) throw Cancelled();
    if (!options_.progress) return;
    options_.progress(
        {stage, algo, done_, players_.size() * queries_.size() * options_.repeat, prepared});
  }

  void play(Contender& contender, UpdateMode mode, int pass) {
    const Control control{.budget = rules_.budget, .cancelled = [this] { return is_cancelled(); }};
    World world = start_;
    if (mode == UpdateMode::modifiers) passable_now_ = passable_world(world, rules_);
    if (pass > 0) contender.prepare_again({start_, rules_for(mode)});
    if (options_.warm_up) contender.warm_up(control.cancelled, rounds_.front().end);
    contender.begin_pass();
    std::int64_t time_ns = 0;
    for (const Round& round : rounds_) {
      world = round.applied_to(world);
      if (!round.changes.empty()) contender.add_update(update(contender, mode, world, round));
      for (std::size_t query = round.begin; query < round.end; ++query, ++done_) {
        report(Progress::Stage::searching, contender.algo());
        time_ns += contender.ask(query, 0, control);
      }
    }
    report(Progress::Stage::searching, contender.algo());
    contender.end_pass(time_ns);
  }

  /// Returns the time. Making the new version of the map itself is no part of it.
  std::int64_t update(Contender& contender, UpdateMode mode, const World& next,
                      const Round& round) {
    if (mode == UpdateMode::never) return 0;
    if (mode == UpdateMode::dynamic) return contender.follow(next, round.boxes);
    const Stopwatch clock;
    passable_now_ = passable_world(next, rules_);
    return clock.elapsed_ns();
  }

  std::vector<Entry> entries(UpdateMode mode, std::size_t query) {
    std::vector<Entry> found;
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (players_[i].mode == mode) found.push_back(contenders_[i].entry(query));
    }
    return found;
  }

  void judge() {
    // An algorithm that was not updated is held to its claims in the world that it was shown.
    Judge first_judge({start_, rules_}, {});
    Problem now{start_, rules_};
    for (const Round& round : rounds_) {
      now.world = round.applied_to(now.world);
      Judge judge(now, {});
      for (std::size_t query = round.begin; query < round.end; ++query) {
        judge.judge(entries(UpdateMode::dynamic, query));
        for (const UpdateMode mode : {UpdateMode::never, UpdateMode::modifiers}) {
          judge_stale(entries(mode, query), first_judge, judge);
        }
        for (Contender& contender : contenders_) {
          contender.entry(query).record->version = now.world.version() - start_.version();
        }
      }
    }
  }

  void judge_stale(const std::vector<Entry>& entries, Judge& first_judge, Judge& judge) const {
    for (const Entry& entry : entries) entry.record->reference.reset();
    first_judge.judge(entries);
    for (const Entry& entry : entries) {
      QueryRecord& record = *entry.record;
      record.reference =
          std::ranges::lower_bound(queries_, record.id, {}, &ScenarioQuery::id)->reference;
      judge.judge_stale(record);
      if (record.stale == Stale::hit) record.quality.reset();
      if (!options_.keep_paths) record.result.path = Path();
    }
  }

  /// Covers the first version and the edits, with their places among the queries.
  std::string hash_of_worlds() const {
    Hash hash;
    hash.add(start_.hash());
    for (const Round& round : rounds_) {
      for (const Change* change : round.changes) {
        const auto [low, high] = change->edit.box;
        for (const int number : {low.x, low.y, low.z, high.x, high.y, high.z}) hash.add(number);
        hash.add(change->patch ? World(*change->patch).hash() : change->edit.blocked ? "@" : ".");
      }
      hash.add(static_cast<int>(round.end));
    }
    return hash.hex();
  }

  Results collect() {
    const std::size_t total = replay_.scenario.query_count();
    const std::string source = fmt::format(
        "{}{} {} {}", queries_.size() < total ? fmt::format("{} of the ", queries_.size()) : "",
        total, total == 1 ? "query" : "queries", replay_.origin);
    const std::string map_hash = hash_of_worlds();
    Results results{.context = current_context(1)};
    for (std::size_t i = 0; i < players_.size(); ++i) {
      const auto& [choice, mode] = players_[i];
      std::vector<Choice> alike;
      for (const Player& other : players_) {
        if (other.mode == mode) alike.push_back(other.choice);
      }
      const Pairing pairing = pair_with_twin(choice, alike, rules_);
      Updates updates = contenders_[i].updates();
      for (const Round& round : rounds_) updates.edits += round.changes.size();
      Run& run = results.runs.emplace_back(std::move(contenders_[i]).finish());
      run.map = replay_.name;
      run.map_hash = map_hash;
      run.queries_source = source;
      run.queries_hash = hash_queries(queries_);
      run.rules = rules_;
      run.rules.update = mode;
      run.twin = pairing.twin;
      run.twin_caveat = pairing.caveat;
      run.has_paths = options_.keep_paths;
      run.updates = updates;
    }
    return results;
  }

  const Replay& replay_;
  World start_;
  Rules rules_;
  std::span<const Player> players_;
  const RunOptions& options_;
  /// What the modifiers read.
  World passable_now_;
  std::vector<ScenarioQuery> queries_;
  std::vector<Round> rounds_;
  std::vector<Contender> contenders_;
  std::size_t done_ = 0;
  bool stopped_ = false;
};

}  // namespace

Replay load_replay(const std::filesystem::path& file, const LoadOptions& options) {
  return {file.filename().string(), load_dynamic_scenario(file, options), "in the file"};
}

std::vector<UpdateMode> parse_update_modes(std::string_view list) {
  if (trimmed(list) == "all")
    return {UpdateMode::never, UpdateMode::dynamic, UpdateMode::modifiers};
  std::vector<UpdateMode> modes;
  for (const std::string_view name : split(list, ',')) {
    const UpdateMode mode = parse_update_mode(trimmed(name));
    if (std::ranges::count(modes, mode) == 0) modes.push_back(mode);
  }
  return modes;
}

std::vector<Player> choose_players(const Registry& registry, std::span<const std::string> names,
                                   std::span<const UpdateMode> modes, const Problem& problem,
                                   const Notify& notify) {
  const Problem priced{problem.world, with_modifiers(problem.rules, &problem.world)};
  std::vector<std::string> asked(names.begin(), names.end());
  if (names.empty()) {
    // Those whose updates are local. The others prepare afresh each time, which can take minutes.
    for (const char* name : {"astar", "islands", "jps", "octree"}) {
      if (!registry.choose(name).refusal(problem)) asked.emplace_back(name);
    }
  }
  const bool may_leave_out =
      modes.size() > 1 || names.empty() || std::ranges::count(names, all_algorithms) > 0;
  const auto lineup = choose_algorithms(registry, asked, problem, notify);
  std::vector<Player> players;
  for (const UpdateMode mode : modes) {
    for (const Choice& choice : lineup) {
      if (mode != UpdateMode::modifiers || !choice.refusal(priced)) {
        players.push_back({choice, mode});
        continue;
      }
      const auto refusal = printable(choice.typed) + " cannot price obstacles, as modifiers do";
      if (!may_leave_out) throw InputError(refusal);
      notify("left out: " + refusal);
    }
  }
  return players;
}

Results run_replay(const Replay& replay, const Rules& rules, std::span<const Player> players,
                   const RunOptions& options) {
  if (replay.scenario.query_count() == 0 || replay.sample == 0) {
    throw InputError("there are no queries to run");
  }
  if (players.empty()) throw InputError("there are no algorithms to run");
  if (options.repeat < 1) throw InputError("there must be at least one timed pass");
  return Replayer(replay, rules, players, options).run();
}

}  // namespace navbench::detail
