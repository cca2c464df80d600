// Nothing here depends on the machine's speed: passes are made up, or the budget is boundless.
#include "navbench/advise/advise.hpp"

#include <gmock/gmock.h>

#include "navbench/advise/ranking.hpp"
#include "navbench/advise/verdict.hpp"
#include "support/worlds.hpp"

namespace navbench::detail::advice {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Two rooms with a door, and a swamp in it.
World rooms() {
  return test::grid_of(
      "........@......./........@......./.......SSS....../.......SSS....../"
      "........@......./........@......./@@@@@@@@@@@@@@@@/..@.............");
}

Stream stream_for(const Game& game, const Rules& rules = {}) {
  return random_stream("rooms", {rooms(), rules}, game);
}

TEST(AdviceStream, HasTheRateTheGoalsAndTheRangeThatWereAsked) {
  const Game game{
      .agents = 30, .frame_ms = 2, .ask_every = 0.5, .goals = 3, .range = 4, .seconds = 10};
  const Stream stream = stream_for(game);
  EXPECT_EQ(stream.frames, 600);
  EXPECT_EQ(stream.requests.size(), 600U);
  EXPECT_TRUE(std::ranges::is_sorted(stream.requests, {}, &Stream::Request::frame));
  EXPECT_EQ(stream.count_goals(), 3U);
  for (const auto& [start, goal] : stream.trips) {
    ASSERT_LE(std::hypot(start.x - goal.x, start.y - goal.y), 4);
    ASSERT_LT(std::max(start.y, goal.y), 6) << "it is not on the largest island";
  }
  EXPECT_EQ(stream_for(game).trips, stream.trips);
  Game other = game;
  other.seed = 2;
  EXPECT_NE(stream_for(other).trips, stream.trips);
}

TEST(AdviceStream, HasDoorsThatGiveBackTheirTerrain) {
  const Stream stream = stream_for({.agents = 1, .frame_ms = 2, .edit_every = 0.25, .seconds = 8});
  ASSERT_EQ(stream.edits.size(), 32U);
  World world = rooms();
  for (std::size_t i = 0; i < stream.edits.size(); ++i) {
    EXPECT_EQ(stream.edits[i].frame, 15 * i);
    world = stream.edits[i].change.applied_to(world);
    EXPECT_EQ(world.hash() == rooms().hash(), i % 2 == 1);
  }
}

TEST(AdviceStream, GrowsAndShrinksWithTheAgents) {
  const Stream stream = stream_for({.agents = 100, .frame_ms = 2, .seconds = 10});
  EXPECT_EQ(with_agents(stream, 700, 600).requests.size(), 7000U);
  EXPECT_NEAR(with_agents(stream, 250, 300).requests.size(), 1250, 125);
  EXPECT_NEAR(with_agents(stream, 30, 600).requests.size(), 300, 60);
}

constexpr Bounds bounds{
    .frame_ms = 2, .wait_ms = 100, .memory_mb = 1, .load_ms = 1000, .max_excess = 5};

Candidate made_up(const char* algo, Pass pass, double cost_ratio = 1) {
  Candidate candidate{algo, algo, {.guarantee = Guarantee::valid_only}};
  candidate.tally = {.checked = 1000, .ratio_sum = cost_ratio, .compared = 1};
  add_pass(candidate, std::move(pass));
  assess(candidate, bounds);
  return candidate;
}

Advice ranked(std::vector<Candidate> candidates) {
  Advice advice{stream_for({.agents = 10, .frame_ms = 2}), bounds, {}, std::move(candidates)};
  rank(advice);
  return advice;
}

TEST(AdviceRanking, NamesEachBoundThatIsBroken) {
  EXPECT_THAT(made_up("a", {.work_ns = 1e5}).failings, IsEmpty());
  EXPECT_THAT(made_up("a", {.work_ns = 1.6e6}).failings, ElementsAre(Failing::behind));
  EXPECT_THAT(made_up("a", {.frames_over_budget = 1}).failings, ElementsAre(Failing::frames));
  EXPECT_THAT(made_up("a", {.wait_p99_ns = 101'000'000}).failings, ElementsAre(Failing::wait));
  EXPECT_THAT(made_up("a", {.left_waiting = true}).failings, ElementsAre(Failing::wait));
  EXPECT_THAT(made_up("a", {.scratch_bytes = 1'000'001}).failings, ElementsAre(Failing::memory));
  EXPECT_THAT(made_up("a", {}, 1.051).failings, ElementsAre(Failing::path_cost));
}

TEST(AdviceRanking, ForgivesAFrameThatIsSlowInOnePassOnly) {
  Candidate candidate =
      made_up("a", {.work_ns = 1e5, .frames_over_budget = 1, .frame_worst_ns = 9'000'000});
  add_pass(candidate, {.work_ns = 1.1e5, .frame_worst_ns = 300'000});
  assess(candidate, bounds);
  EXPECT_TRUE(candidate.fits());
  EXPECT_EQ(candidate.best.value_or(Pass()).work_ns, 1e5);
}

TEST(AdviceRanking, CallsATieOnlyWithinNoise) {
  const Advice advice = ranked(
      {made_up("far", {.work_ns = 2e5}), made_up("near", {.work_ns = 1.1e5}),
       made_up("best", {.work_ns = 1e5}),
       made_up("spiky", {.work_ns = 1e4, .frames_over_budget = 9, .frame_worst_ns = 8'000'000})});
  EXPECT_EQ(advice.ranked(0)->algo, "best");
  EXPECT_THAT(advice.tied, ElementsAre(1));
  EXPECT_THAT(verdict(advice), Contains(HasSubstr("It is a tie with near:")));
  EXPECT_THAT(verdict(advice), Contains("Frames over 2 ms: spiky (up to 8.00 ms)."));
}

TEST(AdviceRanking, CallsATieWhereFittingIsAMatterOfNoise) {
  const Candidate safe = made_up("safe", {.work_ns = 5e5});
  const Advice missed = ranked(
      {safe,
       made_up("edge", {.work_ns = 1e4, .frames_over_budget = 2, .frame_worst_ns = 2'050'000})});
  EXPECT_EQ(missed.ranked(0)->algo, "safe");
  EXPECT_THAT(missed.tied, ElementsAre(1));
  const Advice made_it =
      ranked({safe, made_up("edge", {.work_ns = 1e4, .frame_worst_ns = 1'950'000})});
  EXPECT_EQ(made_it.ranked(0)->algo, "edge");
  EXPECT_THAT(made_it.tied, ElementsAre(1));
}

TEST(AdviceRanking, BuysNoWorsePathsWithALittleTime) {
  const Candidate exact = made_up("exact", {.work_ns = 1e5});
  EXPECT_EQ(ranked({exact, made_up("rough", {.work_ns = 0.8e5}, 1.02)}).ranked(0)->algo, "exact");
  EXPECT_EQ(ranked({exact, made_up("rough", {.work_ns = 0.1e5}, 1.02)}).ranked(0)->algo, "rough");
}

constexpr Game easy{.agents = 3600,
                    .frame_ms = 10'000,
                    .ask_every = 3600,
                    .edit_every = 20,
                    .seconds = 100,
                    .load_ms = 1e9};

TEST(Advise, PlaysEverySearchThatSupportsTheRulesThroughTheSameStream) {
  const Rules rules{.terrain = Terrain::parse("S=3"), .smoothing = Smoothing::shortcut};
  const Advice advice = advise(stream_for(easy, rules), easy, Registry(), {});
  std::vector<std::string> algos;
  for (const Candidate& each : advice.candidates) {
    algos.push_back(each.algo);
    EXPECT_EQ(each.tally.first_fault, "") << each.algo;
    EXPECT_GT(each.tally.checked, 90U) << each.algo;
    EXPECT_EQ(each.best.value_or(Pass()).requests, 100U) << each.algo;
    EXPECT_TRUE(each.best.value_or(Pass()).edit_ns) << each.algo;
  }
  EXPECT_THAT(algos, testing::IsSupersetOf({"astar", "boost-astar", "hpa", "flow-field", "theta"}));
  EXPECT_THAT(advice.left_out, Contains(testing::Pair("jps", HasSubstr("--costs"))));
}

/// Weighted A*, which says that it is optimal.
TEST(Advise, NeverChoosesASearchThatBreaksItsClaims) {
  Registry registry;
  Algorithm liar = registry.choose("astar").algorithm;
  liar.name = "liar";
  std::erase_if(liar.options, [](const OptionSpec& option) { return option.name == "islands"; });
  liar.claims = [](const Rules&, const Options&) { return Claims{.resumable = true}; };
  registry.add(liar);
  const std::vector<std::string> names{"liar:weight=9", "dijkstra"};
  const Advice advice =
      advise(stream_for(easy, {.terrain = Terrain::parse("S=3")}), easy, registry, names);
  EXPECT_TRUE(advice.has_wrong());
  EXPECT_EQ(advice.ranked(0)->algo, "dijkstra");
  EXPECT_THAT(verdict(advice), Contains(HasSubstr("Wrong answers: liar:weight=9 (its cost")));
}

TEST(Advise, HoldsSmoothedPathsAgainstTheBestOneSmoothed) {
  const std::vector<std::string> names{"astar"};
  const Advice advice = advise(stream_for(easy, {.moves = 4, .smoothing = Smoothing::shortcut}),
                               easy, Registry(), names);
  EXPECT_NEAR(advice.candidates[0].tally.cost_ratio().value_or(0), 1, 1e-9);
}

TEST(Advise, WarnsOfAnIslandThatIsASmallPartOfTheMap) {
  const World cells = test::grid_of("..@..@..@../..@..@..@..");
  const Advice advice{random_stream("cells", {cells, {}}, {.agents = 10, .frame_ms = 2}), bounds};
  EXPECT_NEAR(advice.stream.island_share.value_or(0), 0.25, 0.03);
  EXPECT_THAT(verdict(advice), Contains(HasSubstr("the trips keep to one island")));
  EXPECT_THAT(verdict(ranked({})), testing::Not(Contains(HasSubstr("Take care"))));
}

TEST(Advise, RulesOutASearchThatGivesUp) {
  const std::vector<std::string> names{"dijkstra"};
  const Advice advice =
      advise(stream_for(easy, {.budget = {.max_expanded = 3}}), easy, Registry(), names);
  EXPECT_THAT(advice.candidates[0].failings, ElementsAre(Failing::unsolved));
  EXPECT_THAT(verdict(advice), Contains(HasSubstr("A larger --max-expanded")));
}

}  // namespace
}  // namespace navbench::detail::advice
