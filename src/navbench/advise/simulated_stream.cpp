#include "navbench/advise/simulated_stream.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"

namespace navbench::detail::advice {

Stream simulated_stream(const sim::Play& play) {
  const sim::Scenario& scenario = play.scenario;
  if (const std::vector<Rules> all = scenario.all_rules(); all.size() > 1) {
    throw InputError(
        fmt::format("advice is for one radius, but these agents search with {} and with {}: "
                    "give all groups one radius, or a count of 0 to leave some out",
                    all.front().radius, all.back().radius));
  }
  Rules rules = scenario.rules();
  rules.smoothing = scenario.search.rules.smoothing;
  Stream stream{.map_name = scenario.map_file.filename().string(),
                .problem = {scenario.world, rules},
                .agents = play.record.movers,
                .fps = static_cast<double>(scenario.tick_rate),
                .frames = scenario.ticks};
  for (const auto& [tick, edit] : play.record.edits)
    stream.edits.push_back({tick, {edit, scenario.ground_freed_by(edit)}});
  stream.edits_a_frame = static_cast<double>(stream.edits.size()) / stream.frames;
  for (const sim::Request& request : play.record.requests) {
    if (request.cause == sim::Cause::charge ||
        !scenario.world.is_free(request.query.start, rules.terrain))
      continue;
    stream.requests.push_back({request.tick, static_cast<std::uint32_t>(stream.trips.size())});
    stream.trips.push_back(request.query);
  }
  if (stream.trips.empty()) throw InputError("nobody in this simulation asks for a path");
  stream.source = fmt::format(
      "They ask what they asked in the simulation {}, played with {}.{}", scenario.title,
      scenario.algo.typed,
      scenario.search.reservations ? " The time of its reservations is not counted." : "");
  return stream;
}

}  // namespace navbench::detail::advice
