#include "navbench/formats/settings.hpp"

namespace navbench::detail {
namespace {

using Kind = Setting::Kind;

std::array<double, 2> read_span(const Setting& list) {
  if (list.kind != Kind::list || list.items.size() != 2) list.refuse("[LOW, HIGH]");
  const auto end = [](const Setting& item) {
    const auto number = parse_number<double>(item.value);
    if (item.kind != Kind::number || !number) item.refuse("two numbers");
    return *number;
  };
  return {end(list.items[0]), end(list.items[1])};
}

std::vector<Obstacle> read_obstacles(const Setting& setting) {
  if (setting.kind != Kind::text) setting.refuse("text such as \"10,20,3; 40,8,2\"");
  std::vector<Obstacle> obstacles;
  for (const std::string_view one : split(setting.value, ';')) {
    if (!trimmed(one).empty()) obstacles.push_back(parse_obstacle(one));
  }
  return obstacles;
}

/// One name needs no list round it.
std::vector<std::string> read_words(const Setting& setting) {
  if (setting.kind != Kind::list) return {setting.text()};
  std::vector<std::string> words(setting.items.size());
  std::ranges::transform(setting.items, words.begin(), &Setting::text);
  return words;
}

}  // namespace

OptionValue read_value(const Setting& setting, ValueKind kind,
                       std::pair<std::uint64_t, std::uint64_t> range, std::string_view example) {
  switch (kind) {
    case ValueKind::toggle:
      return setting.boolean();
    case ValueKind::count:
      if (setting.value == "all") return range.second;
      if (setting.kind != Kind::number) setting.refuse("a whole number or \"all\"");
      [[fallthrough]];
    case ValueKind::whole:
      if (const auto value = setting.number(range.first); value <= range.second) return value;
      setting.refuse(fmt::format("a whole number up to {}", range.second));
    case ValueKind::number:
      return setting.number<double>();
    case ValueKind::letters:
      if (setting.kind != Kind::text) setting.refuse(fmt::format("text such as \"{}\"", example));
      return setting.value;
    case ValueKind::span:
      return read_span(setting);
    case ValueKind::obstacles:
      return read_obstacles(setting);
    case ValueKind::words:
      return read_words(setting);
    default:
      return setting.text();
  }
}

LevelOptions read_level_settings(const Setting& table) {
  if (table.kind != Kind::table) table.refuse("a table such as {walk = true}");
  LevelOptions options;
  for (const Setting& setting : table.items) {
    const auto* option = find_option(level_option_table(), setting.key);
    if (option == nullptr) {
      throw InputError(
          "", setting.line,
          unknown_name("level's key", setting.key, names_in(level_option_table(), in_suites)));
    }
    read_setting(*option, setting, options);
  }
  return options;
}

}  // namespace navbench::detail
