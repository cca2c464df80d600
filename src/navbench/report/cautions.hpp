// What every report must say of runs that were not made as a reader would assume.
#pragma once

#include <set>
#include <span>
#include <string>

#include "navbench/report/document.hpp"
#include "navbench/results.hpp"

namespace navbench::detail {

class Cautions {
 public:
  explicit Cautions(std::span<const Run> runs = {}) { add(runs); }
  void add(std::span<const Run> runs);

  /// The maps whose queries fell back to random ones, and those whose runs were disturbed.
  Lines lines() const;

 private:
  std::set<std::string> random_;
  std::set<std::string> disturbed_;
};

/// Those of one run, on one line.
std::string cautions_of(const Run& run);

}  // namespace navbench::detail
