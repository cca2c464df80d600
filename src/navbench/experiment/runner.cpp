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

class Experiment {
 public:
  Experiment(const Workload& workload, const Rules& rules, std::span<const Choice> lineup,
             const RunOptions& options)
      : workload_(workload),
        lineup_(lineup),
        options_(options),
        problem_{workload.world, resolved(rules, workload.world.dimensions())},
        queries_(workload.scenario.queries),
        threads_(static_cast<int>(std::min<std::size_t>(options.threads, queries_.size()))) {}

  Results run() {
    for (const Choice& choice : lineup_) {
      report(Progress::Stage::preparing, choice.typed);
      contenders_.emplace_back(
          problem_, choice, queries_, threads_, options_.keep_paths,
          [&](double share) { report(Progress::Stage::preparing, choice.typed, share); });
    }
    if (options_.warm_up) warm_up();
    const Stopwatch clock;
    for (int pass = 0; pass < options_.repeat; ++pass) {
      for (Contender& contender : contenders_) time_pass(contender);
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
        {stage, algo, done_, lineup_.size() * queries_.size() * options_.repeat, prepared});
  }

  void warm_up() {
    for (Contender& contender : contenders_) {
      report(Progress::Stage::warming_up, contender.algo());
      contender.warm_up([this] { return poll_cancelled(); });
    }
  }

  /// Asks queries until none is left, and returns the sum of their times. Thread 0 is the caller's.
  std::int64_t work(Contender& contender, int thread) {
    const Control control{.budget = problem_.rules.budget, .cancelled = [this, thread] {
                            return thread == 0 ? poll_cancelled() : stopped_.load();
                          }};
    std::int64_t time_ns = 0;
    for (std::size_t query = next_++; query < queries_.size() && !stopped_; query = next_++) {
      if (thread == 0) report(Progress::Stage::searching, contender.algo());
      time_ns += contender.ask(query, thread, control);
      ++done_;
    }
    return time_ns;
  }

  void time_pass(Contender& contender) {
    next_ = 0;
    contender.begin_pass();
    std::vector<std::future<std::int64_t>> workers;
    try {
      for (int thread = 1; thread < contender.threads(); ++thread) {
        workers.push_back(
            std::async(std::launch::async, &Experiment::work, this, std::ref(contender), thread));
      }
      std::int64_t time_ns = work(contender, 0);
      for (auto& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
          report(Progress::Stage::searching, contender.algo());
        }
        time_ns += worker.get();
      }
      report(Progress::Stage::searching, contender.algo());
      contender.end_pass(time_ns);
    } catch (...) {
      // Unwinding waits for the workers.
      stopped_ = true;
      throw;
    }
  }

  void judge() {
    Judge judge(problem_, workload_.scenario.tolerance);
    std::vector<Entry> entries;
    for (std::size_t query = 0; query < queries_.size(); ++query) {
      entries.clear();
      for (Contender& contender : contenders_) entries.push_back(contender.entry(query));
      judge.judge(entries);
    }
  }

  Results collect() {
    const std::string map_hash = problem_.world.hash();
    const std::string queries_hash = hash_queries(queries_);
    Results results{.context = current_context(threads_)};
    for (std::size_t i = 0; i < lineup_.size(); ++i) {
      Run& run = results.runs.emplace_back(std::move(contenders_[i]).finish());
      const Pairing pairing = pair_with_twin(lineup_[i], lineup_, problem_.rules);
      run.map = workload_.map_name;
      run.map_hash = map_hash;
      run.queries_source = workload_.source;
      run.queries_hash = queries_hash;
      run.twin = pairing.twin;
      run.twin_caveat = pairing.caveat;
    }
    return results;
  }

  const Workload& workload_;
  std::span<const Choice> lineup_;
  const RunOptions& options_;
  Problem problem_;
  std::span<const ScenarioQuery> queries_;
  int threads_;
  std::vector<Contender> contenders_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace

Results run_experiment(const Workload& workload, const Rules& rules, std::span<const Choice> lineup,
                       const RunOptions& options) {
  if (workload.scenario.queries.empty()) throw InputError("there are no queries to run");
  if (lineup.empty()) throw InputError("there are no algorithms to run");
  if (options.repeat < 1) throw InputError("there must be at least one timed pass");
  if (options.threads < 1 || options.threads > RunOptions::max_threads) {
    throw InputError(fmt::format("threads must be from 1 to {}", RunOptions::max_threads));
  }
  return Experiment(workload, rules, lineup, options).run();
}

}  // namespace navbench::detail
