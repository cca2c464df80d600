#include "navbench/experiment/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/experiment/contender.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/results/context.hpp"

namespace navbench::detail {
namespace {

class Runner {
 public:
  Runner(const Workload& workload, const History* history, const Rules& rules,
         std::span<const Player> players, const RunOptions& options)
      : workload_(workload),
        history_(history),
        players_(players),
        options_(options),
        rules_(workload.map->resolved(rules)),
        queries_(workload.scenario.queries),
        rounds_(history ? history->rounds : std::vector{Round{.end = queries_.size()}}),
        threads_(history
                     ? 1
                     : static_cast<int>(std::min<std::size_t>(options.threads, queries_.size()))) {}

  Results run() {
    for (const Player& player : players_) {
      const std::string& algo = player.choice.typed;
      report(Progress::Stage::preparing, algo);
      // A stale path is judged later, in another version than the one that it was found in.
      const bool needs_paths = options_.keep_paths || player.mode != UpdateMode::dynamic;
      contenders_.emplace_back(
          first_problem(player), player.choice, queries_, threads_, needs_paths,
          [&](double share) { report(Progress::Stage::preparing, algo, share); });
      if (history_ != nullptr) contenders_.back().keep_goals_apart();
    }
    for (Contender& contender : contenders_) warm_up(contender);
    const Stopwatch clock;
    for (int pass = 0; pass < options_.repeat; ++pass) {
      for (std::size_t i = 0; i < players_.size(); ++i) {
        if (pass > 0 && history_ != nullptr) start_again(contenders_[i], players_[i]);
        time_pass(contenders_[i], players_[i]);
      }
      if (clock.elapsed_ns() > options_.enough_ns) break;
    }
    judge();
    return collect();
  }

 private:
  /// Only for the calling thread. The others learn of it through `stopped_`.
  bool poll_cancelled() {
    if (!stopped_ && options_.cancelled && options_.cancelled()) stopped_ = true;
    return stopped_;
  }

  void report(Progress::Stage stage, std::string_view algo, double prepared = 0) {
    if (poll_cancelled()) throw Cancelled();
    if (!options_.progress) return;
    options_.progress(
        {stage, algo, done_, players_.size() * queries_.size() * options_.repeat, prepared});
  }

  Problem first_problem(const Player& player) const {
    Problem problem{workload_.map, rules_};
    if (player.mode == UpdateMode::modifiers) {
      player.show(workload_.map);
      problem.rules.extra_cost = player.modifiers;
    }
    return problem;
  }

  void warm_up(Contender& contender) {
    if (!options_.warm_up) return;
    report(Progress::Stage::warming_up, contender.algo());
    contender.warm_up([this] { return poll_cancelled(); }, rounds_.front().end);
  }

  void start_again(Contender& contender, const Player& player) {
    contender.prepare_again(first_problem(player));
    warm_up(contender);
  }

  /// Returns the time. Making the new version of the map itself is no part of it.
  static std::int64_t update(Contender& contender, const Player& player, const Map& next,
                             Changes changes) {
    if (player.mode == UpdateMode::never) return 0;
    if (player.mode == UpdateMode::dynamic) return contender.follow(next, changes);
    const Stopwatch clock;
    player.show(next);
    return clock.elapsed_ns();
  }

  /// Asks queries up to `end`, and returns the sum of their times. Thread 0 is the caller's.
  std::int64_t work(Contender& contender, int thread, std::size_t end) {
    const Control control{.budget = rules_.budget, .cancelled = [this, thread] {
                            return thread == 0 ? poll_cancelled() : stopped_.load();
                          }};
    std::int64_t time_ns = 0;
    for (std::size_t query = next_++; query < end && !stopped_; query = next_++) {
      if (thread == 0) report(Progress::Stage::searching, contender.algo());
      time_ns += contender.ask(query, thread, control);
      ++done_;
    }
    return time_ns;
  }

  std::int64_t time_round(Contender& contender, const Round& round) {
    next_ = round.begin;
    std::vector<std::future<std::int64_t>> workers;
    try {
      // In a replay a contender may have more engines than that: one for each goal that it keeps.
      for (int thread = 1; thread < std::min(threads_, contender.threads()); ++thread) {
        workers.push_back(std::async(std::launch::async, &Runner::work, this, std::ref(contender),
                                     thread, round.end));
      }
      std::int64_t time_ns = work(contender, 0, round.end);
      for (auto& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
          report(Progress::Stage::searching, contender.algo());
        }
        time_ns += worker.get();
      }
      report(Progress::Stage::searching, contender.algo());
      return time_ns;
    } catch (...) {
      // Unwinding waits for the workers.
      stopped_ = true;
      throw;
    }
  }

  void time_pass(Contender& contender, const Player& player) {
    contender.begin_pass();
    Map map = workload_.map;
    std::int64_t time_ns = 0;
    for (const Round& round : rounds_) {
      if (round.edit) {
        map = round.edit(map);
        contender.add_update(update(contender, player, map, round.changes));
      }
      time_ns += time_round(contender, round);
    }
    contender.end_pass(time_ns);
  }

  std::vector<Entry> entries(UpdateMode mode, std::size_t query) {
    std::vector<Entry> found;
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (players_[i].mode == mode) found.push_back(contenders_[i].entry(query));
    }
    return found;
  }

  Judge judge_of(const Map& map) const {
    return {{map, rules_}, workload_.scenario.tolerance, workload_.scenario.metric};
  }

  void judge() {
    Judge first_judge = judge_of(workload_.map);
    Map map = workload_.map;
    std::uint64_t version = 0;
    for (const Round& round : rounds_) {
      if (round.edit) map = round.edit(map);
      version += round.changes.size();
      Judge judge = judge_of(map);
      for (std::size_t query = round.begin; query < round.end; ++query) {
        judge.judge(entries(UpdateMode::dynamic, query));
        if (history_ == nullptr) continue;
        for (const UpdateMode mode : {UpdateMode::never, UpdateMode::modifiers}) {
          judge_stale(entries(mode, query), queries_[query], first_judge, judge);
        }
        for (Contender& contender : contenders_) contender.entry(query).record->version = version;
      }
    }
  }

  /// An algorithm that was not updated is held to its claims in the world that it was shown.
  void judge_stale(const std::vector<Entry>& entries, const ScenarioQuery& asked,
                   Judge& first_judge, Judge& judge) const {
    for (const Entry& entry : entries) entry.record->reference.reset();
    first_judge.judge(entries);
    for (const Entry& entry : entries) {
      QueryRecord& record = *entry.record;
      record.reference = asked.reference;
      judge.judge_stale(entry);
      if (record.stale == Stale::hit) record.quality.reset();
      if (!options_.keep_paths) record.result.path = Path();
    }
  }

  Pairing pairing_of(const Player& player) const {
    std::vector<Choice> alike;
    for (const Player& other : players_) {
      if (other.mode == player.mode) alike.push_back(other.choice);
    }
    return pair_with_twin(player.choice, alike, rules_);
  }

  Results collect() {
    const std::string map_hash = history_ ? history_->hash : workload_.map->hash();
    const std::string queries_hash = hash_queries(queries_);
    Results results{.context = current_context(threads_)};
    for (std::size_t i = 0; i < players_.size(); ++i) {
      Updates updates = contenders_[i].updates();
      Run& run = results.runs.emplace_back(std::move(contenders_[i]).finish());
      const Pairing pairing = pairing_of(players_[i]);
      run.map = workload_.map_name;
      run.map_hash = map_hash;
      run.queries_source = workload_.source;
      run.queries_hash = queries_hash;
      run.twin = pairing.twin;
      run.twin_caveat = pairing.caveat;
      run.has_paths = options_.keep_paths;
      if (history_ == nullptr) continue;
      run.rules = rules_;
      run.rules.update = players_[i].mode;
      for (const Round& round : rounds_) updates.edits += round.changes.size();
      run.updates = updates;
    }
    return results;
  }

  const Workload& workload_;
  /// Null for a world that stays as it is.
  const History* history_;
  std::span<const Player> players_;
  const RunOptions& options_;
  Rules rules_;
  std::span<const ScenarioQuery> queries_;
  std::vector<Round> rounds_;
  int threads_;
  std::vector<Contender> contenders_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace

Results run_rounds(const Workload& workload, const History* history, const Rules& rules,
                   std::span<const Player> players, const RunOptions& options) {
  if (workload.scenario.queries.empty()) throw InputError("there are no queries to run");
  if (players.empty()) throw InputError("there are no algorithms to run");
  if (options.repeat < 1) throw InputError("there must be at least one timed pass");
  if (options.threads < 1 || options.threads > RunOptions::max_threads) {
    throw InputError(fmt::format("threads must be from 1 to {}", RunOptions::max_threads));
  }
  return Runner(workload, history, rules, players, options).run();
}

Results run_experiment(const Workload& workload, const Rules& rules, std::span<const Choice> lineup,
                       const RunOptions& options) {
  std::vector<Player> players;
  for (const Choice& choice : lineup) players.push_back({choice});
  return run_rounds(workload, nullptr, rules, players, options);
}

}  // namespace navbench::detail
