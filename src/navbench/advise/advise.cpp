#include "navbench/advise/advise.hpp"

#include <algorithm>
#include <deque>
#include <new>

#include "navbench/advise/ranking.hpp"
#include "navbench/advise/what_if.hpp"
#include "navbench/core/error.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/process/deadline.hpp"
#include "navbench/results/context.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail::advice {
namespace {

constexpr std::int64_t second_ns = 1'000'000'000;
constexpr int max_passes = 7;

/// Ends a set-up that has taken too long.
struct OutOfTime {};

std::vector<Choice> choose_candidates(Advice& advice, const Registry& registry,
                                      std::span<const std::string> names) {
  const Problem& problem = advice.stream.problem;
  // One that is built from a level's triangles can refuse an edited map.
  Problem edited = problem;
  if (!advice.stream.edits.empty())
    edited.map = advice.stream.edits.front().change.applied_to(problem.world());

  std::vector<Choice> lineup;
  const auto add = [&](Choice choice) {
    if (std::ranges::count(lineup, choice.typed, &Choice::typed) == 0)
      lineup.push_back(std::move(choice));
  };
  const auto add_if_it_suits = [&](const std::string& name) {
    Choice choice = registry.choose(name);
    if (const Refusal refusal = choice.refusal(edited)) {
      advice.left_out.emplace_back(name, *refusal);
    } else {
      add(std::move(choice));
    }
  };
  for (const std::string& name : names) {
    if (name != all_algorithms) add(choose_supported(registry, name, edited.map, edited.rules));
  }
  if (!names.empty() && std::ranges::count(names, all_algorithms) == 0) return lineup;
  const Level* level = problem.map->level();
  for (const Algorithm& algorithm : registry.algorithms()) {
    if (!algorithm.runs_on(problem.map->kind()) || algorithm.needs_a_file()) continue;
    const bool is_navmesh = algorithm.name == "navmesh";
    if (!is_navmesh || problem.map->floors() == nullptr) add_if_it_suits(algorithm.name);
    if (is_navmesh && level != nullptr && level->floors) add_if_it_suits("navmesh:source=mesh");
  }
  if (lineup.empty()) throw InputError("no algorithm fits this map and these rules");
  return lineup;
}

class Contest {
 public:
  Contest(Advice& advice, const Game& game, const Registry& registry,
          const std::function<void(const Progress&)>& on_progress)
      : advice_(advice),
        is_hurried_(!game.seconds),
        on_progress_(on_progress),
        examiner_(advice.stream, registry) {}

  void run(const std::vector<Choice>& lineup) {
    // The later passes and the what-ifs take about as long as the first round.
    progress_.total = 2 * lineup.size();
    for (const Choice& choice : lineup) {
      Runner& runner = runners_.emplace_back(choice, Candidate{choice.typed, choice.typed});
      set_up(runner);
      if (runner.engine) play_first(runner, second_ns);
      assess(runner.candidate, advice_.bounds);
      ++progress_.done;
    }
    // Turn by turn, so that a slow spell of the machine falls on all alike.
    for (int round = 1; round < max_passes; ++round) {
      for (Runner& runner : runners_) play_again(runner);
      progress_.done = lineup.size() + lineup.size() * round / max_passes;
    }
    for (const Runner& runner : runners_) {
      Candidate& candidate = advice_.candidates.emplace_back(runner.candidate);
      const auto name_of = [](const Runner& each) { return each.candidate.name; };
      if (std::ranges::count(runners_, candidate.name, name_of) > 1)
        candidate.name = candidate.algo;
    }
    rank(advice_);
    ask_what_if();
  }

 private:
  struct Runner {
    Runner(const Choice& chosen, Candidate named) : choice(chosen), candidate(std::move(named)) {}

    const Choice& choice;
    Candidate candidate;
    std::optional<Engine> engine{};
    double expansion_ns = 0;
    std::int64_t spent_ns = 0;
    bool was_finalist = false;
  };

  void report(Progress::Stage stage, std::string_view algo, double prepared = 0) {
    if (on_progress_) on_progress_({stage, algo, progress_.done, progress_.total, prepared});
  }
  std::function<void()> watch(const Candidate& candidate) {
    return [this, &candidate] { report(Progress::Stage::searching, candidate.algo); };
  }

  /// One that misses a tight limit is still made ready, so that its row can say by how much.
  void set_up(Runner& runner) {
    Candidate& candidate = runner.candidate;
    const double patience_ms = noise * std::max(advice_.bounds.load_ms, usual_load_ms);
    const int tries = runner.choice.algorithm.is_foreign ? 1 : 3;
    candidate.setup_ns = INT64_MAX;
    for (int i = 0; i < tries && (i == 0 || candidate.setup_ns < second_ns / 20); ++i) {
      report(Progress::Stage::preparing, candidate.algo);
      OwnDeadline deadline(patience_ms);
      const Workshop workshop([&](double share) {
        report(Progress::Stage::preparing, candidate.algo, share);
        if (deadline.has_passed()) throw OutOfTime();
      });
      try {
        runner.engine.emplace(advice_.stream.problem, runner.choice, workshop);
      } catch (const OutOfTime&) {
        runner.engine.reset();
      } catch (const std::bad_alloc&) {
        candidate.failure = "out of memory";
      }
      candidate.setup_ns = std::min(candidate.setup_ns, deadline.timing().own_ns());
      if (!runner.engine) return;
    }
    const Engine& engine = runner.engine.value();
    if (const std::string name = engine.prepared()->planner->name(); !name.empty())
      candidate.name = name;
    candidate.claims = engine.claims();
    candidate.map_bytes = engine.preparation().graph_bytes;
    candidate.index_bytes = engine.preparation().index_bytes;
    runner.expansion_ns = time_an_expansion(advice_.stream, engine);
    candidate.tasks = pace(advice_.stream, engine, advice_.bounds, runner.expansion_ns);
  }

  void play_pass(Runner& runner, PassOptions options) {
    Candidate& candidate = runner.candidate;
    options.between_frames = watch(candidate);
    Pass pass =
        play(advice_.stream, runner.engine.value(), advice_.bounds, candidate.tasks, options);
    runner.spent_ns += pass.spent_ns;
    add_pass(candidate, std::move(pass));
    assess(candidate, advice_.bounds);
  }

  /// It decides how many frames the later passes have, and its answers are checked.
  void play_first(Runner& runner, std::int64_t enough_ns) {
    Candidate& candidate = runner.candidate;
    candidate.best.reset();
    candidate.works.clear();
    play_pass(runner, {.enough_ns = is_hurried_ ? enough_ns : INT64_MAX,
                       .on_answer = [&](std::uint32_t trip, const TaskResult& answer) {
                         examiner_.check(runner.choice, trip, answer, candidate.tally);
                       }});
  }

  /// Whether it fits, or may have failed only by noise.
  bool is_in_the_running(const Candidate& candidate) const {
    if (candidate.fits() || candidate.is_marginal) return true;
    if (!candidate.best) return false;
    const Pass& pass = *candidate.best;
    const bool only_in_time = failings_in_time(pass, advice_.bounds) == candidate.failings;
    return only_in_time && pass.work_ns < noise * 1e6 * advice_.bounds.tick_ms() &&
           pass.frames_over_budget <= 2 + pass.frame_ns.size() / 50 &&
           static_cast<double>(pass.wait_p99_ns) < 3e6 * advice_.bounds.wait_ms;
  }

  /// Of those, it is the first or the second, or near enough to the first for more passes to tell.
  bool is_finalist(const Candidate& candidate) const {
    const auto count_below = [&](double score) {
      return std::ranges::count_if(runners_, [&](const Runner& other) {
        return is_in_the_running(other.candidate) && score_of(other.candidate) < score;
      });
    };
    const double score = score_of(candidate);
    return is_in_the_running(candidate) &&
           (count_below(score) < 2 || (count_below(score) < 4 && count_below(score / 2) == 0));
  }

  /// The time that its passes may take in all.
  std::int64_t time_for(const Candidate& candidate) const {
    if (is_finalist(candidate)) return 3 * second_ns;
    return is_in_the_running(candidate) && !candidate.fits() ? second_ns : second_ns / 4;
  }

  void play_again(Runner& runner) {
    const Candidate& candidate = runner.candidate;
    if (!candidate.best || candidate.best->left_waiting) return;
    const int frames = candidate.best->frames;
    const bool is_final = is_finalist(candidate);
    if (is_final && !std::exchange(runner.was_finalist, true) && frames < advice_.stream.frames) {
      play_first(runner, 2 * second_ns);
    } else if (runner.spent_ns < time_for(candidate) || (is_final && candidate.works.size() < 2)) {
      play_pass(runner, {.frames = frames});
    }
  }

  void ask_what_if() {
    std::vector<Entrant> entrants;
    for (const Candidate& candidate : advice_.candidates) {
      const Runner& runner = *std::ranges::find(
          runners_, candidate.algo, [](const Runner& each) { return each.choice.typed; });
      if (runner.engine) entrants.push_back({candidate, *runner.engine, runner.expansion_ns});
    }
    const auto between_frames = watch(advice_.candidates.front());
    if (advice_.ranked(0) != nullptr) {
      advice_.capacity = most_agents(advice_, entrants.front(), between_frames);
    } else {
      advice_.remedies = find_remedies(advice_, entrants, between_frames);
    }
  }

  Advice& advice_;
  /// A slow candidate plays only a part of the stream.
  bool is_hurried_;
  const std::function<void(const Progress&)>& on_progress_;
  Progress progress_{Progress::Stage::preparing, "", 0, 0};
  Examiner examiner_;
  std::deque<Runner> runners_;
};

}  // namespace

Advice advise(Stream stream, const Game& game, const Registry& registry,
              std::span<const std::string> names,
              const std::function<void(const Progress&)>& on_progress) {
  if (stream.problem.rules.budget.timeout_ms) {
    throw InputError(
        "advise plays in the game's time, and --timeout-ms counts the wall clock's: "
        "use --wait-ms, or --max-expanded");
  }
  if (stream.problem.rules.budget.max_memory_mb) {
    throw InputError(
        "advise limits all that a pathfinder holds, and --max-memory-mb only stops one search: use "
        "--memory-mb");
  }
  const Bounds bounds = bounds_of(game, stream.fps);
  Advice advice{std::move(stream), bounds, current_context(1)};
  const std::vector<Choice> lineup = choose_candidates(advice, registry, names);
  Contest(advice, game, registry, on_progress).run(lineup);
  return advice;
}

}  // namespace navbench::detail::advice
