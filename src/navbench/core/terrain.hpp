// What a map's letters mean. A world keeps its letters, and this table says which can be entered,
// and how dear each is to cross.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navbench {

/// The letters that stand, in a grid, for what its file held: numbers, tiles or colours, by name.
using Legend = std::map<std::string, char>;

class Terrain {
 public:
  static constexpr char open_letter = '.';
  static constexpr char wall_letter = '@';
  static constexpr double min_factor = 1e-4;
  static constexpr double max_factor = 1e8;

  /// False for NaN.
  static bool is_factor(double value) { return value >= min_factor && value <= max_factor; }

  /// Moving AI's meanings, in either case: `.`, G and S are free; `@`, `#`, O, T and W are blocked.
  Terrain();

  /// The default meanings, overridden by a list such as "S=3,E=1,G=blocked". A longer name, as
  /// in "12=2.5", is that of a number, a tile or a colour. Throws InputError.
  static Terrain parse(std::string_view overrides);

  /// The overrides in the form that `parse` reads, in letter order. Empty for the default.
  std::string to_string() const;

  bool has_meaning(char letter) const { return meaning(letter) != Meaning::none; }
  bool is_free(char letter) const { return meaning(letter) == Meaning::free; }

  /// What multiplies the length that a path has in a cell with this letter.
  double factor(char letter) const {
    const auto found = factors_.find(letter);
    return found == factors_.end() ? 1 : found->second;
  }
  bool has_factors() const;

  /// The factor of each longer name that was given a meaning. It is 0 for one that is blocked.
  const std::map<std::string, double>& names() const { return names_; }
  /// These meanings, with those of the longer names given to their letters too. Throws InputError
  /// for a name that the legend lacks.
  Terrain bound_to(const Legend& legend) const;

  /// Binding makes no difference.
  friend bool operator==(const Terrain& a, const Terrain& b);

 private:
  enum class Meaning : std::uint8_t { none, free, blocked };

  Meaning meaning(char letter) const { return meanings_[static_cast<unsigned char>(letter)]; }
  void set(char letter, Meaning meaning) {
    meanings_[static_cast<unsigned char>(letter)] = meaning;
  }

  std::array<Meaning, 256> meanings_{};
  /// Those other than 1.
  std::map<char, double> factors_;
  std::map<std::string, double> names_;
  /// The letters that have their meaning from a name.
  std::string bound_;
};

namespace detail {

struct LetterValue {
  char letter;
  std::string_view value;
  /// All of "LETTER=VALUE".
  std::string_view item;
};

/// Splits "S=3,W=5". Throws InputError, which begins with `what`.
std::vector<LetterValue> letter_values(std::string_view text, std::string_view what);

}  // namespace detail

}  // namespace navbench
