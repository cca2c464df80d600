#include "navbench/results/json_writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "navbench/results/json_text.hpp"
#include "navbench/results/names.hpp"
#include "navbench/results/shards.hpp"

namespace navbench {
namespace detail {
namespace {

/// A whole number is written without ".0", so that a script can use a grid path as indices.
Json coordinate(double at) {
  return std::abs(at) < 0x1p53 && at == std::floor(at) ? Json(static_cast<std::int64_t>(at))
                                                       : Json(at);
}

Json point_json(Position point, int dimensions) {
  Json json = Json::array({coordinate(point.x), coordinate(point.y)});
  if (dimensions == 3) json.push_back(coordinate(point.z));
  return json;
}

/// Rules at their defaults are left out, so that a file stays comparable when rules are added.
Json rules_json(const Rules& rules) {
  Json json{{"moves", rules.moves}, {"cut_corners", rules.cut_corners}};
  if (rules.terrain != Terrain()) json["costs"] = rules.terrain.to_string();
  if (rules.budget.max_expanded) json["max_expanded"] = *rules.budget.max_expanded;
  if (rules.budget.timeout_ms) json["timeout_ms"] = *rules.budget.timeout_ms;
  if (rules.snap_radius > 0) json["snap"] = rules.snap_radius;
  if (rules.cost_array.is_set()) json["cost_array"] = rules.cost_array.hash();
  if (!rules.entry_costs.empty()) json["entry_cost"] = navbench::to_string(rules.entry_costs);
  for (const Obstacle& obstacle : rules.obstacles) {
    json["avoid"].push_back(point_json(obstacle.at, obstacle.dimensions));
    json["avoid"].back().push_back(coordinate(obstacle.radius));
  }
  if (rules.avoid_cost != Obstacle::default_cost) json["avoid_cost"] = rules.avoid_cost;
  if (rules.extra_cost.is_set()) json["extra_cost"] = rules.extra_cost.name();
  if (rules.turn_cost > 0) json["turn_cost"] = rules.turn_cost;
  if (rules.radius > 0) json["radius"] = rules.radius;
  if (rules.smoothing != Smoothing::none) json["smooth"] = to_string(rules.smoothing);
  if (rules.update != UpdateMode::dynamic) json["update"] = to_string(rules.update);
  return json;
}

Json summary_json(const Summary& summary) {
  Json json{{"queries", summary.queries},
            {"found", summary.found},
            {"no_path", summary.no_path},
            {"wrong", summary.wrong},
            {"expanded", or_null(summary.expanded)},
            {"generated", or_null(summary.generated)},
            {"time_ns", summary.time_ns},
            {"median_ns", summary.median_ns},
            {"p99_ns", summary.p99_ns},
            {"length_ratio", or_null(summary.length_ratio)}};
  if (summary.update_ns) {
    json["update_ns"] = *summary.update_ns;
    json["hit"] = summary.hit;
    json["missed"] = summary.missed;
  }
  return json;
}

Json level_json(const LevelRecord& level) {
  const auto& [origin, cell_size, up, yaw] = level.frame;
  return {{"origin", point_json(origin, 3)},
          {"cell_size", cell_size},
          {"up", to_string(up)},
          {"yaw", yaw},
          {"cells_ns", level.cells_ns},
          {"path_coordinates", level.path_coordinates}};
}

Json heading_json(const Run& run) {
  Json json{{"map", run.map},
            {"map_hash", run.map_hash},
            {"queries_source", run.queries_source},
            {"queries_hash", run.queries_hash},
            {"rules", rules_json(run.rules)},
            {"algo", run.algo},
            {"guarantee", to_string(run.guarantee)},
            {"bound", run.guarantee == Guarantee::bounded ? Json(run.bound) : Json()},
            {"complete", run.complete},
            {"caveat", or_null(run.caveat)},
            {"twin", or_null(run.twin)},
            {"twin_caveat", or_null(run.twin_caveat)},
            {"build_ns", run.build_ns},
            {"prepare_ns", run.prepare_ns},
            {"graph_bytes", run.graph_bytes},
            {"index_bytes", run.index_bytes},
            {"scratch_bytes", run.scratch_bytes},
            {"pass_ns", run.pass_ns},
            {"summary", summary_json(summarize(run))}};
  if (!run.own_limit.empty()) json["own_limit"] = run.own_limit;
  if (run.level) json["level"] = level_json(*run.level);
  if (run.job) json["job"] = *run.job;
  if (!run.family.empty()) json["family"] = run.family;
  if (const auto& updates = run.updates) {
    json["updates"] = {{"edits", updates->edits},
                       {"count", updates->count},
                       {"time_ns", updates->time_ns},
                       {"worst_ns", updates->worst_ns}};
  }
  return json;
}

Json query_json(const QueryRecord& record, const Run& run) {
  const auto cell = [&run](Cell at) { return point_json(centre_of(at), run.dimensions()); };
  const Result& result = record.result;
  Json json = Json::object();
  json["id"] = record.id;
  json["start"] = cell(record.query.start);
  json["goal"] = cell(record.query.goal);
  json["status"] = to_string(result.status);
  json["cost"] = or_null(result.cost);
  json["reference"] = or_null(record.reference);
  json["expanded"] = or_null(result.expanded);
  json["generated"] = or_null(result.generated);
  json["time_ns"] = record.time_ns;
  json["optimum"] = or_null(record.optimum);
  json["oracle"] = oracle_names.at(static_cast<int>(record.oracle));
  json["fault"] = or_null(record.fault);
  if (record.version) json["version"] = *record.version;
  if (record.stale != Stale::no) json["stale"] = stale_names.at(static_cast<int>(record.stale));
  if (record.unstable) json["unstable"] = true;
  if (!result.message.empty()) json["message"] = result.message;
  if (result.snapped) {
    json["snapped_start"] = cell(result.snapped->start);
    json["snapped_goal"] = cell(result.snapped->goal);
  }
  if (result.through_obstacle) json["through_obstacle"] = *result.through_obstacle;
  if (record.smooth_ns) json["smooth_ns"] = *record.smooth_ns;
  if (const auto& quality = record.quality) {
    json["length"] = quality->length;
    if (run.level) json["world_length"] = quality->length * run.level->frame.cell_size;
    json["turns"] = quality->turns;
    json["turning_degrees"] = quality->turning_degrees;
    json["clearance"] = quality->clearance;
  }
  if (run.has_paths) {
    json["path_kind"] = path_kind_names.at(static_cast<int>(result.path.kind));
    Json& points = json["path"] = Json::array();
    for (const Position point : result.path.points) {
      points.push_back(point_json(point, run.path_dimensions()));
    }
  }
  return json;
}

Json omissions_json(const std::vector<Omission>& omissions) {
  Json json = Json::array();
  for (const auto& [algo, message] : omissions) {
    json.push_back({{"algo", or_null(algo)}, {"message", message}});
  }
  return json;
}

/// Only those that are set, by the names of their flags.
Json level_options_json(const LevelOptions& options) {
  Json json = Json::object();
  for (const auto& [name, field] : level_numbers) {
    if (options.*field) json[name] = *(options.*field);
  }
  if (options.up) json["up"] = navbench::to_string(*options.up);
  if (options.fill) json["fill"] = true;
  if (options.walk) json["walk"] = true;
  if (options.heights) json["heights"] = *options.heights;
  if (options.unknown_is_free) json["unknown"] = *options.unknown_is_free ? "free" : "blocked";
  return json;
}

Json job_json(const JobRecord& job) {
  Json json{{"id", job.id},
            {"map_file", job.map_file},
            {"context", context_json(job.context)},
            {"failures", omissions_json(job.failures)},
            {"skipped", omissions_json(job.skipped)}};
  if (job.level != LevelOptions()) json["level"] = level_options_json(job.level);
  return json;
}

Json suite_json(const SuiteRecord& suite) {
  Json shards = Json::array();
  for (const Shard shard : suite.shards) shards.push_back(to_string(shard));
  return {{"name", suite.name}, {"hash", suite.hash}, {"shards", shards}, {"text", suite.text}};
}

}  // namespace

std::string rules_to_json(const Rules& rules) { return dumped(rules_json(rules)); }

std::string level_options_to_json(const LevelOptions& options) {
  return dumped(level_options_json(options));
}

ResultsWriter::ResultsWriter(const Context& context, Append append) : append_(std::move(append)) {
  append_(fmt::format("{{\n \"schema\": {},\n \"context\": {},\n \"runs\": [", Results::schema,
                      dumped(context_json(context))));
}

void ResultsWriter::add(const Run& run) {
  std::string text = std::exchange(has_runs_, true) ? ",\n  {\n" : "\n  {\n";
  const Json heading = heading_json(run);
  for (const auto& field : heading.items()) {
    text += fmt::format("   \"{}\": {},\n", field.key(), dumped(field.value()));
  }
  text += "   \"queries\": [";
  for (const QueryRecord& record : run.queries) {
    text += &record == run.queries.data() ? "\n    " : ",\n    ";
    text += dumped(query_json(record, run));
  }
  text += "\n   ]\n  }";
  append_(text);
}

void ResultsWriter::finish(const std::optional<SuiteRecord>& suite,
                           const std::vector<JobRecord>& jobs) {
  append_("\n ]");
  if (suite) append_(",\n \"suite\": " + dumped(suite_json(*suite)));
  for (const JobRecord& job : jobs) {
    append_((&job == jobs.data() ? ",\n \"jobs\": [\n  " : ",\n  ") + dumped(job_json(job)));
  }
  append_(jobs.empty() ? "\n}\n" : "\n ]\n}\n");
}

}  // namespace detail

std::string results_to_json(const Results& results) {
  std::string text;
  detail::ResultsWriter writer(results.context, [&text](std::string_view piece) { text += piece; });
  for (const Run& run : results.runs) writer.add(run);
  writer.finish(results.suite, results.jobs);
  return text;
}

}  // namespace navbench
