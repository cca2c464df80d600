#include "navbench/sim/replay_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/render/page_script.hpp"
#include "navbench/results/json_text.hpp"
#include "navbench/sim/outcome.hpp"
#include "navbench/sim/vectors.hpp"
#include "sim_page_text.hpp"

// The page gets three pieces of JSON. The report and the conditions have all of the user's text.
// The films have only numbers, in flat lists whose rows page/film.js names.
namespace navbench::detail::sim {
namespace {

using Numbers = std::vector<std::int64_t>;

/// Positions are whole numbers of these parts of a cell.
constexpr double parts_a_cell = 50;

std::int64_t fine(double length) { return std::llround(length * parts_a_cell); }
std::string list(const Numbers& numbers) { return fmt::format("[{}]", fmt::join(numbers, ",")); }
std::string list(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

void add_point(Numbers& numbers, Position at) {
  numbers.insert(numbers.end(), {fine(at.x), fine(at.y), fine(at.z)});
}

/// Lengths of runs, free and blocked in turn. In a large map, each stands for `scale` cells a side,
/// and is blocked if any of those is.
std::string map_of(const World& world, const Terrain& terrain) {
  const std::uint64_t most_cells = world.dimensions() == 2 ? 1 << 22 : 1 << 21;
  const Extent full = world.extent();
  int scale = 1;
  const auto shrunk = [&](int side) { return (side + scale - 1) / scale; };
  const auto size = [&] {
    return Extent{shrunk(full.width), shrunk(full.height), shrunk(full.depth)};
  };
  while (size().cells() > most_cells) ++scale;
  const Extent extent = size();
  Numbers runs{0};
  for_each_cell(box_of(extent), [&](Cell cell) {
    const Cell low{cell.x * scale, cell.y * scale, cell.z * scale};
    bool is_blocked = false;
    for_each_cell(clipped(box_of({scale, scale, scale}, low), full),
                  [&](Cell part) { is_blocked = is_blocked || !world.is_free(part, terrain); });
    if (is_blocked != (runs.size() % 2 == 0)) runs.push_back(0);
    ++runs.back();
  });
  return fmt::format(R"({{"dimensions":{},"size":[{},{},{}],"scale":{},"runs":{}}})",
                     world.dimensions(), full.width, full.height, full.depth, scale, list(runs));
}

/// Each agent's poses at every `stride` ticks and at its last, as changes from the pose before. Its
/// states are exact.
std::string agents_of(const Play& play, int stride) {
  using Row = std::array<std::int64_t, 5>;
  struct Track {
    int first = -1;
    int last = -1;
    Row row{};
    Numbers poses{};
    Numbers states{};
    /// The ticks in which a target's engines go on and off, in turn.
    Numbers engines{};
    /// Those in which it leaves the map to wait for room, and comes back.
    Numbers absences{};
    int next = 0;
  };
  const Record& record = play.record;
  std::vector<Track> tracks(record.groups.size());
  for (const Film::Pose& pose : record.film->poses) tracks[pose.agent].last = pose.tick;
  for (const Film::Pose& pose : record.film->poses) {
    Track& track = tracks[pose.agent];
    if (track.first < 0) track.first = track.next = pose.tick;
    if (track.next < pose.tick)
      track.absences.insert(track.absences.end(), {track.next, pose.tick});
    for (; track.next < pose.tick; ++track.next) {
      if ((track.next - track.first) % stride == 0)
        track.poses.resize(track.poses.size() + track.row.size());
    }
    ++track.next;
    const auto state = static_cast<std::int64_t>(pose.state);
    if (track.states.empty() || track.states.back() != state) {
      track.states.insert(track.states.end(), {pose.tick, state});
    }
    const bool is_target = play.scenario.groups[record.groups[pose.agent]].role == Role::target;
    if (is_target && pose.engines_on != (track.engines.size() % 2 == 1))
      track.engines.push_back(pose.tick);
    if ((pose.tick - track.first) % stride != 0 && pose.tick != track.last) continue;
    const auto [x, y, z] = pose.facing;
    const Row row{fine(pose.position[0]), fine(pose.position[1]), fine(pose.position[2]),
                  std::llround(std::atan2(y, x) / radians(1)),
                  std::llround(std::atan2(z, std::hypot(x, y)) / radians(1))};
    for (std::size_t i = 0; i < row.size(); ++i) track.poses.push_back(row[i] - track.row[i]);
    track.row = row;
  }
  std::vector<std::string> agents;
  agents.reserve(tracks.size());
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const Track& track = tracks[i];
    agents.push_back(
        fmt::format(R"({{"group":{},"first":{},"last":{},"poses":{},"states":{},"engines":{},)"
                    R"("absences":{}}})",
                    record.groups[i], track.first, track.last, list(track.poses),
                    list(track.states), list(track.engines), list(track.absences)));
  }
  return list(agents);
}

std::string groups_of(const Scenario& scenario) {
  std::vector<std::string> groups;
  groups.reserve(scenario.groups.size());
  for (const Group& group : scenario.groups) {
    Numbers route;
    for (const Cell cell : group.route) add_point(route, centre_of(cell));
    const Senses& senses = group.senses;
    groups.push_back(fmt::format(
        R"({{"sight":{},"alertSight":{},"cone":{},"hearing":{},"speed":{},"radius":{},"route":{}}})",
        senses.sight, senses.alert_sight, senses.cone, senses.hearing, group.build.speed,
        scenario.rules_of(group).radius, list(route)));
  }
  return list(groups);
}

/// Each route once, however many guards share it.
std::string patrols_of(const Film& film) {
  std::set<const std::vector<Cell>*> seen{nullptr};
  std::vector<std::string> patrols;
  for (const auto& patrol : film.patrols) {
    if (!seen.insert(patrol.get()).second) continue;
    Numbers points;
    for (const Cell cell : *patrol) add_point(points, centre_of(cell));
    patrols.push_back(list(points));
  }
  return list(patrols);
}

std::string film_of(const Play& play) {
  constexpr std::size_t most_poses = 500'000;
  const Record& record = play.record;
  const Film& film = *record.film;
  const int stride =
      std::max(play.scenario.ticks_in(0.1), static_cast<int>(film.poses.size() / most_poses) + 1);
  Numbers loads;
  for (const Load& load : record.ticks) {
    for (const std::uint64_t count : {load.expanded, load.requests, load.pending}) {
      loads.push_back(static_cast<std::int64_t>(count));
    }
    loads.insert(loads.end(), {load.search_ns, load.smooth_ns, load.booking_ns, load.update_ns});
  }
  std::vector<std::string> lines;
  lines.reserve(film.lines.size());
  for (const auto& [tick, agent, points] : film.lines) {
    Numbers line{tick, static_cast<std::int64_t>(agent)};
    // A curve has many more points than the eye can tell apart.
    constexpr double finest = 0.75;
    const Position* kept = nullptr;
    for (const Position& point : points) {
      if (kept != nullptr && &point != &points.back() && distance(*kept, point) < finest) continue;
      add_point(line, point);
      kept = &point;
    }
    lines.push_back(list(line));
  }
  Numbers blocks;
  for (const auto& [tick, id, box] : film.blocks) {
    blocks.insert(blocks.end(), {tick, static_cast<std::int64_t>(id), box.low.x, box.low.y,
                                 box.low.z, box.high.x, box.high.y, box.high.z});
  }
  Numbers incidents;
  for (const auto& [tick, kind, at] : film.incidents) {
    incidents.insert(incidents.end(), {tick, static_cast<std::int64_t>(kind)});
    add_point(incidents, at);
  }
  return fmt::format(R"({{"parts":{},"stride":{},"states":["{}"],"map":{},"groups":{},"agents":{},)"
                     R"("loads":{},"lines":{},"blocks":{},"incidents":{},"patrols":{}}})",
                     parts_a_cell, stride, fmt::join(state_names, "\",\""),
                     map_of(play.scenario.world, play.scenario.terrain()), groups_of(play.scenario),
                     agents_of(play, stride), list(loads), list(lines), list(blocks),
                     list(incidents), patrols_of(film));
}

/// For each run, its rules and its budget in the words of the tables.
std::string conditions_of(const std::string& report) {
  Json all = Json::array();
  for (PlayFigures& run : read_play_figures(report, "")) {
    run.settings.clear();
    const GameRuns game({std::move(run)});
    Lines lines = describe_caveats(game);
    lines.insert(lines.begin(), game.heading.back());
    all.push_back(lines);
  }
  return dumped(all);
}

/// JSON has these only inside strings, where the escape means the same and cannot end the element.
std::string without_markup(std::string_view json) {
  std::string safe;
  for (const char letter : json) {
    safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return safe;
}

}  // namespace

std::string replay_page(std::span<const Play> plays) {
  std::vector<std::string> films;
  films.reserve(plays.size());
  for (const Play& play : plays) films.push_back(film_of(play));
  const std::string report = render(plays, Format::json);
  return fmt::format(R"({}<style>
{}</style>
<script type="application/json" id="report">{}</script>
<script type="application/json" id="conditions">{}</script>
<script type="application/json" id="films">{}</script>
<script type="module">
{}{}{}{}{}{}</script>
</html>
)",
                     sim_page::page_html, sim_page::page_css, without_markup(report),
                     without_markup(conditions_of(report)), list(films), drawing_script(),
                     sim_page::film_js, sim_page::views_js, sim_page::stage_js, sim_page::chart_js,
                     sim_page::player_js);
}

}  // namespace navbench::detail::sim
