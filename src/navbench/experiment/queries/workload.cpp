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

void check(const QueryRequest& request) {
  const bool given[] = {request.scenario.has_value(), !request.queries.empty(),
                        request.random.has_value()};
  if (std::ranges::count(given, true) > 1) {
    throw InputError("choose the queries in one way: --scen, --from with --to, or --random");
  }
  if (request.sample == 0U || request.random == 0U) throw InputError("ask for at least one query");
}

void use_file(Workload& workload, const fs::path& file, const Rules& rules,
              const QueryRequest& request, const Notify& notify) {
  ScenarioOptions options{.map_name = workload.map_name,
                          .allow_outside = rules.snap_radius > 0,
                          .limits = request.limits};
  if (request.scale_map) {
    const Extent before = workload.map->cells("--scale-map").extent();
    workload.map = scaled_to_scenario(workload.world(), file, options);
    if (const World& world = workload.world(); world.extent() != before) {
      workload.is_scaled = true;
      notify(fmt::format("the map is scaled from {} to {}", to_string(before, world.dimensions()),
                         to_string(world.extent(), world.dimensions())));
    }
  }
  options.warn = request.warn;
  workload.scenario = load_map_scenario(file, workload.map, options);

  const std::size_t total = workload.scenario.queries.size();
  const std::size_t usual =
      request.scenario ? QueryRequest::all : workload.map->usual_query_count();
  const std::string name = file.filename().string();
  take_sample(workload, request.sample.value_or(usual), "in " + name);
  if (request.scenario) return;
  notify(request.sample || usual >= total
             ? fmt::format("the queries are from {}, beside the map", printable(name))
             : fmt::format("taking a sample of {}, beside the map; --sample all runs them all",
                           printable(workload.source)));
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
  const char* region = !in_main_region                    ? ""
                       : is_air_of_mesh(workload.world()) ? " within the level"
                                                          : " on the largest island";
  take_sample(workload, sample, fmt::format("at random{} (seed {})", region, seed));
}

std::optional<fs::path> scenario_beside(const fs::path& map_file, const QueryRequest& request) {
  if (!request.beside) return find_scenario(map_file);
  return request.beside->empty() ? std::nullopt : request.beside;
}

void use_given(Workload& workload, const QueryRequest& request) {
  auto& queries = workload.scenario.queries;
  for (const Query query : request.queries) queries.push_back({queries.size(), query});
  take_sample(workload, request.sample.value_or(QueryRequest::all), "as given");
}

}  // namespace

Workload choose_queries(const Map& map, const fs::path& map_file, const Rules& rules,
                        const QueryRequest& request, const Notify& notify,
                        std::span<const Problem> others) {
  check(request);
  const bool unspecified =
      !request.scenario && request.queries.empty() && !request.random && !request.seed;
  // A scenario is in cells, and a level's depend on how it is loaded.
  const bool looks_beside =
      unspecified && !map_file.empty() && !(map->level() && map->level()->mesh);
  const auto file = looks_beside ? scenario_beside(map_file, request) : request.scenario;
  if (request.scale_map && !file) {
    throw InputError("--scale-map needs a scenario file to take the size from");
  }

  Workload workload{map_file.filename().string(), map, {}};
  if (file) {
    use_file(workload, *file, rules, request, notify);
  } else if (!request.queries.empty()) {
    use_given(workload, request);
  } else {
    use_random(workload, rules, request, others);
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

std::string hash_queries(std::span<const ScenarioQuery> queries) {
  Hash hash;
  for (const ScenarioQuery& entry : queries) {
    for (const Cell cell : {entry.query.start, entry.query.goal}) {
      for (const int coordinate : {cell.x, cell.y, cell.z}) hash.add(coordinate);
    }
  }
  return hash.hex();
}

}  // namespace navbench::detail
