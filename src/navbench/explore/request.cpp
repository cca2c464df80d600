#include "navbench/explore/request.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail::explore {
namespace {

using nlohmann::json;

constexpr int deepest = 4;
constexpr std::size_t longest_text = 4096;
constexpr int widest_tower = 64;

/// Lists within lists take far more memory than text, so they are counted before they are parsed.
void check_depth(std::string_view text) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted) {
      if (letter == '\\') ++i;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > deepest) {
      throw InputError(fmt::format("a request is nested at most {} deep", deepest));
    }
  }
}

/// One member of a request, whose every fault is told by the form that it should have.
class Member {
 public:
  Member(std::string_view key, std::string_view form) : key_(key), form_(form) {}

  void require(bool holds) const {
    if (!holds) throw InputError(fmt::format("in a request, {} is {}", key_, form_));
  }
  /// Returns its length.
  std::size_t list(const json& value, std::size_t least, std::size_t most) const {
    require(value.is_array() && value.size() >= least && value.size() <= most);
    return value.size();
  }
  double number(const json& value) const {
    require(value.is_number() && std::abs(value.get<double>()) <= 1e100);
    return value.get<double>();
  }
  int whole(const json& value, int least, int most = 1 << 21) const {
    const double given = number(value);
    require(given >= least && given <= most && given == std::floor(given));
    return static_cast<int>(given);
  }
  std::string text(const json& value) const {
    require(value.is_string());
    if (value.get_ref<const std::string&>().size() > longest_text)
      throw InputError(fmt::format("a text in {} has at most {} bytes", key_, longest_text));
    return value.get<std::string>();
  }

 private:
  std::string_view key_;
  std::string_view form_;
};

void check_count(std::size_t count, std::size_t most, std::string_view what) {
  if (count > most)
    throw InputError(fmt::format("explore takes at most {} {}, not {}", most, what, count));
}

Ask read_ask(const json& value) {
  const std::vector<std::string> names{"open", "view",    "search", "trace",    "overlay",
                                       "save", "command", "vertex", "progress", "stop"};
  const std::string name = Member("ask", "a word").text(value);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError(unknown_name("ask", name, names));
  return static_cast<Ask>(found - names.begin());
}

Position read_point(std::string_view key, const json& value) {
  const Member member(key, "[x, y] or [x, y, z]");
  member.list(value, 2, 3);
  return {member.number(value[0]), member.number(value[1]),
          value.size() == 3 ? member.number(value[2]) : 0};
}

std::vector<std::string> read_algos(const json& value) {
  const Member member("algos", "a list of one or two algorithms");
  std::vector<std::string> algos;
  algos.reserve(member.list(value, 1, 2));
  for (const json& algo : value) algos.emplace_back(trimmed(member.text(algo)));
  return algos;
}

std::vector<PaintRun> read_paint(const json& value, const RequestLimits& limits) {
  const Member member("paint", "a list of runs, each [x, y, z, length, letter], within the map");
  check_count(member.list(value, 0, SIZE_MAX), limits.runs, "runs of paint");
  std::vector<PaintRun> runs;
  runs.reserve(value.size());
  std::uint64_t cells = 0;
  for (const json& run : value) {
    member.list(run, 5, 5);
    const std::string letter = member.text(run[4]);
    member.require(letter.size() == 1);
    runs.push_back({{member.whole(run[0], 0), member.whole(run[1], 0), member.whole(run[2], 0)},
                    member.whole(run[3], 1),
                    letter[0]});
    cells += runs.back().length;
  }
  check_count(cells, limits.cells, "painted cells");
  return runs;
}

std::vector<Obstacle> read_obstacles(const json& value, const RequestLimits& limits) {
  const Member member("obstacles", "a list, each [x, y, z, radius]");
  check_count(member.list(value, 0, SIZE_MAX), limits.obstacles, "obstacles");
  std::vector<Obstacle> obstacles;
  obstacles.reserve(value.size());
  for (const json& one : value) {
    member.list(one, 4, 4);
    obstacles.push_back({{member.number(one[0]), member.number(one[1]), member.number(one[2])},
                         member.number(one[3])});
  }
  return obstacles;
}

RuleTexts read_rule_texts(const json& value) {
  const Member member("rules", "an object of texts");
  member.require(value.is_object());
  RuleTexts texts;
  for (const auto& item : value.items()) texts[item.key()] = member.text(item.value());
  return texts;
}

std::string read_slice(const json& value) {
  const Member member("slice", R"(as in {"axis": "z", "layer": 12})");
  member.require(value.is_object() && value.size() == 2 && value.contains("axis") &&
                 value.contains("layer"));
  return fmt::format("{}={}", member.text(value["axis"]), member.whole(value["layer"], 0));
}

Extent read_tower(const json& value) {
  const std::string form = fmt::format("[width, height], each from 1 to {}", widest_tower);
  const Member member("tower", form);
  member.list(value, 2, 2);
  return {member.whole(value[0], 1, widest_tower), member.whole(value[1], 1, widest_tower)};
}

}  // namespace

Request read_request(std::string_view text, const Request& first, const RequestLimits& limits) {
  check_count(text.size(), limits.bytes, "bytes in a request");
  check_depth(text);
  const json root = json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!root.is_object()) throw InputError(R"(a request is a JSON object, as in {"ask": "open"})");

  Request request = first;
  request.obstacles.clear();
  for (const auto& item : root.items()) {
    const std::string& key = item.key();
    const json& value = item.value();
    if (value.is_null()) continue;
    if (key == "ask") {
      request.ask = read_ask(value);
    } else if (key == "start" || key == "goal") {
      (key == "start" ? request.ends.start : request.ends.goal) = read_point(key, value);
    } else if (key == "algos") {
      request.algos = read_algos(value);
    } else if (key == "paint") {
      request.paint = read_paint(value, limits);
    } else if (key == "obstacles") {
      request.obstacles = read_obstacles(value, limits);
    } else if (key == "rules") {
      request.rules = read_rule_texts(value);
    } else if (key == "slice") {
      request.slice = read_slice(value);
    } else if (key == "picture") {
      Member(key, "true or false").require(value.is_boolean());
      request.wants_picture = value.get<bool>();
    } else if (key == "side") {
      request.side = Member(key, "0 or 1").whole(value, 0, 1);
    } else if (key == "name") {
      request.name = Member(key, "that of an overlay or a vertex").text(value);
    } else if (key == "tower") {
      request.tower = read_tower(value);
    } else {
      throw InputError(unknown_name("key", key,
                                    {"ask", "start", "goal", "algos", "paint", "obstacles", "rules",
                                     "slice", "picture", "side", "name", "tower"}));
    }
  }
  if (request.side >= request.algos.size()) throw InputError("side 1 needs two algorithms");
  return request;
}

Rules rules_of(const Request& request, const Opening& opening) {
  const auto resolve = [&](const RuleTexts& texts) {
    Rules rules = rules_from(texts, opening.rules);
    rules.obstacles = request.obstacles;
    return opening.map->resolved(std::move(rules));
  };
  try {
    return resolve(request.rules);
  } catch (const InputError& refusal) {
    const auto fails_alike = [&](const RuleTexts& texts) {
      try {
        resolve(texts);
        return false;
      } catch (const InputError& error) {
        return std::string_view(error.what()) == refusal.what();
      }
    };
    // At fault is a rule that fails by itself, or else those that do not go together.
    std::vector<std::string> names;
    for (const auto& [name, text] : request.rules) {
      RuleTexts others = request.rules;
      others.erase(name);
      if (fails_alike(others)) continue;
      if (fails_alike({{name, text}})) throw RuleRefusal(refusal.what(), {name});
      names.push_back(name);
    }
    throw RuleRefusal(refusal.what(), std::move(names));
  }
}

}  // namespace navbench::detail::explore
