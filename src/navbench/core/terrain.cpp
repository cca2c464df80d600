#include "navbench/core/terrain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench {

Terrain::Terrain() {
  for (const char letter : std::string_view(".GSgs")) set(letter, Meaning::free);
  for (const char letter : std::string_view("@#OTWotw")) set(letter, Meaning::blocked);
}

std::vector<detail::LetterValue> detail::letter_values(std::string_view text,
                                                       std::string_view what) {
  std::vector<LetterValue> values;
  for (const auto part : split(text, ',')) {
    const auto item = trimmed(part);
    if (item.empty()) continue;
    const auto equals = item.find('=', 1);
    const auto letter = trimmed(item.substr(0, equals));
    if (equals == std::string_view::npos || letter.size() != 1 || letter[0] <= ' ' ||
        letter[0] > '~') {
      throw InputError(fmt::format("{}: {} is not LETTER=VALUE, as in S=3", what, quote(item)));
    }
    values.push_back({letter[0], trimmed(item.substr(equals + 1)), item});
  }
  return values;
}

Terrain Terrain::parse(std::string_view overrides) {
  Terrain terrain;
  for (const auto& [letter, typed, item] : detail::letter_values(overrides, "costs")) {
    const auto value = lowercase(typed);
    const double factor =
        value == "blocked" || value == "free" ? 1 : parse_number<double>(value).value_or(0);
    if (!is_factor(factor)) {
      throw InputError(
          fmt::format("costs: in {}, a letter is blocked or a factor from {:g} to {:g}",
                      quote(item), min_factor, max_factor));
    }
    terrain.set(letter, value == "blocked" ? Meaning::blocked : Meaning::free);
    terrain.factors_[letter] = factor;
    if (factor == 1) terrain.factors_.erase(letter);
  }
  return terrain;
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
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (meaning(letter) == standard.meaning(letter) && factor(letter) == 1) continue;
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", letter,
                        is_free(letter) ? fmt::to_string(factor(letter)) : "blocked");
  }
  return text;
}

}  // namespace navbench
