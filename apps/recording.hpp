// Running one search with its steps recorded, and saving what is made of them.
#pragma once

#include <string>
#include <string_view>

#include "navbench/experiment/runner.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/render/trace_batches.hpp"

namespace navbench::cli {

struct Recording {
  Result result;
  Trace trace;
};

/// Says so if the algorithm records no steps, or fell back. Throws InputError if it refuses the
/// problem. Of the options, only those for preparing count.
Recording record_search(const detail::Workload& workload, const Rules& rules,
                        const detail::Choice& choice, Query query, detail::RunOptions options);

/// A search for a picture. Its answer comes first, since that decides what the picture shows. Its
/// steps come from a second search, and are never all in memory. See `record_search`.
class ShownSearch {
 public:
  ShownSearch(const detail::Workload& workload, const Rules& rules, const detail::Choice& choice,
              Query query, detail::RunOptions options);

  const Result& result() const { return result_; }
  /// As tables have it.
  const std::string& name() const { return name_; }
  /// All of them as they were searched, if there were several.
  const std::vector<Cell>& goals() const { return goals_; }
  /// Preparing fell short, so the steps are those of a slower way to search.
  bool fell_back() const { return !prepared_->planner->caveat().empty(); }
  /// Those of a navmesh.
  const std::vector<std::vector<Position>>& polygons() const { return polygons_; }
  detail::StepSource steps() const;

 private:
  void search_again(const detail::TakeSteps& take) const;

  Query query_;
  std::vector<Cell> more_goals_;
  Budget budget_;
  detail::Engine::Shared prepared_;
  Result result_;
  bool may_have_steps_ = true;
  std::string name_;
  std::vector<Cell> goals_;
  std::vector<std::vector<Position>> polygons_;
};

}  // namespace navbench::cli
