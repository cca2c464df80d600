// What the candidates did with a stream, and what follows from it.
#pragma once

#include <string>
#include <vector>

#include "navbench/advise/examiner.hpp"
#include "navbench/advise/pass.hpp"
#include "navbench/results.hpp"

namespace navbench::detail::advice {

/// The most telling is first.
enum class Failing : std::uint8_t {
  wrong,
  not_ready,
  unsolved,
  /// It needs more time a frame than there is, on average.
  behind,
  frames,
  wait,
  memory,
  loading,
  path_cost,
};
inline constexpr std::array failing_names{"wrong", "not_ready", "unsolved", "behind",   "frames",
                                          "wait",  "memory",    "loading",  "path_cost"};

struct Candidate {
  std::string algo{};
  /// What tables call it.
  std::string name{};
  Claims claims{};
  /// If it was not ready, how long it had taken by then.
  std::int64_t setup_ns = 0;
  /// Why it is not ready, unless that was for lack of time.
  std::string failure{};
  /// Its form of the map, and the index that it computes from that.
  std::size_t map_bytes = 0;
  std::size_t index_bytes = 0;
  TaskOptions tasks{};
  Tally tally{};
  /// Each figure is the best of all passes, since noise only adds time. Empty if it was not ready.
  std::optional<Pass> best{};
  /// `Pass::work_ns` of each.
  std::vector<double> works{};

  std::vector<Failing> failings{};
  /// Whether it fits is a matter of noise.
  bool is_marginal = false;

  bool fits() const { return failings.empty(); }
  bool fails(Failing failing) const { return std::ranges::count(failings, failing) > 0; }
  std::size_t memory_bytes() const {
    return map_bytes + index_bytes + (best ? best->scratch_bytes : 0);
  }
};

/// A change to the game under which a search fits. A change of time or agents has been played.
struct Remedy {
  std::string algo;
  /// The options of `Game` that change, with their values.
  std::vector<std::pair<std::string, double>> changes;
};

struct Advice {
  Stream stream;
  Bounds bounds;
  Context context{};
  /// Those that fit are first, and within each part the one with the best `score_of`.
  std::vector<Candidate> candidates{};
  /// The searches for this kind of map that do not support the rules, each with the reason.
  std::vector<std::pair<std::string, std::string>> left_out{};
  /// The candidates that another run could well choose in place of the choice, or of none.
  std::vector<std::size_t> tied{};
  /// The most agents with which the choice was played and still fitted.
  std::optional<std::uint64_t> capacity{};
  std::vector<Remedy> remedies{};

  /// The choice is 0 and the runner-up 1. Null if too few fit.
  const Candidate* ranked(std::size_t rank) const {
    return rank < candidates.size() && candidates[rank].fits() ? &candidates[rank] : nullptr;
  }
  bool has_wrong() const {
    return std::ranges::any_of(candidates,
                               [](const Candidate& each) { return each.tally.wrong > 0; });
  }
};

}  // namespace navbench::detail::advice
