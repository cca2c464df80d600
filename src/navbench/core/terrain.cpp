#include "navbench/core/terrain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/core/text.hpp"

namespace navbench {
namespace {

/// 0 stands for blocked.
double parse_factor(const detail::NamedValue& named) {
  const auto value = lowercase(named.value);
  if (value == "blocked") return 0;
  const double factor = value == "free" ? 1 : parse_number<double>(value).value_or(0);
  if (Terrain::is_factor(factor)) return factor;
  throw InputError(fmt::format("costs: in {}, a {} is blocked or a factor from {:g} to {:g}",
                               quote(named.item), named.name.size() == 1 ? "letter" : "name",
                               Terrain::min_factor, Terrain::max_factor));
}

double factor_or_0(const Terrain& terrain, char letter) {
  return terrain.is_free(letter) ? terrain.factor(letter) : 0;
}

char letter_in(const Legend& legend, const std::string& name) {
  if (const auto found = legend.find(name); found != legend.end()) return found->second;
  if (legend.empty()) {
    throw InputError(fmt::format(
        "costs: {} is not one letter, as in S=3, and only a Tiled map, a grid of numbers or an "
        "image that was loaded with these costs has longer names",
        quote(name)));
  }
  throw InputError(
      fmt::format("costs: the cells of {} are told from others only if the costs name it when the "
                  "map is loaded: give it to load too",
                  quote(name)));
}

}  // namespace

Terrain::Terrain() {
  for (const char letter : std::string_view(".GSgs")) set(letter, Meaning::free);
  for (const char letter : std::string_view("@#OTWotw")) set(letter, Meaning::blocked);
}

std::vector<detail::LetterValue> detail::letter_values(std::string_view text,
                                                       std::string_view what) {
  std::vector<LetterValue> values;
  for (const auto& [name, value, item] : named_values(text, what)) {
    if (name.size() != 1) {
      throw InputError(fmt::format(
          "{}: {} is not LETTER=VALUE, as in S=3. A number, a tile or a colour that --costs names "
          "has a letter, which navbench info shows",
          what, quote(item)));
    }
    values.push_back({name[0], value, item});
  }
  return values;
}

Terrain Terrain::parse(std::string_view overrides) {
  Terrain terrain;
  for (const detail::NamedValue& named : detail::named_values(overrides, "costs")) {
    const double factor = parse_factor(named);
    if (named.name.size() > 1) {
      terrain.names_[named.name] = factor;
      continue;
    }
    terrain.set(named.name[0], factor == 0 ? Meaning::blocked : Meaning::free);
    if (factor != 0 && factor != 1) terrain.factors_[named.name[0]] = factor;
  }
  return terrain;
}

Terrain Terrain::bound_to(const Legend& legend) const {
  if (legend.empty() && names_.empty()) return *this;
  Terrain bound = bound_.empty() ? *this : parse(to_string());
  std::map<std::string, double> named = names_;
  // Where there is a legend, a digit is a number too.
  for (char digit = '0'; digit <= '9' && !legend.empty(); ++digit) {
    if (bound.has_meaning(digit)) named[{digit}] = factor_or_0(bound, digit);
  }
  for (const auto& [name, factor] : named) {
    const char letter = letter_in(legend, name);
    if (!bound.has_meaning(letter)) {
      bound.set(letter, factor == 0 ? Meaning::blocked : Meaning::free);
      if (factor != 0 && factor != 1) bound.factors_[letter] = factor;
      bound.bound_ += letter;
    } else if (factor_or_0(bound, letter) != factor) {
      throw InputError(
          fmt::format("costs: {} has the letter {} on this map, which is given another meaning "
                      "too: load the map again with these costs",
                      quote(name), letter));
    }
  }
  return bound;
}

bool Terrain::has_factors() const {
  return !factors_.empty() || std::ranges::any_of(names_, [](const auto& named) {
    return named.second != 0 && named.second != 1;
  });
}

bool operator==(const Terrain& a, const Terrain& b) {
  if (!a.names_.empty() || !b.names_.empty()) return a.to_string() == b.to_string();
  return a.meanings_ == b.meanings_ && a.factors_ == b.factors_;
}

std::string Terrain::to_string() const {
  const Terrain standard;
  std::string text;
  const auto add = [&text](const auto& name, double factor) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", name,
                        factor == 0 ? "blocked" : fmt::to_string(factor));
  };
  for (char letter = '!'; letter <= '~'; ++letter) {
    if ((meaning(letter) != standard.meaning(letter) || factor(letter) != 1) &&
        bound_.find(letter) == std::string::npos)
      add(letter, factor_or_0(*this, letter));
  }
  for (const auto& [name, factor] : names_) add(name, factor);
  return text;
}

}  // namespace navbench
