#include "navbench/report/cautions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/answers.hpp"

namespace navbench::detail {
namespace {

std::string first_few_names(const std::set<std::string>& names) {
  constexpr std::size_t most = 5;
  if (names.size() <= most) return fmt::format("{}", fmt::join(names, ", "));
  return detail::first_few(Lines(names.begin(), names.end()), most);
}

bool has_partial_excess(const Run& run) {
  const auto has_path = [&run](bool with_optimum) {
    return std::ranges::any_of(run.queries, [with_optimum](const QueryRecord& record) {
      return record.quality && record.euclidean_optimum.has_value() == with_optimum;
    });
  };
  return has_path(true) && has_path(false);
}

}  // namespace

void Cautions::add(std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.random_fallback) random_.insert(map_name(run));
    if (run.disturbed) disturbed_.insert(map_name(run));
    if (run.fell_back) fallbacks_[{run.label(), run.caveat}].insert(map_name(run));
    if (has_partial_excess(run)) partial_excess_.insert(map_name(run));
    for (const QueryRecord& record : run.queries) {
      const Result& result = record.result;
      if (result.status != Status::error && !result.message.empty())
        noted_[result.message].insert(run.label());
    }
  }
}

void Cautions::omit_must_expand() {
  std::erase_if(noted_, [](const auto& note) { return note.first.starts_with("no must_expand"); });
}

Lines Cautions::lines() const {
  Lines lines;
  if (!random_.empty())
    lines.push_back(fmt::format("The queries are random where there is no scenario: {}.",
                                first_few_names(random_)));
  if (!disturbed_.empty()) {
    lines.push_back(fmt::format(
        "Other work disturbed the runs on {}. The times exclude that work, but they are "
        "less reliable.",
        first_few_names(disturbed_)));
  }
  for (const auto& [cause, maps] : fallbacks_) {
    lines.push_back(
        fmt::format("{} fell back on {}: {}.", cause.first, first_few_names(maps), cause.second));
  }
  if (!partial_excess_.empty()) {
    lines.push_back(
        fmt::format("On {}, the excess is over only some of the paths, as the Euclidean optimum of "
                    "the others is not known.",
                    first_few_names(partial_excess_)));
  }
  for (const auto& [message, algos] : noted_)
    lines.push_back(fmt::format("{}: {}.", first_few_names(algos), message));
  return lines;
}

std::string cautions_of(const Run& run) {
  return fmt::format("{}", fmt::join(Cautions({&run, 1}).lines(), " "));
}

}  // namespace navbench::detail
