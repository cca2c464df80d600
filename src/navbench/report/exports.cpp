#include "navbench/report/exports.hpp"

#include "navbench/report/cautions.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {

std::string to_google_benchmark(const Results& results) {
  Json rows = Json::array();
  CaseNames names;
  for (const Run& run : results.runs) {
    const std::string name = names.next(run);
    const Summary summary = summarize(run);
    const std::string cautions = cautions_of(run);
    const auto each = [&summary](auto total) {
      return static_cast<double>(total) / static_cast<double>(summary.queries);
    };
    const auto passes = run.pass_ns.empty() ? std::vector{summary.time_ns} : run.pass_ns;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      // Older results have no CPU times, and the format needs both.
      const auto& cpu = run.pass_cpu_ns.size() == passes.size() ? run.pass_cpu_ns : passes;
      Json row{{"name", name},
               {"run_name", name},
               {"run_type", "iteration"},
               {"repetitions", passes.size()},
               {"repetition_index", pass},
               {"iterations", summary.queries},
               {"real_time", each(passes[pass])},
               {"cpu_time", each(cpu[pass])},
               {"time_unit", "ns"},
               {"wrong", summary.wrong}};
      if (!cautions.empty()) row["label"] = cautions;
      if (summary.expanded) row["expanded"] = each(*summary.expanded);
      if (summary.generated) row["generated"] = each(*summary.generated);
      rows.push_back(std::move(row));
    }
  }
  const Context& context = results.context;
  Json file{{"context",
             {{"date", context.date},
              {"executable", "navbench"},
              {"version", context.version},
              {"commit", context.commit},
              {"cpu", context.cpu}}}};
  file["benchmarks"] = std::move(rows);
  return dumped(file, 1) + "\n";
}

std::string to_github_action_benchmark(const Results& results) {
  Json rows = Json::array();
  CaseNames names;
  for (const Run& run : results.runs) {
    const std::string name = names.next(run);
    const Summary summary = summarize(run);
    const std::string cautions = cautions_of(run);
    for (const auto& [counter, value] :
         {std::pair(": expanded", summary.expanded), std::pair(": generated", summary.generated)}) {
      if (!value) continue;
      rows.push_back({{"name", name + counter}, {"unit", "nodes"}, {"value", *value}});
      if (!cautions.empty()) rows.back()["extra"] = cautions;
    }
  }
  return dumped(rows, 1) + "\n";
}

}  // namespace navbench::detail
