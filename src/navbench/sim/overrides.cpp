#include "navbench/sim/overrides.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/legend.hpp"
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

std::string as_toml_text(std::string_view text) {
  std::string toml;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_special = code < ' ' || code == 0x7f || letter == '"' || letter == '\\';
    toml += is_special ? fmt::format("\\u{:04x}", code) : std::string{letter};
  }
  return '"' + toml + '"';
}

/// Writes an option's value as `parse_value` reads it.
struct AsValue {
  std::string operator()(const std::string& text) const {
    const Setting read = parse_value(text);
    return read.kind == Kind::text && read.value == text ? text : as_toml_text(text);
  }
  std::string operator()(const std::vector<std::string>& words) const {
    std::vector<std::string> items(words.size());
    std::ranges::transform(words, items.begin(),
                           [](const auto& word) { return as_toml_text(word); });
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  std::string operator()(const std::vector<Obstacle>& obstacles) const {
    std::vector<std::string> items(obstacles.size());
    std::ranges::transform(obstacles, items.begin(), [](const Obstacle& one) {
      const std::string z = one.dimensions == 2 ? "" : fmt::format(",{}", one.at.z);
      return fmt::format("{},{}{},{}", one.at.x, one.at.y, z, one.radius);
    });
    return fmt::format("{}", fmt::join(items, "; "));
  }
  /// Numbers, switches and pairs of numbers.
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }
};

std::string_view without_plus(std::string_view key) {
  return key.substr(0, key.size() - (key.ends_with('+') ? 1 : 0));
}

}  // namespace

Override override_of(std::string_view table, std::string_view name, ValueKind kind,
                     const OptionValue& value) {
  return {fmt::format("{}.{}{}", table, name, kind == ValueKind::letters ? "+" : ""),
          std::visit(AsValue(), value)};
}

void add_override(Override given, Overrides& settings) {
  if (std::ranges::count(settings, given.key, &Override::key) > 0)
    throw InputError(
        fmt::format("{} is given twice: by its own name, and as a setting", given.key));
  settings.push_back(std::move(given));
}

void put_override(const Override& change, std::size_t line, Setting& root) {
  Setting* place = &root;
  std::string_view key;
  for (const std::string_view part : split(without_plus(change.key), '.')) {
    key = trimmed(part);
    if (place->kind != Kind::table) throw InputError("", line, quote(place->key) + " is no table");
    const auto found = std::ranges::find(place->items, key, &Setting::key);
    place = found != place->items.end()
                ? &*found
                : &place->items.emplace_back(Setting{std::string(key), line});
  }
  Setting value = parse_value(change.value);
  if (change.key.ends_with('+')) {
    stamp(value, key, line);
    try {
      value.value = costs_over(place->kind == Kind::text ? place->value : "", value.text());
    } catch (const InputError& error) {
      throw InputError("", line, error.cause());
    }
  }
  *place = std::move(value);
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
