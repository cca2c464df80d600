#include "navbench/algorithms/best_first/hand_over.hpp"

#include "navbench/search/tiered_buckets.hpp"

namespace navbench::detail {
namespace {

struct HandOverPlanner final : Planner {
  HandOverPlanner(std::unique_ptr<Planner> given, Problem posed, SearchPlan chosen,
                  PlanGeneral maker)
      : fast(std::move(given)),
        problem(std::move(posed)),
        plan(std::move(chosen)),
        plan_general(maker) {}

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override { return fast->preparation(); }
  std::unique_ptr<Planner> update(const Problem& next, Changes changes) const override {
    auto later = fast->update(next, changes);
    return later ? with_hand_over(std::move(later), next, plan, plan_general) : nullptr;
  }

  std::unique_ptr<Planner> fast;
  Problem problem;
  SearchPlan plan;
  PlanGeneral plan_general;
};

class HandOverSearcher final : public Searcher {
 public:
  explicit HandOverSearcher(const HandOverPlanner& planner)
      : planner_(&planner), fast_(planner.fast->make_searcher()) {}

  Result search(Query query, const Control& control) override {
    query_ = query;
    has_handed_over_ = false;
    traced_before_ = control.trace == nullptr ? 0 : control.trace->size();
    return or_general(control, [&] { return fast_->search(query, control); });
  }

  Result resume(const Control& control) override {
    if (has_handed_over_) return noted(general_->resume(control));
    return or_general(control, [&] { return fast_->resume(control); });
  }

  bool follow(const Planner& next, Changes changes) override {
    planner_ = &dynamic_cast<const HandOverPlanner&>(next);
    general_.reset();
    general_planner_.reset();
    return fast_->follow(*planner_->fast, changes);
  }

  std::size_t scratch_bytes() const override {
    return fast_->scratch_bytes() + (general_ ? general_->scratch_bytes() : 0);
  }

 private:
  template <class Step>
  Result or_general(const Control& control, Step step) {
    try {
      return step();
    } catch (const CostsOutOfRange&) {
      has_handed_over_ = true;
    }
    if (!general_) {
      general_planner_ = planner_->plan_general(planner_->problem, planner_->plan);
      general_ = general_planner_->make_searcher();
    }
    if (control.trace != nullptr)
      control.trace->resize(std::min(traced_before_, control.trace->size()));
    return noted(general_->search(query_, control));
  }

  static Result noted(Result result) {
    result.message =
        "a search's costs passed the range of the fast kernel, so the general one searched";
    return result;
  }

  const HandOverPlanner* planner_;
  std::unique_ptr<Searcher> fast_;
  std::unique_ptr<Planner> general_planner_;
  std::unique_ptr<Searcher> general_;
  Query query_;
  std::size_t traced_before_ = 0;
  bool has_handed_over_ = false;
};

std::unique_ptr<Searcher> HandOverPlanner::make_searcher() const {
  return std::make_unique<HandOverSearcher>(*this);
}

}  // namespace

std::unique_ptr<Planner> with_hand_over(std::unique_ptr<Planner> fast, Problem problem,
                                        const SearchPlan& plan, PlanGeneral plan_general) {
  return std::make_unique<HandOverPlanner>(std::move(fast), std::move(problem), plan, plan_general);
}

}  // namespace navbench::detail
