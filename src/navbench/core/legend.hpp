// Costs by name. A grid holds letters, so a loader gives one to each number, tile or colour that
// the costs name, and leaves a Legend with the world. Rules are bound to that before they are used.
#pragma once

#include <optional>
#include <set>

#include "navbench/core/load_options.hpp"
#include "navbench/core/rules.hpp"

namespace navbench::detail {

struct NamedValue {
  /// A number is as `name_of` gives it, and a colour is in lower case.
  std::string name;
  std::string_view value;
  /// All of "NAME=VALUE".
  std::string_view item;
};

/// Splits "S=3,12=5". Throws InputError, which begins with `what`, also for a name given twice.
std::vector<NamedValue> named_values(std::string_view text, std::string_view what);

/// The one way to write a number, so that 12, 12.0 and 1.2e1 are one name.
std::string name_of(double number);

/// Two lists of costs as one, in which `later` overrides `earlier`. Throws InputError.
std::string costs_over(std::string_view earlier, std::string_view later);

/// The letters for one file's values. A digit stands for itself.
class Lettering {
 public:
  /// Throws InputError, which names `file`, if there are more different costs than letters.
  Lettering(const Terrain& terrain, std::string file);

  /// Nothing unless the costs give this name a meaning. Ask once for each value that a cell has.
  std::optional<char> letter_of(const std::string& name);

  /// For `World::with_legend`. Warns of the names that `letter_of` was never asked for. `what` is
  /// what a name should be, as in "number".
  Legend legend(std::string_view what, const WarningHandler& warn) const;

 private:
  std::string file_;
  Legend letters_;
  std::set<std::string> unused_;
};

/// `rules` for a world with this legend. Throws InputError for a name that it cannot tell apart.
Rules bound_to(const Legend& legend, Rules rules);

/// The names that a letter stands for, as in "12, 13". Empty if it stands for none.
std::string names_of(char letter, const Legend& legend);

/// The `--costs` that the letters of a grid need once it is saved, and so has lost its legend.
/// Empty if it has no legend, or they need none.
std::string costs_of_letters(const Terrain& terrain, const Legend& legend);

}  // namespace navbench::detail
