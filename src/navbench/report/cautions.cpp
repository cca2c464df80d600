#include "navbench/report/cautions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/answers.hpp"

namespace navbench::detail {
namespace {

std::string first_few(const std::set<std::string>& names) {
  constexpr std::size_t most = 5;
  if (names.size() <= most) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more",
                     fmt::join(names.begin(), std::next(names.begin(), most), ", "),
                     grouped(names.size() - most));
}

}  // namespace

void Cautions::add(std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.random_fallback) random_.insert(map_name(run));
    if (run.disturbed) disturbed_.insert(map_name(run));
    for (const QueryRecord& record : run.queries) {
      const Result& result = record.result;
      if (result.status != Status::error && !result.message.empty())
        noted_[result.message].insert(run.label());
    }
  }
}

Lines Cautions::lines() const {
  Lines lines;
  if (!random_.empty())
    lines.push_back(
        fmt::format("The queries are random where there is no scenario: {}.", first_few(random_)));
  if (!disturbed_.empty()) {
    lines.push_back(
        fmt::format("Other work disturbed the runs on {}. Its share of the processor is left out "
                    "of the times, but they are less sure.",
                    first_few(disturbed_)));
  }
  for (const auto& [message, algos] : noted_)
    lines.push_back(fmt::format("{}: {}.", first_few(algos), message));
  return lines;
}

std::string cautions_of(const Run& run) {
  return fmt::format("{}", fmt::join(Cautions({&run, 1}).lines(), " "));
}

}  // namespace navbench::detail
