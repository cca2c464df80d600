#include "navbench/experiment/hints.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/run_options.hpp"

namespace navbench::detail {
namespace {

/// A flag in a message, with the value that follows it there.
struct Mention {
  std::string key;
  /// As TOML and Python write it. Empty if the message gives none.
  std::string value{};
  /// The length of the flag and its value in the message.
  std::size_t length = 0;
  std::optional<bool> toggle{};
  bool is_of_level = false;
};

/// The word or the quoted text after `flag`, which is a part of `text`.
std::string_view word_after(std::string_view text, std::string_view flag) {
  std::string_view rest = text.substr(flag.end() - text.begin());
  if (rest.size() < 2 || rest[0] != ' ') return {};
  rest.remove_prefix(1);
  if (rest[0] == '"' || rest[0] == '\'') return rest.substr(0, rest.find(rest[0], 1) + 1);
  const std::string_view word = rest.substr(0, rest.find_first_of(" \n"));
  return word.substr(0, word.find_last_not_of(".,;:)") + 1);
}

template <class Target>
std::string value_in(std::string_view word, const Option<Target>& option) {
  if (word.empty()) return "";
  const ValueKind kind = option.access.kind;
  if (kind == ValueKind::letters && word.find('=') != std::string::npos) {
    const bool is_quoted = word[0] == '"' || word[0] == '\'';
    return fmt::format("{:?}", is_quoted ? word.substr(1, word.size() - 2) : word);
  }
  const auto shown = split(option.value, '|');
  const bool is_shown = std::ranges::count(shown, word) > 0;
  if (std::ranges::count(option.choices, word) > 0 || (is_shown && word == lowercase(word)))
    return fmt::format("{:?}", word);
  if (kind == ValueKind::span) return is_shown ? fmt::format("[{}]", word) : "";
  return is_shown || parse_number<double>(word) ? std::string(word) : "";
}

template <class Target>
std::optional<Mention> mention_in(const OptionTable<Target>& table, std::string_view flag,
                                  std::string_view word, Trait place) {
  const auto option = std::ranges::find(table, flag, &Option<Target>::flag);
  if (option == table.end() || !option->has(place)) return std::nullopt;
  Mention mention{.key = option->name, .is_of_level = std::is_same_v<Target, LevelOptions>};
  if (option->access.kind == ValueKind::toggle) {
    mention.toggle = !option->is_on_by_default();
  } else {
    mention.value = value_in(word, *option);
  }
  return mention;
}

std::optional<Mention> read_mention(std::string_view text, std::string_view flag, Trait place) {
  const std::string_view word = word_after(text, flag);
  auto mention = mention_in(rule_table(), flag, word, place);
  if (!mention) mention = mention_in(level_option_table(), flag, word, place);
  if (!mention) mention = mention_in(query_option_table(), flag, word, place);
  if (!mention) mention = mention_in(run_option_table(), flag, word, place);
  const auto quoted_if = [word](bool is_value) {
    return is_value ? fmt::format("{:?}", word) : "";
  };
  if (flag == "--algo") mention = {"algos", quoted_if(word == "all")};
  if (flag == "--limits") mention = {"limits", quoted_if(word.find('=') != std::string::npos)};
  if (flag == "--scen") mention = {"scen"};
  if (flag == "--map" && place == in_suites) mention = {"maps"};
  if (place == in_python) {
    if (flag == "--from" || flag == "--to") mention = {"queries"};
    if (flag == "--baseline" || flag == "--columns" || flag == "--by")
      mention = {std::string(flag.substr(2))};
  }
  if (mention) mention->length = flag.size() + (mention->value.empty() ? 0 : 1 + word.size());
  return mention;
}

}  // namespace

std::vector<std::string_view> flags_in(std::string_view text) {
  std::vector<std::string_view> flags;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at > 0 && std::string_view(" (\n").find(text[at - 1]) == std::string::npos) continue;
    if (text[at] == '\'') {
      const std::size_t end = text.find_first_of("'\n", at + 1);
      if (end != std::string::npos) at = end;
    } else if (text.substr(at).starts_with("--")) {
      std::string_view word = text.substr(at, text.find_first_of(" \n", at) - at);
      word = word.substr(0, word.find_last_not_of(".,;:)") + 1);
      const bool is_flag =
          word.size() > 2 && std::islower(static_cast<unsigned char>(word[2])) &&
          word.find_first_not_of("-abcdefghijklmnopqrstuvwxyz") == std::string::npos;
      if (is_flag) flags.push_back(word);
    }
  }
  return flags;
}

std::string with_suite_keys(std::string_view text,
                            const std::function<bool(std::string_view)>& is_flag) {
  std::string result;
  std::size_t done = 0;
  for (const std::string_view flag : flags_in(text)) {
    const auto at = static_cast<std::size_t>(flag.begin() - text.begin());
    const auto mention = is_flag(flag) ? std::nullopt : read_mention(text, flag, in_suites);
    if (!mention || at < done) continue;
    const std::string value = mention->toggle ? fmt::to_string(*mention->toggle) : mention->value;
    result += fmt::format("{}`{}{}{}{}`", text.substr(done, at - done),
                          mention->is_of_level ? "level." : "", mention->key,
                          value.empty() ? "" : " = ", value);
    done = at + mention->length;
  }
  return result.append(text.substr(done));
}

std::string python_keywords_for(std::string_view text) {
  std::vector<std::string> keywords;
  for (const std::string_view flag : flags_in(text)) {
    const auto mention = read_mention(text, flag, in_python);
    if (!mention) continue;
    const std::string value = !mention->toggle   ? mention->value
                              : *mention->toggle ? "True"
                                                 : "False";
    std::string keyword = fmt::format("{}={}", mention->key, value.empty() ? "..." : value);
    if (mention->is_of_level) keyword = fmt::format("nb.load(..., {})", keyword);
    if (std::ranges::count(keywords, keyword) == 0) keywords.push_back(std::move(keyword));
  }
  return keywords.empty() ? "" : fmt::format("In Python: {}", fmt::join(keywords, ", "));
}

}  // namespace navbench::detail
