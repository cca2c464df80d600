#include "options.hpp"

#include <climits>

namespace navbench::cli {

using detail::ValueKind;

std::vector<double> numbers_in(const std::string& typed, std::string_view wanted) {
  std::vector<double> numbers;
  for (const std::string_view part : split(typed, ',')) {
    const auto number = parse_number<double>(trimmed(part));
    if (!number) throw InputError(fmt::format("{}, not {}", wanted, quote(typed)));
    numbers.push_back(*number);
  }
  return numbers;
}

detail::OptionValue read_value(const Arguments& arguments, const Flag& flag, ValueKind kind,
                               std::pair<std::uint64_t, std::uint64_t> range) {
  std::string typed = *arguments.text(flag.name);
  if (kind == ValueKind::count && typed == "all") return range.second;
  if (kind == ValueKind::whole || kind == ValueKind::count) {
    if (range.second == INT_MAX)
      return std::uint64_t(*arguments.number(flag.name, static_cast<int>(range.first)));
    return *arguments.number(flag.name, range.first, range.second);
  }
  if (kind == ValueKind::number) return *arguments.number<double>(flag.name);
  if (kind == ValueKind::span) {
    const std::string wanted = flag.name + " takes " + flag.value;
    const auto ends = numbers_in(typed, wanted);
    if (ends.size() != 2) throw InputError(fmt::format("{}, not {}", wanted, quote(typed)));
    return std::array{ends[0], ends[1]};
  }
  if (kind == ValueKind::obstacles) {
    std::vector<Obstacle> obstacles;
    for (const std::string& each : arguments.all(flag.name))
      obstacles.push_back(parse_obstacle(each));
    return obstacles;
  }
  if (kind == ValueKind::words) return arguments.all(flag.name);
  return typed;
}

}  // namespace navbench::cli
