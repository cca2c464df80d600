#include "navbench/core/rule_table.hpp"

#include <fmt/format.h>

#include <climits>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

// Each row names its type, without which g++ 12 crashes.
using Rule = Option<Rules>;
using LevelOption = Option<LevelOptions>;

constexpr unsigned of_cost = changes_optimum | needs_honouring;

template <class Value, class Member>
Access<Rules> in_budget(ValueKind kind, Member Budget::* member) {
  return kept<Rules, Value>(kind, [member](auto& rules) -> auto& { return rules.budget.*member; });
}

template <class Object, class Name>
Access<Rules> by_name(Object Rules::* member, Name name) {
  return converted<Rules, std::string>(
      ValueKind::object, member, name,
      [](const std::string& recorded) { return Object(recorded); });
}

Access<Rules> extra_cost() {
  Access<Rules> access = by_name(&Rules::extra_cost, &ExtraCost::name);
  access.is_set = [](const Rules& rules) { return rules.extra_cost.is_set(); };
  return access;
}

Extent parse_footprint(std::string_view text) {
  std::vector<int> sides;
  for (const auto part : split(text, 'x')) {
    sides.push_back(parse_number<int>(trimmed(part)).value_or(0));
  }
  if (sides.size() < 2 || sides.size() > 3 || std::ranges::min(sides) < 1) {
    throw InputError(quote(text) + " is not a footprint: write WxH or WxHxD, in whole cells");
  }
  return {sides[0], sides[1], sides.size() == 3 ? sides[2] : 1};
}

/// Suites are hashed with their rules in this order, so a new one goes last.
OptionTable<Rules> make_rule_table() {
  return {
      Rule{.name = "moves",
           .access = whole(&Rules::moves),
           .traits = everywhere | shapes_map | always_recorded,
           .value = "N",
           .help = "4 or 8 on a grid, 6 or 26 in voxels (default: 8, 26)",
           .least = 1,
           .most = INT_MAX,
           .phrase = "{} moves"},
      Rule{.name = "cut_corners",
           .access = toggle(&Rules::cut_corners),
           .traits = everywhere | shapes_map | always_recorded | changes_optimum,
           .help = "A diagonal move needs only its two ends free",
           .phrase = "cutting corners"},
      Rule{.name = "costs",
           .access = converted<Rules, std::string>(ValueKind::letters, &Rules::terrain,
                                                   &Terrain::to_string, Terrain::parse),
           .traits = everywhere | shapes_map | of_cost,
           .value = "LIST",
           .help =
               "Terrain factors by letter, number, tile or colour, as in \"S=3,T=blocked,12=2.5\"",
           .choices = {"S=blocked"},
           .phrase = "costs {}",
           .called = "terrain factors in --costs"},
      Rule{.name = "max_expanded",
           .access = in_budget<std::uint64_t>(ValueKind::whole, &Budget::max_expanded),
           .traits = everywhere | any_world,
           .value = "N",
           .help = "Give up a search after N expansions",
           .phrase = "at most {} expansions"},
      Rule{.name = "timeout_ms",
           .access = in_budget<double>(ValueKind::number, &Budget::timeout_ms),
           .traits = everywhere | any_world,
           .value = "N",
           .help = "Give up a search after N milliseconds",
           .phrase = "at most {} ms"},
      Rule{.name = "snap",
           .access = number(&Rules::snap_radius),
           .traits = everywhere | is_length,
           .value = "R",
           .help = "Move a blocked or outside endpoint to the nearest free cell within R",
           .phrase = "snapping within {}"},
      Rule{.name = "cost_array",
           .access = by_name(&Rules::cost_array, &CostArray::hash),
           .traits = in_python | of_cost,
           .phrase = "cost array {}",
           .called = "a cost array"},
      Rule{.name = "entry_cost",
           .access = converted<Rules, std::string>(
               ValueKind::letters, &Rules::entry_costs,
               [](const EntryCosts& costs) { return navbench::to_string(costs); },
               parse_entry_costs),
           .traits = everywhere | of_cost,
           .value = "LIST",
           .help = "Added on stepping into a terrain from another, as in \"S=5\"",
           .choices = {"S=5"},
           .phrase = "entry costs {}"},
      Rule{.name = "avoid",
           .access = kept<Rules, std::vector<Obstacle>>(ValueKind::obstacles, &Rules::obstacles),
           .traits = everywhere | of_cost | is_length,
           .value = "X,Y[,Z],R",
           .help = "A step that ends within 1.5 R of this point costs more",
           .phrase = "avoiding {}"},
      Rule{.name = "avoid_cost",
           .access = number(&Rules::avoid_cost),
           .value = "C",
           .help = "... by this much (default: 9999999)",
           .most = max_surcharge},
      Rule{.name = "extra_cost",
           .access = extra_cost(),
           .traits = in_python | of_cost,
           .phrase = "extra cost {}",
           .called = "a cost function"},
      Rule{.name = "turn_cost",
           .access = number(&Rules::turn_cost),
           .traits = everywhere | of_cost,
           .value = "C",
           .help = "Added for each 90 degrees of turning",
           .most = max_surcharge,
           .phrase = "turn cost {}"},
      Rule{.name = "radius",
           .access = number(&Rules::radius),
           .traits = everywhere | shapes_map | of_cost | is_length,
           .value = "R",
           .help = "The agent's radius: keep R from walls and the map's edge",
           .most = max_surcharge,
           .phrase = "radius {}"},
      Rule{.name = "smooth",
           .access = word(&Rules::smoothing, parse_smoothing),
           .traits = everywhere,
           .value = "NAME",
           .help = "Smooth each path: collinear, shortcut, bezier or catmull-rom",
           .choices = {"collinear", "shortcut", "bezier", "catmull-rom"},
           .phrase = "{} smoothing"},
      Rule{.name = "update",
           .access = word(&Rules::update, parse_update_mode),
           .traits = 0,
           .phrase = "update {}"},
      Rule{.name = "footprint",
           .access = converted<Rules, std::string>(
               ValueKind::word, &Rules::footprint,
               [](Extent size) { return navbench::to_string(size, size.depth == 1 ? 2 : 3); },
               parse_footprint),
           .traits = everywhere | shapes_map | of_cost,
           .value = "WxH[xD]",
           .help = "The agent is a box of this many cells, placed by its lowest cell",
           .phrase = "footprint {}"},
      Rule{.name = "partial",
           .access = toggle(&Rules::partial),
           .traits = everywhere | needs_honouring,
           .help = "If the goal is not reached, give the path to the nearest cell that was",
           .phrase = "partial paths"},
      Rule{.name = "max_memory_mb",
           .access = in_budget<double>(ValueKind::number, &Budget::max_memory_mb),
           .traits = everywhere | any_world,
           .value = "N",
           .help = "Give up a search that holds N MB (default: half of the machine's memory)",
           .phrase = "at most {} MB"},
      Rule{.name = "endpoints",
           .access = word(&Rules::endpoints, parse_endpoints),
           .traits = everywhere | needs_honouring,
           .value = "centres|corners",
           .help = "An endpoint is its cell's centre (the default), or its top left corner",
           .choices = {"corners", "centres"},
           .phrase = "endpoints at {}",
           .called = "--endpoints corners"},
  };
}

bool parse_unknown_is_free(std::string_view meaning) {
  if (meaning == "free" || meaning == "blocked") return meaning == "free";
  throw InputError("unknown space is free or blocked, not " + quote(meaning));
}

bool parse_all_floors(std::string_view count) {
  if (count == "one" || count == "all") return count == "all";
  throw InputError("the floors to keep are one or all, not " + quote(count));
}

/// The same holds for this order.
OptionTable<LevelOptions> make_level_option_table() {
  constexpr double far = 1e30;
  using Options = LevelOptions;
  return {
      LevelOption{
          .name = "cell_size",
          .access = number(&Options::cell_size),
          .traits = everywhere | is_swept,
          .value = "S[,S...]",
          .help = "A cell's side, in a mesh's units or an image's pixels; compare takes several",
          .least = 1e-30,
          .most = far},
      LevelOption{.name = "max_slope",
                  .access = number(&Options::max_slope),
                  .value = "DEGREES",
                  .help = "The steepest ground (default: 45)",
                  .most = 90},
      LevelOption{.name = "max_step",
                  .access = number(&Options::max_step),
                  .value = "H",
                  .help = "The highest step (default: 0.9)",
                  .most = far},
      LevelOption{.name = "headroom",
                  .access = number(&Options::headroom),
                  .value = "H",
                  .help = "The least room above the ground (default: 2)",
                  .most = far},
      LevelOption{.name = "threshold",
                  .access = number(&Options::threshold),
                  .value = "0..1",
                  .help = "An image's pixel is free if it is this bright (default: 0.5)",
                  .most = 1},
      LevelOption{.name = "up",
                  .access = word(&Options::up, parse_up),
                  .value = "y|z",
                  .help = "A mesh's up axis (default: y)"},
      LevelOption{.name = "fill",
                  .access = toggle(&Options::fill),
                  .help = "Block the inside of a closed mesh"},
      LevelOption{.name = "walk",
                  .access = toggle(&Options::walk),
                  .help = "Search the ground of a mesh or of voxels, and not the air"},
      LevelOption{
          .name = "heights",
          .access = kept<Options, std::array<double, 2>>(ValueKind::span, &Options::heights),
          .value = "LOW,HIGH",
          .help = "Of several floors, take those between these heights"},
      LevelOption{
          .name = "unknown",
          .access = converted<Options, std::string>(
              ValueKind::word, &Options::unknown_is_free,
              [](bool is_free) { return is_free ? "free" : "blocked"; }, parse_unknown_is_free),
          .value = "free|blocked",
          .help = "What a robot's map has not seen (default: blocked)"},
      LevelOption{.name = "floors",
                  .access = converted<Options, std::string>(
                      ValueKind::word, &Options::all_floors,
                      [](bool all) { return all ? "all" : "one"; }, parse_all_floors),
                  .value = "one|all",
                  .help = "With --walk, keep one floor a cell as a grid (the default), or all",
                  .choices = {"all", "one"}},
      LevelOption{
          .name = "layer",
          .access = kept<Options, std::vector<std::string>>(ValueKind::words, &Options::layers),
          .value = "NAME",
          .help = "A layer of a Tiled map whose every tile blocks"},
      LevelOption{.name = "invert",
                  .access = toggle(&Options::invert),
                  .help = "Swap free and blocked, in an image or a grid of numbers"},
      LevelOption{.name = "two_sided",
                  .access = toggle(&Options::two_sided),
                  .help = "With --walk, a mesh's faces that point down are floors too"},
  };
}

template <class Target>
void check_each(const OptionTable<Target>& table, const Target& target) {
  for (const Option<Target>& option : table) {
    const ValueKind kind = option.access.kind;
    if ((kind != ValueKind::number && kind != ValueKind::span) || !option.access.is_set(target))
      continue;
    const OptionValue value = option.access.get(target);
    if (const auto* ends = std::get_if<std::array<double, 2>>(&value)) {
      if (!((*ends)[0] <= (*ends)[1]))
        throw InputError(option.flag() + " takes the lower height first");
    } else if (const double given = std::get<double>(value);
               !(given >= option.least && given <= option.most)) {
      throw InputError(fmt::format(
          "{} takes a number from {} {}, not {}", option.flag(), option.least,
          option.most == unbounded ? "up" : fmt::format("to {:g}", option.most), given));
    }
  }
}

}  // namespace

const OptionTable<Rules>& rule_table() {
  static const auto table = make_rule_table();
  return table;
}

const OptionTable<LevelOptions>& level_option_table() {
  static const auto table = make_level_option_table();
  return table;
}

const Option<Rules>* first_rule_set(const Rules& rules, unsigned traits, unsigned lacking) {
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.has(traits) && (rule.traits & lacking) == 0 && rule.access.is_set(rules)) return &rule;
  }
  return nullptr;
}

void check_ranges(const Rules& rules) { check_each(rule_table(), rules); }

void check_ranges(const LevelOptions& options) { check_each(level_option_table(), options); }

void check_rules_without_cells(const Rules& rules, std::string_view world) {
  check_ranges(rules);
  const Option<Rules>* rule = first_rule_set(rules, 0, /*lacking=*/any_world);
  if (rule == nullptr) return;
  std::vector<std::string> taken;
  for (const Option<Rules>& other : rule_table()) {
    if (other.has(any_world)) taken.push_back(other.flag());
  }
  throw InputError(fmt::format("{} has no meaning on {}; the rules that apply are {}",
                               rule->has(in_commands) ? rule->flag() : rule->name, world,
                               listed(taken)));
}

}  // namespace navbench::detail
