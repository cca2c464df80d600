#include "navbench/report/digest.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/json_text.hpp"
#include "navbench/results/json_writer.hpp"
#include "navbench/results/options_json.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t most_rows = 5000;
constexpr std::size_t most_lines = 200;
constexpr std::size_t most_points = 6000;
constexpr std::size_t most_worst = 8;
constexpr std::size_t most_text = 100'000;

/// {"items": the first few, "total": how many there are}.
template <class Items, class Convert>
Json first_of(const Items& items, std::size_t most, Convert convert) {
  Json kept = Json::array();
  for (const auto& item : items) {
    if (kept.size() == most) break;
    kept.push_back(convert(item));
  }
  return {{"items", std::move(kept)}, {"total", items.size()}};
}

Json lines_json(const Lines& lines) { return first_of(lines, most_lines, std::identity()); }

Json value_json(const std::optional<Ratio>& ratio) { return ratio ? Json(ratio->value) : Json(); }

Json standing_json(const Standing& standing) {
  const auto queries = static_cast<double>(standing.queries);
  return {{"algo", standing.label},
          {"optimal", standing.is_optimal},
          {"euclidean optimal", standing.is_euclidean_optimal},
          {"unranked", or_null(standing.unranked)},
          {"maps", standing.maps},
          {"queries", standing.queries},
          {"found", standing.found},
          {"wrong", standing.wrong},
          {"expanded",
           standing.expanded ? Json(static_cast<double>(*standing.expanded) / queries) : Json()},
          {"time_ns", static_cast<double>(standing.time_ns) / queries},
          {"setup_ns", standing.setup_ns / static_cast<std::int64_t>(standing.maps)},
          {"load_ns", or_null(standing.load_ns.value())},
          {"first_move_ns", or_null(standing.first_move_ns.value())},
          {"over_least", or_null(standing.over_least_expansions.value())},
          {"bytes", standing.bytes},
          {"length", or_null(standing.length_ratio)},
          {"mean_excess", or_null(standing.mean_excess)},
          {"worst_excess", or_null(standing.worst_excess)},
          {"relative_time", value_json(standing.relative_time)},
          {"relative_time_interval", interval(standing.relative_time)},
          {"level_with", standing.level_with},
          {"twin", or_null(standing.twin)},
          {"twin_differs", !standing.twin_caveats.empty()},
          {"has_every_ratio", standing.twin_maps == standing.maps},
          {"speed_up", value_json(standing.speed_up)},
          {"speed_up_interval", interval(standing.speed_up)},
          {"is_level_with_twin", standing.speed_up && standing.speed_up->is_level()}};
}

/// As many of the families as have `most_rows` standings between them.
Json families_json(const std::vector<Family>& families) {
  std::size_t rows = 0;
  const auto too_many = std::ranges::find_if(families, [&rows](const Family& family) {
    return std::exchange(rows, rows + family.standings.size()) >= most_rows;
  });
  return first_of(families, too_many - families.begin(), [](const Family& family) {
    return Json{{"name", with_rules(family.name, family.rules)},
                {"maps", family.maps},
                {"standings", first_of(family.standings, most_rows, standing_json)["items"]}};
  });
}

/// The worst query of each run by `badness`, and then the worst of those.
template <class Badness>
Json worst_json(const Results& results, Badness badness) {
  struct Entry {
    double badness;
    const Run* run;
    const QueryRecord* record;
  };
  std::vector<Entry> entries;
  for (const Run& run : results.runs) {
    const auto worst = std::ranges::max_element(run.queries, {}, badness);
    if (worst != run.queries.end() && badness(*worst) > 0)
      entries.push_back({badness(*worst), &run, &*worst});
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(-entry.badness, entry.run); });
  // Each algorithm's own worst comes first, or the slowest algorithm would fill the list.
  std::set<std::string_view> seen;
  std::vector<Entry> firsts;
  std::vector<Entry> others;
  for (const Entry& entry : entries)
    (seen.insert(entry.run->algo).second ? firsts : others).push_back(entry);
  const std::size_t most = std::clamp(firsts.size(), most_worst, most_lines);
  firsts.insert(firsts.end(), others.begin(), others.end());

  return first_of(firsts, most, [&results](const Entry& entry) {
    const auto& [bad, run, record] = entry;
    const auto job = std::ranges::find(results.jobs, run->job, &JobRecord::id);
    return Json{{"algo", run->algo},
                {"label", run->label()},
                {"map", with_rules(map_name(*run), run->rules)},
                {"map_file", job == results.jobs.end() ? run->map : job->map_file},
                {"level", Json::parse(level_options_to_json(
                              job == results.jobs.end() ? LevelOptions() : job->level))},
                {"rules", rules_json(*run)},
                {"is_replayed", run->updates.has_value()},
                {"is_euclidean", run->metric == Metric::euclidean},
                {"has_excess", excess_of(*record).has_value()},
                {"id", record->id},
                {"start", name_ends(record->query, run->dimensions())[0]},
                {"goal", name_ends(record->query, run->dimensions())[1]},
                {"time_ns", record->time_ns},
                {"expanded", or_null(record->result.expanded)},
                {"badness", bad},
                {"fault", or_null(record->fault)}};
  });
}

double length_if_long(const QueryRecord& record) {
  const auto excess = excess_of(record);
  if (!excess && (!record.result.cost || record.optimum.value_or(0) <= 0)) return 0;
  const double ratio = excess ? 1 + *excess : *record.result.cost / *record.optimum;
  return ratio >= 1.0005 ? ratio : 0;
}

/// By algorithm, the cost and the time of evenly spaced queries among those that it solved.
Json points_json(const Results& results) {
  const auto is_drawn = [](const QueryRecord& record) {
    return record.result.cost > 0.0 && record.time_ns > 0 && record.fault.empty();
  };
  std::size_t total = 0;
  for (const Run& run : results.runs) total += std::ranges::count_if(run.queries, is_drawn);
  const std::size_t stride = total / most_points + 1;
  std::map<std::string_view, std::size_t> seen;
  std::map<std::string_view, std::vector<std::pair<double, std::int64_t>>> points;
  std::size_t kept = 0;
  for (const Run& run : results.runs) {
    std::size_t& count = seen[run.label()];
    for (const QueryRecord& record : run.queries) {
      if (!is_drawn(record) || count++ % stride != 0 || kept++ >= 2 * most_points) continue;
      points[run.label()].emplace_back(record.optimum.value_or(*record.result.cost),
                                       record.time_ns);
    }
  }
  Json series = Json::array();
  for (const auto& [algo, pairs] : points) series.push_back({{"algo", algo}, {"points", pairs}});
  return {{"series", std::move(series)}, {"stride", stride}};
}

Json machines_json(const Results& results) {
  using Machine = std::tuple<std::string, std::string, std::string, std::string, std::string, int>;
  std::map<Machine, std::string> first_dates;
  const auto add = [&first_dates](const Context& at) {
    first_dates.try_emplace({at.version, at.commit, at.compiler, at.flags, at.cpu, at.threads},
                            at.date);
  };
  if (results.jobs.empty()) add(results.context);
  for (const JobRecord& job : results.jobs) add(job.context);
  return first_of(first_dates, most_lines, [](const auto& entry) {
    const auto& [version, commit, compiler, flags, cpu, threads] = entry.first;
    return Json{{"version", version},  {"commit", commit}, {"compiler", compiler},
                {"flags", flags},      {"cpu", cpu},       {"threads", threads},
                {"date", entry.second}};
  });
}

Json totals_json(const Results& results) {
  std::map<Oracle, std::size_t> paths;
  std::set<std::size_t> passes;
  std::set<std::pair<std::string, std::string>> maps;
  std::set<std::string_view> algos;
  std::size_t answers = 0;
  for (const Run& run : results.runs) {
    answers += run.queries.size();
    passes.insert(std::max<std::size_t>(run.pass_ns.size(), 1));
    maps.emplace(map_name(run), run.map_hash);
    algos.insert(run.algo);
    for (const QueryRecord& record : run.queries)
      paths[record.oracle] += record.result.cost ? 1 : 0;
  }
  return {{"maps", maps.size()},
          {"algos", algos.size()},
          {"answers", answers},
          {"wrong", count_wrong(results)},
          {"passes", passes},
          {"by_reference", paths[Oracle::reference]},
          {"by_peers", paths[Oracle::peers]},
          {"only_legal", paths[Oracle::none]}};
}

Lines caveats(const Results& results, const TableOptions& options) {
  std::set<std::string> lines;
  for (const Run& run : results.runs) {
    if (!run.caveat.empty() && !run.fell_back) lines.insert(run.label() + ": " + run.caveat + ".");
    if (run.twin_caveat.empty() || !options.baseline.empty()) continue;
    lines.insert(run.label() + ": its baseline " + options.label_of(run.twin) +
                 " solves a different problem (*): " + run.twin_caveat + ".");
  }
  return {lines.begin(), lines.end()};
}

std::string digest_of_labelled(const Results& results, const TableOptions& options) {
  const Overview overview(results, Overview::By::family, options);
  Lines notes = overview.notes();
  std::ranges::move(overview.notes_on_baseline(), std::back_inserter(notes));
  const auto& suite = results.suite;
  return dumped({
      {"suite", suite ? Json{{"name", suite->name},
                             {"hash", suite->hash},
                             {"text", suite->text.substr(0, most_text)}}
                      : Json()},
      {"totals", totals_json(results)},
      {"machines", machines_json(results)},
      {"problems", lines_json(overview.problems())},
      {"notes", lines_json(notes)},
      {"baseline", or_null(options.label_of(options.baseline))},
      {"caveats", lines_json(caveats(results, options))},
      {"has_cold_runs", std::ranges::any_of(results.runs, &Run::cold)},
      {"has_excess",
       std::ranges::any_of(results.runs,
                           [](const Run& run) { return summarize(run).mean_excess.has_value(); })},
      {"has_graphs", std::ranges::count(results.runs, Metric::graph_weights, &Run::metric) > 0},
      {"families", families_json(overview.families())},
      {"maps", families_json(Overview(results, Overview::By::map, options).families())},
      {"wrong",
       worst_json(results,
                  [](const QueryRecord& record) { return record.fault.empty() ? 0.0 : 1.0; })},
      {"slowest",
       worst_json(results,
                  [](const QueryRecord& record) { return static_cast<double>(record.time_ns); })},
      {"longest", worst_json(results, length_if_long)},
      {"sample", points_json(results)},
  });
}

}  // namespace

std::string digest(const Results& results, const TableOptions& options) {
  if (options.labels.empty()) return digest_of_labelled(results, options);
  return digest_of_labelled(options.labelled(results), options);
}

}  // namespace navbench::detail
