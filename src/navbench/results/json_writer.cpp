#include "navbench/results/json_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "navbench/results/fields.hpp"
#include "navbench/results/options_json.hpp"
#include "navbench/results/shards.hpp"

namespace navbench {
namespace detail {
namespace {

Json fields_json(bool of_run, const Run& run, const QueryRecord& record) {
  Json json = Json::object();
  for (const ResultField& field : result_fields()) {
    if (field.has(Use::of_run) != of_run || !field.has(Use::json | Use::json_if_set)) continue;
    Json value = field.write(run, record);
    if (!value.is_null() || field.has(Use::json)) json[field.name] = std::move(value);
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

Json job_json(const JobRecord& job) {
  Json json{{"id", job.id},
            {"map_file", job.map_file},
            {"context", context_json(job.context)},
            {"failures", omissions_json(job.failures)},
            {"skipped", omissions_json(job.skipped)}};
  if (job.level != LevelOptions()) json["level"] = options_to_json(level_option_table(), job.level);
  return json;
}

Json suite_json(const SuiteRecord& suite) {
  Json shards = Json::array();
  for (const Shard shard : suite.shards) shards.push_back(to_string(shard));
  return {{"name", suite.name}, {"hash", suite.hash}, {"shards", shards}, {"text", suite.text}};
}

}  // namespace

std::string rules_to_json(const Rules& rules) {
  return dumped(options_to_json(rule_table(), rules));
}

std::string level_options_to_json(const LevelOptions& options) {
  return dumped(options_to_json(level_option_table(), options));
}

ResultsWriter::ResultsWriter(const Context& context, Append append) : append_(std::move(append)) {
  append_(fmt::format("{{\n \"schema\": {},\n \"context\": {},\n \"runs\": [", Results::schema,
                      dumped(context_json(context))));
}

void ResultsWriter::add(const Run& run) {
  std::string text = std::exchange(has_runs_, true) ? ",\n  {\n" : "\n  {\n";
  const Json heading = fields_json(/*of_run=*/true, run, {});
  for (const auto& field : heading.items()) {
    text += fmt::format("   \"{}\": {},\n", field.key(), dumped(field.value()));
  }
  text += "   \"queries\": [";
  for (const QueryRecord& record : run.queries) {
    text += &record == run.queries.data() ? "\n    " : ",\n    ";
    text += dumped(fields_json(/*of_run=*/false, run, record));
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
