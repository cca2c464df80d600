#include "navbench/advise/report.hpp"

#include <fmt/format.h>

#include "navbench/advise/page.hpp"
#include "navbench/advise/verdict.hpp"
#include "navbench/report/comparison_report.hpp"
#include "navbench/report/facts.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/results/options_json.hpp"

namespace navbench::detail::advice {
namespace {

Table table_of(const Advice& advice) {
  Table table{{{"search"},
               {"fits"},
               {"a frame", true},
               {"frame p99", true},
               {"frames over", true},
               {"wait p99", true},
               {"memory", true},
               {"set-up", true},
               {"an edit", true},
               {"path cost", true}}};
  for (const Candidate& each : advice.candidates) {
    if (!each.best) {
      auto& row = table.rows.emplace_back(table.columns.size(), no_figure);
      row[0] = each.name;
      row[1] = describe_fit(each);
      row[7] = ">" + duration(each.setup_ns);
      continue;
    }
    const Pass& pass = *each.best;
    table.rows.push_back(
        {each.name + (pass.frames < advice.stream.frames ? " *" : ""), describe_fit(each),
         duration(pass.work_ns), duration(pass.frame_p99_ns), grouped(pass.frames_over_budget),
         (pass.left_waiting ? ">" : "") + duration(pass.wait_p99_ns), memory(each.memory_bytes()),
         duration(each.setup_ns), pass.edit_ns ? duration(*pass.edit_ns) : no_figure,
         cost_ratio(each.tally.cost_ratio())});
  }
  drop_empty_columns(table);
  return table;
}

Json candidate_json(const Candidate& each) {
  const Pass pass = each.best.value_or(Pass());
  const auto played = [&](const Json& figure) { return each.best ? figure : Json(); };
  std::string failings;
  for (const Failing failing : each.failings)
    failings += fmt::format("{}{}", failings.empty() ? "" : " ",
                            failing_names.at(static_cast<std::size_t>(failing)));
  const Claims& claims = each.claims;
  return {{"algo", each.algo},
          {"name", each.name},
          {"fits", each.fits()},
          {"marginal", each.is_marginal},
          {"ruled_out_by", or_null(failings)},
          {"frames_over_budget", played(pass.frames_over_budget)},
          {"frame_mean_ns", played(std::llround(pass.work_ns))},
          {"frame_p99_ns", played(pass.frame_p99_ns)},
          {"frame_worst_ns", played(pass.frame_worst_ns)},
          {"wait_median_ns", played(pass.wait_median_ns)},
          {"wait_p99_ns", played(pass.wait_p99_ns)},
          {"left_waiting", played(pass.left_waiting)},
          {"memory_bytes", played(each.memory_bytes())},
          {"setup_ns", each.setup_ns},
          {"edit_ns", pass.edit_ns ? Json(std::llround(*pass.edit_ns)) : Json()},
          {"cost_ratio", or_null(each.tally.cost_ratio())},
          {"frames", pass.frames},
          {"requests", pass.requests},
          {"passes", each.works.size()},
          {"checked", each.tally.checked},
          {"unsolved", each.tally.unsolved},
          {"wrong", each.tally.wrong},
          {"fault", or_null(each.failure.empty() ? each.tally.first_fault : each.failure)},
          {"guarantee", played(describe_guarantee(claims.guarantee, claims.bound, claims.complete,
                                                  claims.metric))},
          {"caveat", or_null(claims.caveat)},
          {"tick_ms", or_null(each.tasks.frame_ms)},
          {"slice", played(each.tasks.slice)},
          {"max_open", played(each.tasks.max_open)}};
}

Json advice_json(const Advice& advice) {
  const auto& [stream, bounds] = std::tie(advice.stream, advice.bounds);
  const auto ranked = [&](std::size_t rank) {
    return advice.ranked(rank) != nullptr ? Json(advice.ranked(rank)->algo) : Json();
  };
  Json json{{"choice", ranked(0)},
            {"runner_up", ranked(1)},
            {"tied", Json::array()},
            {"max_agents", or_null(advice.capacity)},
            {"would_fit", Json::array()},
            {"verdict", verdict(advice)},
            {"candidates", Json::array()},
            {"left_out", Json::array()},
            {"map", stream.map_name},
            {"map_hash", stream.problem.map->hash()},
            {"rules", options_to_json(rule_table(), stream.problem.rules)},
            {"game",
             {{"source", stream.source},
              {"agents", stream.agents},
              {"fps", stream.fps},
              {"frames", stream.frames},
              {"requests", stream.requests.size()},
              {"edits", stream.edits.size()},
              {"island_share", or_null(stream.island_share)}}},
            {"limits",
             {{"frame_ms", bounds.frame_ms},
              {"wait_ms", bounds.wait_ms},
              {"memory_mb", or_null(bounds.memory_mb)},
              {"load_ms", bounds.load_ms},
              {"max_excess", bounds.max_excess}}},
            {"context", context_json(advice.context)}};
  for (const std::size_t i : advice.tied) json["tied"].push_back(advice.candidates[i].algo);
  for (const Remedy& remedy : advice.remedies) {
    Json& entry = json["would_fit"].emplace_back(Json{{"algo", remedy.algo}});
    for (const auto& [option, value] : remedy.changes) entry[option] = coordinate(value);
  }
  for (const Candidate& each : advice.candidates)
    json["candidates"].push_back(candidate_json(each));
  for (const auto& [algo, reason] : advice.left_out)
    json["left_out"].push_back({{"algo", algo}, {"reason", reason}});
  return json;
}

std::string csv_of(const Advice& advice) {
  Table table;
  for (const Candidate& each : advice.candidates) {
    const Table row = flat_table(candidate_json(each));
    if (table.rows.empty()) table.columns = row.columns;
    table.rows.push_back(row.rows.front());
  }
  return to_csv(table);
}

}  // namespace

std::string render(const Advice& advice, Format format) {
  if (format == Format::json) return dumped(advice_json(advice), 1) + "\n";
  if (format == Format::csv) return csv_of(advice);
  if (format == Format::html) return advice_page(advice, table_of(advice));
  const std::size_t width = format == Format::table ? ComparisonLayout::width : 0;
  Document document;
  add_fitted(document, describe_game(advice), width);
  add_fitted(document, table_of(advice), width);
  add_fitted(document, footnotes(advice), width);
  add_fitted(document, verdict(advice), width);
  return lay_out(document, format);
}

Lines describe_faults(const Advice& advice) {
  Lines lines;
  for (const Candidate& each : advice.candidates) {
    if (each.tally.wrong == 0) continue;
    lines.push_back(fmt::format("{} gave {} wrong answers. In the first, {}.", each.name,
                                grouped(each.tally.wrong), each.tally.first_fault));
  }
  return lines;
}

}  // namespace navbench::detail::advice
