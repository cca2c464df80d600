#include "navbench/suite/gate_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/report/cautions.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/markup.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {
namespace {

/// A job summary on GitHub may hold 1 MiB.
constexpr std::size_t most_gate_rows = 500;

/// A case, or a failure that left none.
struct Item {
  std::string name;
  Verdict verdict;
  std::string findings;
  const GateCase* figures = nullptr;
};

/// The worst first.
std::vector<Item> items_of(const GateOutcome& outcome) {
  std::vector<Item> items;
  for (const JobRecord* job : outcome.failed_jobs) {
    for (const auto& [algo, message] : job->failures) {
      items.push_back(
          {fmt::format("job {}, {}{}", job->id, algo.empty() ? "" : algo + " on ", job->map_file),
           Verdict::failed, message});
    }
  }
  CaseNames names;
  std::multimap<Verdict, Item> cases;
  for (const GateCase& entry : outcome.cases) {
    cases.emplace(entry.verdict, Item{names.next(entry.run()), entry.verdict,
                                      fmt::format("{}", fmt::join(entry.findings, "; ")), &entry});
  }
  for (auto& [verdict, item] : cases) items.push_back(std::move(item));
  return items;
}

std::string line_of(const Item& item) {
  return fmt::format("{}: {}: {}", to_string(item.verdict), item.name, item.findings);
}

std::string cautions_on(const Item& item) {
  return item.figures && item.figures->after ? cautions_of(*item.figures->after) : "";
}

std::string describe(const std::optional<Ratio>& change) {
  if (!change || !change->interval) return times(change);
  return fmt::format("{} ({} to {})", times(change), rounded(change->interval->low),
                     rounded(change->interval->high));
}

Table table_of(std::span<const Item> items) {
  Table table{{{"case"}, {"verdict"}, {"expanded"}, {"time"}, {"time vs Boost"}}};
  const GateCase no_figures;
  for (const Item& item : items) {
    const GateCase& entry = item.figures ? *item.figures : no_figures;
    const auto ratio = entry.expanded_ratio;
    table.rows.push_back({item.name, std::string(to_string(item.verdict)),
                          !ratio         ? no_figure
                          : ratio == 1.0 ? "same"
                                         : fmt::format("{:.4f}×", *ratio),
                          describe(entry.time), describe(entry.time_over_twin)});
  }
  return table;
}

Lines method(const GateOptions& options) {
  return {
      "Ratios are to the baseline. Times have their 95% confidence interval where there were two "
      "passes or more.",
      fmt::format("A case may do {:g}% more work. {}", 100 * options.tolerance,
                  options.time_tolerance
                      ? fmt::format("Its time relative to Boost may grow by {:g}%.",
                                    100 * *options.time_tolerance)
                      : "Time is not gated.")};
}

Lines conclusion(const GateOutcome& outcome, const std::vector<Item>& items) {
  std::map<Verdict, std::size_t> counts;
  for (const Item& item : items) ++counts[item.verdict];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", grouped(count), to_string(verdict)));
  }
  Lines lines{
      fmt::format("{}: {}.", outcome.passed() ? "PASSED" : "FAILED", fmt::join(parts, ", "))};
  const auto is_pair = [](const GateCase& entry) { return entry.before && entry.after; };
  const auto is_new = [](const GateCase& entry) { return !entry.before; };
  if (std::ranges::none_of(outcome.cases, is_pair) && std::ranges::any_of(outcome.cases, is_new)) {
    lines.emplace_back("The two files are not comparable: they share no map and algorithm.");
  }
  return lines;
}

Document document_of(const GateOutcome& outcome, const std::vector<Item>& items,
                     bool is_for_terminal) {
  const auto shown = std::span(items).first(std::min(items.size(), most_gate_rows));
  Table table = table_of(shown);
  drop_empty_columns(table);
  Lines findings;
  for (const Item& item : is_for_terminal ? std::span(items) : shown) {
    if (!item.findings.empty()) findings.push_back(line_of(item));
  }
  Lines notes = method(outcome.options);
  notes.insert(notes.end(), outcome.cautions.begin(), outcome.cautions.end());
  if (shown.size() < items.size()) {
    notes.push_back(fmt::format("The table has the worst {} cases. JSON, CSV and JUnit have all.",
                                most_gate_rows));
  }
  // The end of a log is what gets read, and the top of a page.
  if (is_for_terminal) return {table, notes, findings, conclusion(outcome, items)};
  return {conclusion(outcome, items), findings, table, notes};
}

std::string to_junit(const std::vector<Item>& items) {
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"{0}\" failures=\"{1}\">\n"
      " <testsuite name=\"navbench gate\" tests=\"{0}\" failures=\"{1}\" errors=\"0\">\n",
      items.size(), std::ranges::count_if(items, fails, &Item::verdict));
  for (const Item& item : items) {
    const Run* run = item.figures ? item.figures->after : nullptr;
    text += fmt::format(R"(  <testcase classname="navbench" name="{}" time="{:.6f}">)",
                        xml_escaped(item.name),
                        run ? static_cast<double>(summarize(*run).time_ns) / 1e9 : 0);
    Lines output;
    if (fails(item.verdict)) {
      text += fmt::format(R"(<failure type="{0}" message="{1}">{0}: {1}</failure>)",
                          to_string(item.verdict), xml_escaped(item.findings));
    } else if (!item.findings.empty()) {
      output.push_back(xml_escaped(line_of(item)));
    }
    if (const std::string cautions = cautions_on(item); !cautions.empty())
      output.push_back(xml_escaped(cautions));
    if (!output.empty())
      text += fmt::format("<system-out>{}</system-out>", fmt::join(output, "\n"));
    text += "</testcase>\n";
  }
  return text + " </testsuite>\n</testsuites>\n";
}

Json change_json(const std::optional<Ratio>& change) {
  if (!change) return {};
  const auto& interval = change->interval;
  return {{"ratio", change->value},
          {"interval", interval ? Json::array({interval->low, interval->high}) : Json()}};
}

std::string to_json(const GateOutcome& outcome, const std::vector<Item>& items) {
  Json json{{"passed", outcome.passed()}, {"cautions", outcome.cautions}, {"cases", Json::array()}};
  for (const auto& [name, verdict, findings, figures] : items) {
    json["cases"].push_back(
        {{"name", name},
         {"verdict", to_string(verdict)},
         {"findings", or_null(findings)},
         {"expanded_ratio", figures ? or_null(figures->expanded_ratio) : Json()},
         {"time", figures ? change_json(figures->time) : Json()},
         {"time_over_twin", figures ? change_json(figures->time_over_twin) : Json()}});
  }
  return dumped(json, 1) + "\n";
}

std::string to_csv(const std::vector<Item>& items) {
  Table table{{{"name"}, {"verdict"}, {"findings"}, {"expanded_ratio", true}, {"cautions"}}};
  for (const Item& item : items) {
    const auto& [name, verdict, findings, figures] = item;
    table.rows.push_back(
        {name, std::string(to_string(verdict)), findings,
         figures && figures->expanded_ratio ? fmt::to_string(*figures->expanded_ratio) : "",
         cautions_on(item)});
  }
  return to_csv(table);
}

}  // namespace

Lines describe_regressions(const GateOutcome& outcome) {
  Lines lines;
  for (const Item& item : items_of(outcome)) {
    if (fails(item.verdict)) lines.push_back(line_of(item));
  }
  return lines;
}

std::string render(const GateOutcome& outcome, Format format) {
  const std::vector<Item> items = items_of(outcome);
  if (format == Format::junit) return to_junit(items);
  if (format == Format::json) return to_json(outcome, items);
  if (format == Format::csv) return to_csv(items);
  return lay_out(document_of(outcome, items, format == Format::table), format);
}

}  // namespace navbench::detail
