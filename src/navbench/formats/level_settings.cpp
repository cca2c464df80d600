#include "navbench/formats/level_settings.hpp"

#include <algorithm>

#include "navbench/core/error.hpp"

namespace navbench::detail {
namespace {

std::array<double, 2> read_heights(const Setting& list) {
  if (list.kind != Setting::Kind::list || list.items.size() != 2) list.refuse("[LOW, HIGH]");
  const auto height = [](const Setting& item) {
    const auto number = parse_number<double>(item.value);
    if (item.kind != Setting::Kind::number || !number) item.refuse("two numbers");
    return *number;
  };
  return {height(list.items[0]), height(list.items[1])};
}

void read_option(const Setting& setting, LevelOptions& options) {
  std::vector<std::string> keys;
  const auto is = [&](const char* key) { return keys.emplace_back(key) == setting.key; };
  for (const auto& [key, field] : level_numbers) {
    if (is(key)) options.*field = setting.number<double>();
  }
  if (is("up")) options.up = parse_up(setting.text());
  if (is("fill")) options.fill = setting.boolean();
  if (is("walk")) options.walk = setting.boolean();
  if (is("heights")) options.heights = read_heights(setting);
  if (is("unknown")) options.unknown_is_free = parse_unknown_is_free(setting.text());
  if (std::ranges::count(keys, setting.key) == 0) {
    throw InputError(unknown_name("level's key", setting.key, keys));
  }
}

}  // namespace

LevelOptions read_level_settings(const Setting& table) {
  if (table.kind != Setting::Kind::table) table.refuse("a table such as {walk = true}");
  LevelOptions options;
  for (const Setting& setting : table.items) {
    try {
      read_option(setting, options);
      check_ranges(options);
    } catch (const InputError& error) {
      throw InputError("", setting.line, error.cause());
    }
  }
  return options;
}

}  // namespace navbench::detail
