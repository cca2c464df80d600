#include "navbench/sim/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/support/text_reader.hpp"
#include "navbench/support/toml_file.hpp"

namespace navbench::detail::sim {
namespace {

using Kind = Setting::Kind;

void stamp(Setting& setting, std::string_view key, std::size_t line) {
  setting.key = key;
  setting.line = line;
  for (Setting& item : setting.items) {
    stamp(item, setting.kind == Kind::list ? setting.key : item.key, line);
  }
}

Setting parse_value(const std::string& text) {
  try {
    Setting root = parse_toml("value = " + text);
    if (root.items.size() == 1) return std::move(root.items.front());
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): then it is bare text
  }
  return {.kind = Kind::text, .value = text};
}

/// At the commas that are outside brackets and quotes.
std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values(1);
  int depth = 0;
  char open_quote = 0;
  bool is_escaped = false;
  for (const char letter : text) {
    if (open_quote != 0) {
      if (letter == open_quote && !is_escaped) open_quote = 0;
      is_escaped = open_quote == '"' && letter == '\\' && !is_escaped;
    } else if (letter == '"' || letter == '\'') {
      open_quote = letter;
    } else if (letter == ',' && depth == 0) {
      values.emplace_back();
      continue;
    } else {
      depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    }
    values.back() += letter;
  }
  return values;
}

}  // namespace

void put_override(const Override& change, std::size_t line, Setting& root) {
  Setting* place = &root;
  std::string_view key;
  for (const std::string_view part : split(change.key, '.')) {
    key = trimmed(part);
    if (place->kind != Kind::table) throw InputError("", line, quote(place->key) + " is no table");
    const auto found = std::ranges::find(place->items, key, &Setting::key);
    place = found != place->items.end()
                ? &*found
                : &place->items.emplace_back(Setting{std::string(key), line});
  }
  *place = parse_value(change.value);
  stamp(*place, key, line);
}

std::vector<Overrides> crossed_settings(const std::vector<std::string>& settings) {
  constexpr std::size_t most_mixes = 10'000;
  std::vector<Overrides> mixes(1);
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
      throw InputError("a setting has the form key=value, and " + quote(setting) + " does not");
    }
    const std::string key(trimmed(setting.substr(0, equals)));
    const auto values = split_values(setting.substr(equals + 1));
    if (mixes.size() * values.size() > most_mixes) {
      throw InputError(fmt::format("the settings make over {} runs", most_mixes));
    }
    std::vector<Overrides> longer;
    for (const Overrides& mix : mixes) {
      for (const std::string& value : values) {
        longer.emplace_back(mix).push_back({key, std::string(trimmed(value))});
      }
    }
    mixes = std::move(longer);
  }
  return mixes;
}

}  // namespace navbench::detail::sim
