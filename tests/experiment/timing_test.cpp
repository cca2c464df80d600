// What a run is charged for, and how cold runs and preparations are timed. No test reads a clock.
#include <gmock/gmock.h>

#include <thread>

#include "io/files.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/process/timer.hpp"
#include "navbench/results/statistics.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::Each;

constexpr std::int64_t ms = 1'000'000;

/// What a search says that it took, and what it has been asked.
struct Diary {
  Timing timing{1, 1};
  std::vector<Query> asked{};
  std::int64_t preparations = 0;
};

class Diarist final : public Planner, public Searcher {
 public:
  explicit Diarist(Diary& diary) : diary_(diary) {}
  std::unique_ptr<Searcher> make_searcher() const override {
    return std::make_unique<Diarist>(diary_);
  }
  Preparation preparation() const override {
    return {.prepare_ns = diary_.preparations == 2 ? 5 : 9};
  }
  Result search(Query query, const Control& /*control*/) override {
    diary_.asked.push_back(query);
    const Path path{PathKind::grid_moves, {centre_of(query.start), centre_of(query.goal)}};
    return {.status = Status::found, .cost = path.length(), .path = path};
  }
  std::optional<Timing> own_timing() const override { return diary_.timing; }
  std::size_t scratch_bytes() const override { return 0; }

 private:
  Diary& diary_;
};

Choice choice_of(Diary& diary, bool is_foreign = false) {
  const Algorithm algorithm{.name = "diarist",
                            .claims = [](const Rules&, const Options&) { return Claims(); },
                            .prepare =
                                [&diary](const Problem&, const Options&, const ProgressCallback&) {
                                  ++diary.preparations;
                                  return std::make_unique<Diarist>(diary);
                                },
                            .is_foreign = is_foreign};
  const OptionSpec islands{
      .name = "islands", .help = "", .default_value = "off", .choices = {"off"}};
  return {"diarist", algorithm, {"diarist", {&islands, 1}, {}}};
}

Results run(const std::vector<Choice>& lineup, const RunOptions& options = {}) {
  const World corridor = test::empty_grid(100, 1);
  return run_experiment({"m", corridor, random_queries(corridor, {}, 10, 1)}, {}, lineup, options);
}

TEST(Timing, OtherWorkIsLeftOutAndMarksEveryRunBesideIt) {
  Diary starved{{.wall_ns = 30 * ms, .cpu_ns = 10 * ms, .lost_ns = 20 * ms}};
  Diary lucky{{ms, ms}};
  const auto runs = run({choice_of(lucky), choice_of(starved)}).runs;
  EXPECT_THAT(runs[1].pass_ns, Each(300 * ms));
  EXPECT_THAT(runs[1].pass_cpu_ns, Each(100 * ms));
  EXPECT_NEAR(speed_up(runs[0], runs[1])->value, 10, 1e-9);
  EXPECT_TRUE(runs[0].disturbed && runs[1].disturbed);

  starved.timing = {.wall_ns = 30 * ms, .cpu_ns = 29 * ms, .lost_ns = ms};
  EXPECT_FALSE(run({choice_of(starved)}).runs[0].disturbed);
}

TEST(Timing, WorkThatSleepsIsChargedForIt) {
  const Timer timer;
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const Timing timing = timer.stop();
  EXPECT_LT(timing.cpu_ns, timing.wall_ns);
  EXPECT_EQ(timing.own_ns(), timing.wall_ns);
}

TEST(Timing, AShortPreparationIsTimedAgainUnlessItIsAUsers) {
  Diary ours;
  Diary users;
  const auto runs = run({choice_of(ours), choice_of(users, /*is_foreign=*/true)}).runs;
  EXPECT_EQ(runs[0].prepare_ns, 5);
  EXPECT_EQ(users.preparations, 1);
}

TEST(Cold, AsksEachQueryOnceInOneShuffledOrder) {
  Diary first;
  Diary second;
  const Results results = run({choice_of(first), choice_of(second)}, {.cold = true});
  std::vector<Query> listed;
  for (const QueryRecord& record : results.runs[0].queries) listed.push_back(record.query);
  EXPECT_TRUE(std::ranges::is_permutation(first.asked, listed));
  EXPECT_TRUE(first.asked != listed && first.asked == second.asked);
  EXPECT_EQ(count_wrong(results), 0U);
  EXPECT_TRUE(results_from_json(results_to_json(results)).context.cold);
  EXPECT_TRUE(test::refuses([&] { run({choice_of(first)}, {.repeat = 3, .cold = true}); }, "once"));
  EXPECT_TRUE(
      test::refuses([&] { run({choice_of(first)}, {.threads = 2, .cold = true}); }, "one thread"));
}

}  // namespace
}  // namespace navbench::detail
