// All that HPA* prepares for one version of a map.
#pragma once

#include "navbench/algorithms/hpa/hierarchy.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/planner.hpp"
#include "navbench/world/versioned.hpp"

namespace navbench::detail::hpa {

class HpaPlanner final : public Planner {
 public:
  HpaPlanner(const Problem& problem, int cluster_side, bool improves,
             const ProgressCallback& on_progress);
  HpaPlanner(const HpaPlanner& earlier, const Problem& next, Changes changes);

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override;
  std::unique_ptr<Planner> update(const Problem& next, Changes changes) const override;

  const Ground& ground() const { return *ground_; }
  const Hierarchy& hierarchy() const { return hierarchy_; }
  /// Whether its searchers also look for cheaper paths than those through the gates.
  bool improves() const { return improves_; }

 private:
  // Members are made in this order, so each time is read when its part is done.
  Stopwatch clock_;
  Versioned<Ground> ground_;
  std::int64_t build_ns_ = clock_.elapsed_ns();
  Hierarchy hierarchy_;
  std::int64_t total_ns_ = clock_.elapsed_ns();
  bool improves_;
};

}  // namespace navbench::detail::hpa
