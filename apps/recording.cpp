#include "recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "activity.hpp"
#include "console.hpp"
#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/indexes/prepare.hpp"

namespace navbench::cli {
namespace {

detail::Engine prepare(const detail::Workload& workload, const Rules& rules,
                       const detail::Choice& choice, detail::RunOptions options) {
  const Activity preparing("preparing " + choice.typed);
  options.progress = [](const detail::Progress& at) { Activity::advance(at.prepared); };
  options.note = tell;
  detail::Engine engine =
      detail::prepare_engine({workload.map, rules}, workload.map_name, choice, options);
  if (const std::string caveat = engine.prepared()->planner->caveat(); !caveat.empty())
    tell(printable(fmt::format("{}: {}", choice.typed, caveat)));
  return engine;
}

void tell_of_no_steps(const std::string& name) {
  tell(fmt::format("{} does not record its steps", printable(name)));
}

}  // namespace

Recording record_search(const detail::Workload& workload, const Rules& rules,
                        const detail::Choice& choice, Query query, detail::RunOptions options) {
  Recording recording;
  detail::Engine engine = prepare(workload, rules, choice, std::move(options));
  const Activity searching("searching with " + choice.typed);
  recording.result = engine.search(
      query,
      {.budget = rules.budget, .trace = &recording.trace, .more_goals = workload.more_goals});
  engine.smooth(recording.result);
  if (recording.trace.empty() && recording.result.expanded != 0U) tell_of_no_steps(choice.typed);
  return recording;
}

ShownSearch::ShownSearch(const detail::Workload& workload, const Rules& rules,
                         const detail::Choice& choice, Query query, detail::RunOptions options)
    : query_(query), more_goals_(workload.more_goals), budget_(rules.budget) {
  detail::Engine engine = prepare(workload, rules, choice, std::move(options));
  prepared_ = engine.prepared();
  name_ = prepared_->planner->name();
  if (name_.empty()) name_ = choice.typed;
  const Activity searching("searching with " + name_);
  detail::Control control{.budget = budget_, .more_goals = more_goals_};
  // Most plug-ins record no steps, and should not be started again to find that out.
  detail::TraceBatches batches([this](auto /*batch*/, bool /*begins*/) { may_have_steps_ = true; });
  may_have_steps_ = !choice.algorithm.is_foreign;
  if (!may_have_steps_) {
    control.trace = batches.trace();
    control.cancelled = [&batches] {
      batches.pass_on();
      return false;
    };
  }
  result_ = engine.search(query, control);
  batches.pass_on();
  goals_.assign(engine.several_goals().begin(), engine.several_goals().end());
  engine.smooth(result_);
  polygons_ = detail::polygons_of(engine);
}

detail::StepSource ShownSearch::steps() const {
  return [this](const detail::TakeSteps& take) {
    if (result_.status == Status::error) return;
    bool has_steps = false;
    if (may_have_steps_ && result_.expanded) {
      const Activity drawing("drawing the steps of " + name_);
      double done = 0;
      search_again([&](std::span<const TraceEvent> batch, bool begins) {
        take(batch, begins);
        has_steps = true;
        done += std::ranges::count(batch, TraceEvent::Kind::expand, &TraceEvent::kind);
        Activity::advance(done / std::max<double>(*result_.expanded, 1));
      });
    }
    if (!has_steps && result_.expanded != 0U) tell_of_no_steps(name_);
  };
}

void ShownSearch::search_again(const detail::TakeSteps& take) const {
  // It ends where the first one did, though recording slows it.
  Budget budget = budget_;
  budget.timeout_ms.reset();
  if (result_.status == Status::timeout || result_.status == Status::limit)
    budget.max_expanded = result_.expanded;

  detail::TraceBatches batches(take);
  std::exception_ptr failure;
  const auto pass_on = [&] {
    try {
      batches.pass_on();
    } catch (...) {
      failure = std::current_exception();
    }
    return failure != nullptr;
  };
  const Result again = detail::Engine(prepared_).search(query_, {.budget = budget,
                                                                 .cancelled = pass_on,
                                                                 .trace = batches.trace(),
                                                                 .more_goals = more_goals_});
  if (failure) std::rethrow_exception(failure);
  if (again.status == Status::error) {
    throw InputError(
        printable(fmt::format("cannot record the steps of {}: {}", name_, again.message)));
  }
  batches.pass_on();
}

}  // namespace navbench::cli
