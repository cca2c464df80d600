#include "navbench/experiment/queries/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/load.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

void check(const QueryRequest& request, const Map& map) {
  const bool given[] = {!request.scenarios.empty(), !request.queries.empty(),
                        request.random.has_value()};
  if (std::ranges::count(given, true) > 1) {
    throw InputError("choose the queries in one way: --scen, --from with --to, or --random");
  }
  if (request.lengths && (given[1] || given[2] || (request.seed && !given[0])))
    throw InputError("--lengths goes with a scenario, as other queries have no lengths");
  if (!request.more_goals.empty() && map->polygons() != nullptr)
    throw InputError("several goals need cells or a graph: on a polygon mesh, give one goal");
  if (request.sample == 0U || request.random == 0U) throw InputError("ask for at least one query");
}

/// Ids run on from one file to the next, and the coarsest rounding holds for all.
void append(Scenario& all, const Scenario& more) {
  all.buckets.resize(all.queries.size());
  all.buckets.insert(all.buckets.end(), more.buckets.begin(), more.buckets.end());
  for (const ScenarioQuery& asked : more.queries)
    all.queries.push_back({all.queries.size(), asked.query, asked.reference});
  all.tolerance = {std::max(all.tolerance.absolute, more.tolerance.absolute),
                   std::max(all.tolerance.relative, more.tolerance.relative)};
}

void read_files(Workload& workload, std::span<const fs::path> files,
                const ScenarioOptions& options) {
  Scenario& all = workload.scenario = load_map_scenario(files.front(), workload.map, options);
  workload.is_from_file = true;
  if (files.size() > 1) workload.files = {{files.front().filename().string(), 0}};
  for (const fs::path& file : files.subspan(1)) {
    workload.files.push_back({file.filename().string(), all.queries.size()});
    append(all, load_map_scenario(file, workload.map, options));
    if (all.queries.size() > options.limits.queries) {
      throw InputError(file.string(), "with the files before it, this has more queries than " +
                                          limit_and_remedy(options.limits, &Limits::queries,
                                                           2 * all.queries.size()));
    }
  }
}

void set_lengths(Workload& workload, Lengths lengths, const Rules& rules, const Notify& notify) {
  workload.lengths = lengths;
  if (lengths == Lengths::ignore) {
    for (ScenarioQuery& asked : workload.scenario.queries) asked.reference.reset();
    return;
  }
  if (workload.map->polygons() != nullptr) {
    if (lengths == Lengths::euclidean) return;
    throw InputError(fmt::format(
        "--lengths {} counts grid moves, and a polygon mesh has none: use euclidean or ignore",
        to_string(lengths)));
  }
  workload.map->cells("--lengths");
  if (lengths == Lengths::four && rules.has_diagonals())
    notify(fmt::format("the lengths are checked only with --moves {}",
                       2 * workload.map->dimensions()));
}

/// Returns the number of queries in them.
std::size_t use_files(Workload& workload, std::span<const fs::path> files, const Rules& rules,
                      const QueryRequest& request, const Notify& notify) {
  ScenarioOptions options{.map_name = workload.map_name,
                          .allow_outside = rules.snap_radius > 0,
                          .limits = request.limits};
  if (request.scale_map) {
    const Extent before = workload.map->cells("--scale-map").extent();
    workload.map = scaled_to_scenario(workload.world(), files.front(), options);
    if (const World& world = workload.world(); world.extent() != before) {
      workload.is_scaled = true;
      notify(fmt::format("the map is scaled from {} to {}", to_string(before, world.dimensions()),
                         to_string(world.extent(), world.dimensions())));
    }
  }
  options.warn = request.warn;
  read_files(workload, files, options);
  if (request.lengths) set_lengths(workload, *request.lengths, rules, notify);
  const std::size_t total = workload.scenario.queries.size();
  const std::string first = files.front().filename().string();
  take_sample(workload,
              request.sample.value_or(request.scenarios.empty() ? workload.map->usual_query_count()
                                                                : QueryRequest::all),
              files.size() == 1 ? "in " + first
                                : fmt::format("in {} scenarios, {} to {}", files.size(), first,
                                              workload.files.back().name));
  return total;
}

/// For a scenario that nobody named.
void tell_of(const fs::path& file, const fs::path& map_file, const Workload& workload,
             bool is_whole, const Notify& notify) {
  const std::string where = file.parent_path() == map_file.parent_path()
                                ? "beside the map"
                                : "in " + printable(file.parent_path().string());
  notify(is_whole ? fmt::format("the queries are from {}, {}", printable(file.filename().string()),
                                where)
                  : fmt::format("taking a sample of {}, {}; --sample all runs them all",
                                printable(workload.source), where));
}

/// `others` are the same level at other cell sizes.
void use_random(Workload& workload, const Rules& rules, const QueryRequest& request,
                std::span<const Problem> others) {
  const std::size_t sample = request.sample.value_or(QueryRequest::all);
  const std::size_t count = request.random.value_or(
      sample == QueryRequest::all ? workload.map->usual_query_count() : sample);
  if (count > request.limits.queries) {
    throw InputError(fmt::format("{} random queries are more than {}", count,
                                 limit_and_remedy(request.limits, &Limits::queries, count)));
  }
  const std::uint64_t seed = request.seed.value_or(QueryRequest::default_seed);
  // Much of a level is sky, roofs, tops of walls and the insides of solids.
  const bool in_main_region = workload.map->level() != nullptr && !request.random;
  workload.scenario =
      in_main_region || !others.empty()
          ? level_queries({workload.map, rules}, others, in_main_region, count, seed)
          : workload.map->random_queries(rules, count, seed);
  const char* region = !in_main_region ? ""
                       : workload.map->has_cells() && is_air_of_mesh(workload.world())
                           ? " within the level"
                           : " on the largest island";
  take_sample(workload, sample, fmt::format("at random{} (seed {})", region, seed));
}

std::optional<fs::path> scenario_beside(const fs::path& map_file, const QueryRequest& request) {
  if (!request.beside) return find_scenario(map_file);
  return request.beside->empty() ? std::nullopt : request.beside;
}

void use_given(Workload& workload, const QueryRequest& request) {
  auto& queries = workload.scenario.queries;
  for (const Query& query : request.queries) queries.push_back({queries.size(), query});
  workload.more_goals = request.more_goals;
  take_sample(workload, request.sample.value_or(QueryRequest::all), "as given");
}

}  // namespace

Workload choose_queries(const Map& map, const fs::path& map_file, const Rules& rules,
                        const QueryRequest& request, const Notify& notify,
                        std::span<const Problem> others) {
  check(request, map);
  const bool unspecified =
      request.scenarios.empty() && request.queries.empty() && !request.random && !request.seed;
  // A scenario is in cells, and a level's depend on how it is loaded.
  const Level* level = map->level();
  const bool looks_beside =
      unspecified && !map_file.empty() && !(level && (level->mesh || level->floors));
  const auto found = looks_beside ? scenario_beside(map_file, request) : std::nullopt;
  const std::vector<fs::path> files = found ? std::vector{*found} : request.scenarios;
  if (request.scale_map && files.empty()) {
    throw InputError("--scale-map needs a scenario file to take the size from");
  }
  if (request.lengths && files.empty())
    throw InputError("--lengths goes with a scenario, and none was found for the map");

  Workload workload{map_file.filename().string(), map, {}};
  if (map->polygons() != nullptr) workload.lengths = Lengths::euclidean;
  if (!files.empty()) {
    const std::size_t total = use_files(workload, files, rules, request, notify);
    if (found)
      tell_of(*found, map_file, workload,
              request.sample || workload.scenario.queries.size() == total, notify);
  } else if (!request.queries.empty()) {
    use_given(workload, request);
  } else {
    use_random(workload, rules, request, others);
    // An edited map has lost its file, and with it any scenario.
    const bool is_edited = map->has_cells() && map->cells().version() > 0;
    workload.is_fallback = unspecified && (!map_file.empty() || is_edited);
    if (unspecified && map->level() != nullptr) {
      notify(fmt::format("taking {}; --sample N asks for more", workload.source));
    } else if (unspecified) {
      notify(
          fmt::format("no scenario file is beside the map, so it gets a sample of {}; "
                      "--random N asks for more",
                      workload.source));
    }
  }
  return workload;
}

void take_sample(Workload& workload, std::size_t sample, const std::string& origin) {
  auto& queries = workload.scenario.queries;
  const std::size_t total = queries.size();
  workload.source = fmt::format("{} {} {}", total, total == 1 ? "query" : "queries", origin);
  if (sample >= total) return;
  queries = evenly_spaced(queries, sample);
  workload.source = fmt::format("{} of the {}", sample, workload.source);
}

std::vector<ScenarioQuery> evenly_spaced(std::span<const ScenarioQuery> queries,
                                         std::size_t count) {
  count = std::min(count, queries.size());
  std::vector<ScenarioQuery> sample;
  sample.reserve(count);
  for (std::size_t i = 0; i < count; ++i) sample.push_back(queries[i * queries.size() / count]);
  return sample;
}

std::string hash_queries(std::span<const ScenarioQuery> queries, std::span<const Cell> more_goals) {
  Hash hash;
  const auto add = [&hash](Cell cell) {
    for (const int coordinate : {cell.x, cell.y, cell.z}) hash.add(coordinate);
  };
  for (const ScenarioQuery& entry : queries) {
    add(entry.query.start);
    add(entry.query.goal);
    std::ranges::for_each(more_goals, add);
    if (!entry.query.points) continue;
    // Adding 0 makes -0 the same as 0.
    for (const Position end : {entry.query.points->start, entry.query.points->goal})
      hash.add(fmt::format("{},{};", end.x + 0.0, end.y + 0.0));
  }
  return hash.hex();
}

}  // namespace navbench::detail
