// From a file's numbers to a grid's letters.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <set>
#include <unordered_map>

#include "navbench/core/legend.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

inline int as_side(std::uint64_t count) {
  return static_cast<int>(std::min<std::uint64_t>(count, INT_MAX));
}

/// What each number of one file means.
class NumberMeanings {
 public:
  /// A narrow float is named by the fewest digits that give it, so that 0.1 is what was typed.
  NumberMeanings(const InputFile& file, const LoadOptions& options, bool are_truths,
                 int precision_bits = 0)
      : file_(file.name),
        options_(options),
        lettering_(options.terrain, file.name),
        are_truths_(are_truths),
        precision_bits_(precision_bits) {}

  char letter_of(double number, std::size_t line = 0) {
    const bool is_small = number >= 0 && number < 256 && number == static_cast<int>(number);
    char& known = is_small ? small_.at(static_cast<std::size_t>(number))
                           : others_[std::bit_cast<std::uint64_t>(number)];
    if (known == 0) known = first_letter_of(number, line);
    return known;
  }

  /// After the last number. `advice` ends the refusal of numbers that have no meaning.
  Legend legend(std::string_view advice = "") const {
    if (!unknown_.empty()) refuse_unknown(advice);
    if (!assumed_.empty() && !are_truths_ && !options_.level.invert) {
      warn(
          fmt::format("taking {}; --invert or --costs changes that", fmt::join(assumed_, " and ")));
    } else if (assumed_.empty() && options_.level.invert) {
      warn("--invert changes nothing, as --costs names every number");
    }
    return lettering_.legend("number", options_.warn);
  }

  void warn(const std::string& cause, std::size_t line = 0) const {
    if (options_.warn) options_.warn(InputError(file_, line, cause).what());
  }

  /// Tiled's export has -1 for no tile, and keeps a tile's flips in the top bits.
  bool may_be_from_tiled() const {
    constexpr double lowest_flip = 1 << 29;
    return std::ranges::any_of(unknown_, [](const std::string& name) {
      const auto number = parse_number<int>(name);
      return number && (*number == -1 || std::abs(static_cast<double>(*number)) >= lowest_flip);
    });
  }

 private:
  /// About as many as a grid has letters for.
  static constexpr std::size_t most_listed = 64;

  std::string name(double number) const {
    if (std::isnan(number)) return "nan";
    if (precision_bits_ == 0 || !std::isfinite(number) || number == std::floor(number))
      return name_of(number);
    const double rounding = std::ldexp(1.0, std::ilogb(number) - precision_bits_);
    for (int digits = 1;; ++digits) {
      const double typed = parse_number<double>(fmt::format("{:.{}g}", number, digits)).value_or(0);
      if (std::abs(typed - number) < rounding) return name_of(typed);
    }
  }

  char first_letter_of(double number, std::size_t line) {
    const std::string named = name(number);
    if (const auto letter = lettering_.letter_of(named)) return *letter;
    if (number == 0 || number == 1) {
      const bool is_free = ((number == 1) == are_truths_) != options_.level.invert;
      assumed_.insert(fmt::format("{} for {}", named, is_free ? "free" : "blocked"));
      return is_free ? Terrain::open_letter : Terrain::wall_letter;
    }
    if (unknown_.empty()) first_unknown_line_ = line;
    unknown_.insert(named);
    if (unknown_.size() <= most_listed) return Terrain::wall_letter;
    throw InputError(
        file_, first_unknown_line_,
        fmt::format("over {} different numbers have no meaning: round them to a few that --costs "
                    "can name, or give them as a cost_array in Python",
                    most_listed));
  }

  [[noreturn]] void refuse_unknown(std::string_view advice) const {
    std::vector<std::string> names(unknown_.begin(), unknown_.end());
    std::ranges::sort(names, {}, [](const auto& each) { return std::pair(each.size(), each); });
    const bool is_one = names.size() == 1;
    throw InputError(
        file_, first_unknown_line_,
        fmt::format("the number{} {} {} no meaning: give --costs \"{}=COST\", where {} COST is "
                    "'blocked' or a factor such as 1{}",
                    is_one ? "" : "s", listed(names), is_one ? "has" : "have",
                    fmt::join(names, "=COST,"), is_one ? "the" : "each", advice));
  }

  std::string file_;
  const LoadOptions& options_;
  Lettering lettering_;
  bool are_truths_;
  int precision_bits_;
  /// 0 until a cell has the number.
  std::array<char, 256> small_{};
  std::unordered_map<std::uint64_t, char> others_;
  std::set<std::string> assumed_;
  std::set<std::string> unknown_;
  std::size_t first_unknown_line_ = 0;
};

}  // namespace navbench::detail
