#include "navbench/advise/stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "navbench/core/error.hpp"
#include "navbench/core/random.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/report/figures.hpp"

namespace navbench::detail::advice {
namespace {

/// Enough that an index does not stay in the caches by being asked the same again.
constexpr std::size_t trip_count = 4096;
constexpr double max_events = 2e6;

/// From the start of one to the goal of the other.
Query joined(const Query& from, const Query& to) {
  Query trip{from.start, to.goal};
  if (from.points && to.points) trip.points = Ends{from.points->start, to.points->goal};
  return trip;
}

std::array<double, 3> goal_of(const Query& trip) {
  const auto [x, y, z] = trip.points ? trip.points->goal : centre_of(trip.goal);
  return {x, y, z};
}

/// Chooses trips within the main region of a map.
class Traveller {
 public:
  Traveller(const Problem& problem, std::uint64_t seed)
      : rules_(problem.rules),
        passable_(problem.map->passable(rules_)),
        connected_(passable_->label_islands(rules_).connected),
        random_(seed) {
    const Scenario anywhere = problem.map->random_queries(rules_, 2 * trip_count, seed);
    const Scenario drawn =
        problem.map->level() != nullptr
            ? level_queries(problem, {}, /*in_main_region=*/true, 2 * trip_count, seed)
            : anywhere;
    // Of a few hubs, the one that reaches most is on the largest island.
    for (const ScenarioQuery& hub : std::span(drawn.queries).first(64)) {
      const auto reached = [&](const ScenarioQuery& other) {
        return leads(hub.query, other.query);
      };
      if (std::ranges::count_if(drawn.queries, reached) <= std::ssize(places_)) continue;
      places_.clear();
      for (const ScenarioQuery& other : drawn.queries) {
        if (reached(other)) places_.push_back(at_goal_of(other.query));
      }
      if (2 * places_.size() > drawn.queries.size()) break;
    }
    // Shared goals are the first few, which must all differ.
    std::set<std::array<double, 3>> seen;
    std::erase_if(places_, [&](const Query& place) { return !seen.insert(goal_of(place)).second; });
    if (places_.empty()) throw InputError("no two places on this map are joined by a path");
    const auto joined_places = std::ranges::count_if(
        anywhere.queries,
        [&](const ScenarioQuery& other) { return leads(places_.front(), other.query); });
    share_ = static_cast<double>(joined_places) / static_cast<double>(anywhere.queries.size());
  }

  double island_share() const { return share_; }

  Query trip(const Game& game) {
    const std::uint64_t goals =
        std::min<std::uint64_t>(game.goals.value_or(UINT64_MAX), places_.size());
    const Query& goal = places_[random_.below(goals)];
    return joined(game.range ? near(goal, *game.range) : places_[random_.below(places_.size())],
                  goal);
  }

 private:
  static Query at_goal_of(Query query) {
    query.start = query.goal;
    if (query.points) query.points->start = query.points->goal;
    return query;
  }

  bool leads(const Query& from, const Query& to) const {
    const Query trip = joined(from, to);
    return !passable_->endpoint_fault(rules_, trip) && connected_(trip);
  }

  /// The goal itself, if there is hardly another place so near.
  Query near(const Query& goal, double range) {
    const Extent extent = passable_->cells("--range").extent();
    const int reach = static_cast<int>(range);
    const auto around = [&](int at, int side) {
      return random_.between(std::max(at - reach, 0), std::min(at + reach, side - 1));
    };
    for (int tries = 0; tries < 10'000; ++tries) {
      const auto [x, y, z] = goal.goal;
      const Cell cell{around(x, extent.width), around(y, extent.height), around(z, extent.depth)};
      const double distance = std::hypot(cell.x - x, cell.y - y, cell.z - z);
      if (distance > 0 && distance <= range && leads({cell, cell}, goal)) return {cell, cell};
    }
    return goal;
  }

  Rules rules_;
  Map passable_;
  std::function<bool(Query)> connected_;
  Random random_;
  /// Each starts and ends at one place.
  std::vector<Query> places_;
  double share_ = 0;
};

/// Enough for about a thousand requests and a few edits.
double usual_seconds(const Game& game, double requests_a_second) {
  double seconds = 1000 / requests_a_second;
  if (game.edit_every) {
    seconds = std::clamp(seconds, std::min(6 * *game.edit_every, 20.0), 300 * *game.edit_every);
  }
  return std::clamp(seconds, std::min(2.0, max_events / 2 / requests_a_second), 600.0);
}

/// One door after another shuts, and opens again. The first shuts at once, so that even a short
/// pass sees an edit.
void add_doors(Stream& stream, double every, std::uint64_t seed) {
  const World& world = stream.problem.map->cells("--edit-every");
  const std::vector<Box> doors = place_doors(world, stream.problem.rules, 16, 4, seed);
  if (doors.empty()) throw InputError("--edit-every finds no passage for a door on this map");
  stream.edits_a_frame = 1 / (every * stream.fps);
  for (std::size_t i = 0; static_cast<double>(i) < stream.frames * stream.edits_a_frame; ++i) {
    stream.edits.push_back({static_cast<int>(static_cast<double>(i) / stream.edits_a_frame),
                            shut_or_open(world, doors[i / 2 % doors.size()], i % 2 == 0)});
  }
}

std::string describe(const Game& game) {
  const auto every = [](double seconds) {
    return seconds == 1 ? std::string("once a second") : fmt::format("every {} s", seconds);
  };
  const std::string goal = !game.goals       ? "a random place"
                           : game.goals == 1 ? "one shared goal"
                                             : fmt::format("one of {} shared goals", *game.goals);
  return fmt::format("Each requests a path {} to {}{}. {}.", every(game.ask_every.value_or(1)),
                     goal, game.range ? fmt::format(" within {:.4g} cells", *game.range) : "",
                     game.edit_every ? "A door opens or shuts " + every(*game.edit_every)
                                     : "The map never changes");
}

}  // namespace

std::size_t Stream::count_goals() const {
  std::set<std::array<double, 3>> goals;
  for (const Query& trip : trips) goals.insert(goal_of(trip));
  return goals.size();
}

Stream random_stream(std::string map_name, const Problem& problem, const Game& game) {
  check_game(game, /*is_simulated=*/false);
  Stream stream{std::move(map_name),
                {problem.map, problem.map->resolved(problem.rules)},
                describe(game),
                game.agents.value(),
                frames_a_second(game)};
  const double rate = static_cast<double>(stream.agents) / game.ask_every.value_or(1);
  const double wanted = game.seconds.value_or(usual_seconds(game, rate));
  stream.frames = std::max(1, static_cast<int>(std::round(wanted * stream.fps)));
  const double seconds = stream.frames / stream.fps;
  const double count = std::max(1.0, std::round(rate * seconds));
  if (count + (game.edit_every ? seconds / *game.edit_every : 0) > max_events) {
    throw InputError(
        fmt::format("that makes over {} requests and edits: give fewer --seconds, or "
                    "a longer --ask-every",
                    rounded(max_events)));
  }

  Random random(game.seed.value_or(1));
  Traveller traveller(stream.problem, random.next());
  stream.island_share = traveller.island_share();
  stream.trips.resize(trip_count);
  for (Query& trip : stream.trips) trip = traveller.trip(game);
  stream.requests.resize(static_cast<std::size_t>(count));
  for (Stream::Request& request : stream.requests)
    request.frame = random.between(0, stream.frames - 1);
  std::ranges::sort(stream.requests, {}, &Stream::Request::frame);
  for (std::size_t i = 0; i < stream.requests.size(); ++i) stream.requests[i].trip = i % trip_count;
  if (game.edit_every) add_doors(stream, *game.edit_every, random.next());
  return stream;
}

Stream with_agents(const Stream& stream, std::uint64_t agents, int frames) {
  Stream crowd = stream;
  crowd.agents = agents;
  crowd.frames = std::min(frames, stream.frames);
  crowd.requests.clear();
  Random random(agents);
  const std::size_t count = stream.requests.size();
  double copies = static_cast<double>(agents) / static_cast<double>(stream.agents);
  for (std::size_t copy = 0; copies > 0; ++copy, copies -= 1) {
    const int shift = copy == 0 ? 0 : random.between(0, stream.frames - 1);
    const std::size_t first =
        std::ranges::lower_bound(stream.requests, shift, {}, &Stream::Request::frame) -
        stream.requests.begin();
    for (std::size_t i = first; i < first + count; ++i) {
      const auto [frame, trip] = stream.requests[i % count];
      const int shifted = frame - shift + (i < count ? 0 : stream.frames);
      if (shifted >= crowd.frames) break;
      const auto other = static_cast<std::uint32_t>((trip + copy * count) % stream.trips.size());
      if (random.chance(copies)) crowd.requests.push_back({shifted, other});
    }
  }
  std::ranges::sort(crowd.requests, {}, &Stream::Request::frame);
  return crowd;
}

}  // namespace navbench::detail::advice
