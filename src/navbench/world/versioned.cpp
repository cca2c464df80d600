#include "navbench/world/versioned.hpp"

#include <algorithm>

namespace navbench::detail {

Ancestry Ancestry::then(Changes changes) const {
  Ancestry child = *this;
  if (child.steps_.size() == max_steps) child.steps_.pop_back();
  child.steps_.insert(child.steps_.begin(),
                      std::make_shared<const std::vector<Box>>(changes.begin(), changes.end()));
  return child;
}

bool Ancestry::add_differences(const Ancestry& other, std::vector<Box>& boxes) const {
  const auto common = std::ranges::find_first_of(steps_, other.steps_);
  if (common == steps_.end()) return false;
  for (const Ancestry* side : {&other, this}) {
    for (auto step = std::ranges::find(side->steps_, *common); step != side->steps_.begin();) {
      --step;
      boxes.insert(boxes.end(), (*step)->begin(), (*step)->end());
    }
  }
  // What one step has blocked, the next often frees.
  std::ranges::sort(boxes, {}, [](Box box) { return std::pair(box.low, box.high); });
  boxes.erase(std::unique(boxes.begin(), boxes.end()), boxes.end());
  return true;
}

}  // namespace navbench::detail
