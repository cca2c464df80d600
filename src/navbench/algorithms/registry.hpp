// The algorithms that can be asked for by name.
#pragma once

#include <string_view>
#include <vector>

#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

class Registry {
 public:
  /// Holds navbench's own algorithms, each followed by its Boost twin.
  Registry();

  /// Throws InputError if the name is taken.
  void add(Algorithm algorithm);
  void remove(std::string_view name);

  /// Files in options are named from here, and by default from the working folder.
  void set_folder(std::string folder) { folder_ = std::move(folder); }

  const std::vector<Algorithm>& algorithms() const { return algorithms_; }
  std::vector<std::string> names() const;

  /// Reads "name:option=value:...". Throws InputError, with the nearest name for a mistyped one.
  Choice choose(std::string_view typed) const;

 private:
  /// For those that navbench::core lacks: see extras.hpp.
  void add_extra(std::string_view name);

  std::vector<Algorithm> algorithms_;
  std::vector<std::string_view> lacking_;
  std::string folder_;
};

}  // namespace navbench::detail
