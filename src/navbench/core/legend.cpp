#include "navbench/core/legend.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

constexpr std::string_view digits = "0123456789";
/// None has a meaning by default, so a saved map is refused without its costs, and not misread.
/// None is special in a shell's double quotes, or parts the fields of a row.
constexpr std::string_view spare_letters =
    "ABCDEFHIJKLMNPQRUVXYZabcdefhijklmnpqruvxyz%&()*+-/:<>?[]^_{|}~";

std::string usual_form(std::string_view name) {
  if (name.size() == 1) return std::string(name);
  if (const auto number = parse_number<double>(name.substr(name.starts_with('+') ? 1 : 0)))
    return name_of(*number);
  return name.starts_with('#') ? lowercase(name) : std::string(name);
}

std::vector<NamedValue> split_values(std::string_view text, std::string_view what) {
  std::vector<NamedValue> values;
  for (const auto part : split(text, ',')) {
    const auto item = trimmed(part);
    if (item.empty()) continue;
    const auto equals = item.find('=', 1);
    const auto name = trimmed(item.substr(0, equals));
    if (equals == std::string_view::npos || printable(name) != name) {
      throw InputError(fmt::format("{}: {} is not NAME=VALUE, as in S=3", what, quote(item)));
    }
    values.push_back({usual_form(name), trimmed(item.substr(equals + 1)), item});
  }
  return values;
}

}  // namespace

std::vector<NamedValue> named_values(std::string_view text, std::string_view what) {
  std::vector<NamedValue> values = split_values(text, what);
  std::map<std::string_view, std::string_view> items;
  for (const auto& [name, value, item] : values) {
    if (const auto [first, is_new] = items.emplace(name, item); !is_new) {
      throw InputError(fmt::format("{}: {} is given twice, in {} and {}", what, quote(name),
                                   quote(first->second), quote(item)));
    }
  }
  return values;
}

// Adding 0 makes -0 the same as 0.
std::string name_of(double number) { return fmt::to_string(number + 0.0); }

std::string costs_over(std::string_view earlier, std::string_view later) {
  std::map<std::string, std::string_view> items;
  // Pickled worlds may give a letter twice.
  for (const NamedValue& named : split_values(earlier, "costs")) items[named.name] = named.item;
  for (const NamedValue& named : named_values(later, "costs")) items[named.name] = named.item;
  std::string text;
  for (const auto& [name, item] : items) text.append(text.empty() ? "" : ",").append(item);
  return text;
}

Lettering::Lettering(const Terrain& terrain, std::string file) : file_(std::move(file)) {
  for (const char digit : digits) {
    if (terrain.has_meaning(digit)) letters_[{digit}] = digit;
  }
  std::string spare(spare_letters);
  std::erase_if(spare, [&](char letter) { return terrain.has_meaning(letter); });
  // If there are too few letters, names that mean the same share one.
  const bool shares = terrain.names().size() > spare.size();
  std::map<double, char> by_factor;
  std::size_t taken = 0;
  for (const auto& [name, factor] : terrain.names()) {
    if (!shares || !by_factor.contains(factor)) {
      if (taken == spare.size()) {
        throw InputError(
            file_, fmt::format("--costs gives more than the {} different costs that a grid has "
                               "letters for: use fewer, or cost_array in Python",
                               spare.size()));
      }
      by_factor[factor] = spare[taken++];
    }
    letters_[name] = by_factor[factor];
  }
  for (const auto& [name, letter] : letters_) unused_.insert(name);
}

std::optional<char> Lettering::letter_of(const std::string& name) {
  const auto found = letters_.find(name);
  if (found == letters_.end()) return std::nullopt;
  unused_.erase(name);
  return found->second;
}

Legend Lettering::legend(std::string_view what, const WarningHandler& warn) const {
  if (!unused_.empty() && warn) {
    warn(printable(fmt::format("{}: --costs names {}, but no cell has such a {}", file_,
                               fmt::join(unused_, ", "), what)));
  }
  Legend legend = letters_;
  // With these it is never empty, so a digit is known to be a name, and no letter of the file's.
  for (const char letter : {Terrain::open_letter, Terrain::wall_letter}) legend[{letter}] = letter;
  return legend;
}

Rules bound_to(const Legend& legend, Rules rules) {
  rules.terrain = rules.terrain.bound_to(legend);
  for (const auto& [letter, cost] : rules.entry_costs) {
    if (legend.empty() || digits.find(letter) == std::string_view::npos) continue;
    if (const auto found = legend.find({letter}); found != legend.end() && found->second == letter)
      continue;
    throw InputError(
        fmt::format("entry cost: the cells of {0} are told from others only if the costs name it "
                    "when the map is loaded: add {0}=1 to those",
                    letter));
  }
  return rules;
}

std::string names_of(char letter, const Legend& legend) {
  std::string names;
  for (const auto& [name, its_letter] : legend) {
    if (its_letter == letter && name != std::string{letter})
      names.append(names.empty() ? "" : ", ").append(name);
  }
  return names;
}

std::string costs_of_letters(const Terrain& terrain, const Legend& legend) {
  if (legend.empty()) return "";
  const Terrain bound = terrain.bound_to(legend);
  std::set<char> letters;
  for (const auto& [name, letter] : legend) letters.insert(letter);
  std::string text;
  for (const char letter : letters) {
    text += fmt::format("{}={},", letter,
                        bound.is_free(letter) ? fmt::to_string(bound.factor(letter)) : "blocked");
  }
  return Terrain::parse(text).to_string();
}

}  // namespace navbench::detail
