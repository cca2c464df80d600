#include "navbench/sim/game_runs.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <tuple>

#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"

namespace navbench::detail::sim {
namespace {

using Phrases = std::vector<std::string>;

constexpr std::size_t longest_algo = 22;
/// Of the columns of labels together, which must leave room for the figures.
constexpr std::size_t widest_labels = 38;

Phrases game_of(const PlayFigures& run) {
  return {counted(run["agents"], "agent"),
          fmt::format("{} at {} a second", counted(run["ticks"], "tick"), run.tick_rate),
          fmt::format("seed {}", run.seed)};
}

Phrases rules_of(const PlayFigures& run) {
  Phrases phrases;
  const std::string rules = run.rules ? describe_rules(*run.rules) : "";
  for (std::size_t begin = 0; begin < rules.size();) {
    const std::size_t end = std::min(rules.find(", ", begin), rules.size());
    phrases.push_back(rules.substr(begin, end - begin));
    begin = end + 2;
  }
  for (const auto& [name, radius] : run.wider_groups)
    phrases.push_back(fmt::format("radius {} for {}", radius, name));
  if (run.reservations) phrases.emplace_back("reservations");
  return phrases;
}

Phrases budget_of(const PlayFigures& run) {
  Phrases phrases;
  if (run.budget) phrases.push_back(grouped(*run.budget) + " expansions a tick");
  if (run.budget_ms) phrases.push_back(fmt::format("{} ms a tick", *run.budget_ms));
  return phrases;
}

Phrases settings_of(const PlayFigures& run) {
  Phrases phrases;
  phrases.reserve(run.settings.size());
  for (const auto& [key, value] : run.settings) {
    if (key != "algo") phrases.push_back(fmt::format("{}={}", key, value));
  }
  return phrases;
}

/// Gives the phrases that every run has, and adds the others to each run's `own`.
Phrases share_out(const std::vector<PlayFigures>& runs, Phrases (*phrases_of)(const PlayFigures&),
                  std::vector<Phrases>& own) {
  Phrases common = phrases_of(runs.front());
  for (const PlayFigures& run : runs) {
    const Phrases its = phrases_of(run);
    std::erase_if(common, [&](const auto& one) { return std::ranges::count(its, one) == 0; });
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (std::string& phrase : phrases_of(runs[i])) {
      if (std::ranges::count(common, phrase) == 0) own[i].push_back(std::move(phrase));
    }
  }
  return common;
}

template <class Item>
std::size_t place_in(std::vector<Item>& items, const Item& item) {
  const auto place = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
  if (place == items.size()) items.push_back(item);
  return place;
}

std::string short_key(std::string key) {
  for (const std::string_view table : {"search.", "agents."}) {
    if (key.starts_with(table)) return key.erase(0, table.size());
  }
  return key;
}

std::string value_of(const PlayFigures& run, const std::string& key) {
  const auto found = std::ranges::find(run.settings, key, &Override::key);
  return found == run.settings.end() ? no_figure : found->value;
}

/// A name that is too long for a table keeps its first word, and gets a number.
void label_algorithms(GameRuns& game) {
  game.titles = {"algorithm"};
  Phrases cut;
  for (GameRuns::Row& row : game.rows) {
    row.name = row.run.algo;
    if (game.rows.size() > 1 && printed_width(row.name) > longest_algo) {
      const std::size_t known = cut.size();
      const std::size_t place = place_in(cut, row.run.algo);
      const std::string word = row.name.substr(0, row.name.find_first_of(": "));
      row.name = fmt::format("{} #{}", printed_width(word) < longest_algo - 3 ? word : "algorithm",
                             place + 1);
      if (place == known) game.legend.push_back(fmt::format("{} is {}", row.name, row.run.algo));
    }
    row.labels = {row.name};
  }
}

/// Adds a column for each setting that varies. False, with nothing changed, if they are too wide.
bool label_by_settings(GameRuns& game) {
  const auto widest = [&](std::string_view title, const auto& cell) {
    std::size_t width = printed_width(title);
    for (const GameRuns::Row& row : game.rows) width = std::max(width, printed_width(cell(row)));
    return width + 2;
  };
  std::size_t width = widest(game.titles[0], [](const auto& row) { return row.name; });
  Phrases keys;
  for (const Override& first : game.rows.front().run.settings) {
    const auto differs = [&](const auto& run) { return value_of(run, first.key) != first.value; };
    if (first.key == "algo" || !game.any(differs)) continue;
    keys.push_back(first.key);
    width += widest(short_key(first.key), [&](auto& row) { return value_of(row.run, first.key); });
  }
  if (keys.empty() || width > widest_labels) return false;
  for (const std::string& key : keys) {
    game.titles.push_back(short_key(key));
    for (GameRuns::Row& row : game.rows) {
      row.labels.push_back(value_of(row.run, key));
      row.name += fmt::format("{}{}={}{}", &key == &keys.front() ? " (" : ", ", short_key(key),
                              row.labels.back(), &key == &keys.back() ? ")" : "");
    }
  }
  return true;
}

void label_by_number(GameRuns& game, const std::vector<Phrases>& variants) {
  for (std::size_t i = 0; i < variants.size(); ++i) {
    game.legend.push_back(fmt::format(
        "({}) {}", i + 1,
        variants[i].empty() ? "as above" : fmt::to_string(fmt::join(variants[i], ", "))));
  }
  for (GameRuns::Row& row : game.rows)
    row.labels[0] = row.name += fmt::format(" ({})", row.variant + 1);
}

}  // namespace

GameRuns::GameRuns(std::vector<PlayFigures> runs) {
  std::vector<Phrases> own(runs.size());
  const Phrases settings = share_out(runs, settings_of, own);
  const Phrases game = share_out(runs, game_of, own);
  const Phrases rules = share_out(runs, rules_of, own);
  const Phrases budget = share_out(runs, budget_of, own);

  const PlayFigures& first = runs.front();
  const auto all_share = [&](auto field) {
    return std::ranges::count(runs, first.*field, field) == std::ssize(runs);
  };
  std::string& title =
      heading.emplace_back(all_share(&PlayFigures::title) ? first.title : "A game");
  if (all_share(&PlayFigures::map)) title += ", on " + first.map;
  if (!game.empty()) title += fmt::format(": {}", fmt::join(game, ", "));
  Phrases under;
  if (!rules.empty()) under.push_back(fmt::format("Rules: {}.", fmt::join(rules, ", ")));
  if (!budget.empty()) under.push_back(fmt::format("Budget: {}.", fmt::join(budget, " and ")));
  if (!settings.empty()) under.push_back(fmt::format("Set: {}", fmt::join(settings, " ")));
  if (!under.empty()) heading.push_back(fmt::to_string(fmt::join(under, " ")));

  const bool is_one_file = all_share(&PlayFigures::source);
  std::vector<Phrases> variants;
  rows.reserve(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i)
    rows.push_back({.run = std::move(runs[i]), .variant = place_in(variants, own[i])});
  label_algorithms(*this);
  if (variants.size() > 1 && !(is_one_file && label_by_settings(*this)))
    label_by_number(*this, variants);
  std::ranges::sort(rows, {}, [](const Row& row) {
    return std::tuple(row.variant, row.run.tick_ns("mean"), std::string_view(row.name));
  });
}

std::string counted(double count, std::string_view noun) {
  return number_of(std::llround(count), noun);
}

std::size_t printed_width(std::string_view text) {
  return std::ranges::count_if(printable(text), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace navbench::detail::sim
