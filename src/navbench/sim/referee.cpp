#include "navbench/sim/referee.hpp"

namespace navbench::detail::sim {

Referee::Referee(const Choice& algo, const Rules& rules)
    : algo_(algo.typed),
      rules_(rules),
      claims_(algo.claims(rules)),
      leeway_(leeway_of(algo, rules)) {}

std::string Referee::fault_of(Query query, const TaskResult& answer) {
  const Problem problem{answer.world, rules_};
  if (!judge_ || version_ != answer.world.version())
    judge_.emplace(problem, navbench::Scenario{}, Lengths::octile);
  version_ = answer.world.version();
  const Inspection inspection = inspect(problem, query, answer.result, leeway_);
  QueryRecord record;
  record.query = query;
  record.result = answer.result;
  const Entry entry{&algo_, &claims_, &inspection, &record};
  judge_->judge({&entry, 1});
  return record.fault;
}

}  // namespace navbench::detail::sim
