// Holds results against a baseline. Unless time is asked for, it judges only what a busy
// machine does not move: answers, counters, paths, claims and memory.
#pragma once

#include <algorithm>
#include <cstdint>

#include "navbench/results.hpp"
#include "navbench/suite/time_change.hpp"

namespace navbench::detail {

/// Both are fractions, so 0.01 allows 1% more.
struct GateOptions {
  /// For each of a case's sums of expanded nodes, generated nodes and smoothed lengths.
  double tolerance = 0.01;
  /// For a case's time over its twin's. The whole interval must lie beyond it for a failure.
  std::optional<double> time_tolerance{};
};

/// From worst to least remarkable.
enum class Verdict : std::uint8_t { failed, missing, not_comparable, improved, added, passed };

std::string_view to_string(Verdict verdict);
inline bool fails(Verdict verdict) { return verdict < Verdict::improved; }

/// One algorithm on one map, under one set of rules.
struct GateCase {
  /// At most one is null.
  const Run* before = nullptr;
  const Run* after = nullptr;
  Verdict verdict = Verdict::passed;
  std::vector<std::string> findings{};
  /// After over before.
  std::optional<double> expanded_ratio{};
  std::optional<Ratio> time{};
  std::optional<Ratio> time_over_twin{};

  const Run& run() const { return before ? *before : *after; }
  /// The worst verdict stands.
  void find(Verdict found, std::string finding) {
    verdict = std::min(verdict, found);
    findings.push_back(std::move(finding));
  }
};

struct GateOutcome {
  GateOptions options;
  /// The baseline's cases in order, and then the new ones.
  std::vector<GateCase> cases{};
  /// The jobs of the results that record a failure.
  std::vector<const JobRecord*> failed_jobs{};

  /// Those of the results: see Cautions.
  std::vector<std::string> cautions{};

  bool passed() const;
};

/// The outcome points into both. Throws InputError if the baseline is empty, or if time is to be
/// gated and no case allows that.
GateOutcome gate(const Results& baseline, const Results& results, const GateOptions& options = {});

}  // namespace navbench::detail
