// Reads results from JSON. A fault is named by its place, as in runs[1].queries[7].status.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/results.hpp"
#include "navbench/results/names.hpp"
#include "navbench/results/shards.hpp"

namespace navbench {
namespace {

using Json = nlohmann::json;

/// A JSON value that knows where in the file it is. It must not outlive its parent.
class Node {
 public:
  /// A field is known by `key`, and an item of a list by `index`.
  explicit Node(const Json& json, const Node* parent = nullptr, const char* key = nullptr,
                std::size_t index = 0)
      : json_(&json), parent_(parent), key_(key), index_(index) {}

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("{} {}", parent_ ? place().substr(1) : "the file", cause));
  }

  /// Empty if the field is missing or null.
  std::optional<Node> find(const char* key) const {
    if (!json_->is_object()) refuse("is not an object");
    const auto field = json_->find(std::string_view(key));
    if (field == json_->end() || field->is_null()) return std::nullopt;
    return Node(*field, this, key);
  }

  Node operator[](const char* key) const {
    if (const auto field = find(key)) return *field;
    refuse(fmt::format("has no \"{}\"", key));
  }

  std::size_t size() const {
    if (!json_->is_array()) refuse("is not a list");
    return json_->size();
  }
  Node item(std::size_t index) const { return Node((*json_)[index], this, nullptr, index); }

  template <class Value>
  Value as() const {
    if constexpr (std::is_same_v<Value, std::string>) {
      if (!json_->is_string()) refuse("is not text");
    } else if constexpr (std::is_same_v<Value, bool>) {
      if (!json_->is_boolean()) refuse("is not true or false");
    } else if constexpr (std::is_floating_point_v<Value>) {
      if (!json_->is_number()) refuse("is not a number");
    } else if (!holds_integer<Value>()) {
      refuse("is not a whole number in range");
    }
    return json_->get<Value>();
  }

  /// Leaves `target` as it is if the field is missing or null.
  template <class Value>
  void read(const char* key, Value& target) const {
    if (const auto field = find(key)) target = field->as<Value>();
  }
  template <class Value>
  void read(const char* key, std::optional<Value>& target) const {
    if (const auto field = find(key)) target = field->as<Value>();
  }

  template <class Convert>
  auto map(Convert convert) const {
    std::vector<std::invoke_result_t<Convert, Node>> items;
    items.reserve(size());
    while (items.size() < size()) items.push_back(convert(item(items.size())));
    return items;
  }

 private:
  std::string place() const {
    if (parent_ == nullptr) return "";
    return parent_->place() + (key_ ? fmt::format(".{}", key_) : fmt::format("[{}]", index_));
  }

  template <class Integer>
  bool holds_integer() const {
    if (json_->is_number_unsigned()) return std::in_range<Integer>(json_->get<std::uint64_t>());
    // Programs that know one kind of number write 3 as 3.0.
    if (json_->is_number_float()) {
      const auto number = json_->get<double>();
      return number == std::floor(number) && std::abs(number) < 0x1p63 &&
             std::in_range<Integer>(static_cast<std::int64_t>(number));
    }
    return json_->is_number_integer() && std::in_range<Integer>(json_->get<std::int64_t>());
  }

  const Json* json_;
  const Node* parent_;
  const char* key_;
  std::size_t index_;
};

template <class Enum>
Enum known(const Node& node, std::optional<Enum> value) {
  if (!value) node.refuse("has the unknown value " + quote(node.as<std::string>()));
  return *value;
}

template <class Enum, std::size_t count>
Enum read_enum(const Node& node, const std::array<std::string_view, count>& names) {
  const auto index = std::ranges::find(names, node.as<std::string>()) - names.begin();
  return known(node,
               index < std::ssize(names) ? std::optional(static_cast<Enum>(index)) : std::nullopt);
}

template <class Point>
Point read_point(const Node& node, int dimensions) {
  if (std::ssize(node) != dimensions) node.refuse(fmt::format("is not a {}D point", dimensions));
  const auto at = [&node](std::size_t axis) { return node.item(axis).as<decltype(Point::x)>(); };
  return {at(0), at(1), dimensions == 3 ? at(2) : 0};
}

Context read_context(const Node& node) {
  Context context;
  node.read("version", context.version);
  node.read("commit", context.commit);
  node.read("compiler", context.compiler);
  node.read("flags", context.flags);
  node.read("cpu", context.cpu);
  node.read("date", context.date);
  node.read("threads", context.threads);
  return context;
}

Obstacle read_obstacle(const Node& node) {
  if (node.size() != 3 && node.size() != 4) node.refuse("is not a point and a radius");
  const auto at = [&node](std::size_t index) { return node.item(index).as<double>(); };
  const int dimensions = static_cast<int>(node.size()) - 1;
  return {{at(0), at(1), dimensions == 3 ? at(2) : 0}, at(dimensions), dimensions};
}

Rules read_rules(const Node& node) {
  Rules rules{.moves = node["moves"].as<int>()};
  node.read("cut_corners", rules.cut_corners);
  if (const auto costs = node.find("costs")) {
    rules.terrain = Terrain::parse(costs->as<std::string>());
  }
  node.read("max_expanded", rules.budget.max_expanded);
  node.read("timeout_ms", rules.budget.timeout_ms);
  node.read("snap", rules.snap_radius);
  if (const auto hash = node.find("cost_array"))
    rules.cost_array = CostArray(hash->as<std::string>());
  if (const auto costs = node.find("entry_cost")) {
    rules.entry_costs = parse_entry_costs(costs->as<std::string>());
  }
  if (const auto obstacles = node.find("avoid")) rules.obstacles = obstacles->map(read_obstacle);
  node.read("avoid_cost", rules.avoid_cost);
  if (const auto name = node.find("extra_cost"))
    rules.extra_cost = ExtraCost(name->as<std::string>());
  node.read("turn_cost", rules.turn_cost);
  node.read("radius", rules.radius);
  if (const auto name = node.find("smooth"))
    rules.smoothing = parse_smoothing(name->as<std::string>());
  if (const auto name = node.find("update"))
    rules.update = parse_update_mode(name->as<std::string>());
  return rules;
}

Result read_result(const Node& node, int dimensions) {
  Result result{.status = known(node["status"], parse_status(node["status"].as<std::string>()))};
  node.read("cost", result.cost);
  node.read("expanded", result.expanded);
  node.read("generated", result.generated);
  node.read("message", result.message);
  node.read("through_obstacle", result.through_obstacle);
  if (const auto start = node.find("snapped_start")) {
    result.snapped = Query{read_point<Cell>(*start, dimensions),
                           read_point<Cell>(node["snapped_goal"], dimensions)};
  }
  if (const auto kind = node.find("path_kind")) {
    result.path.kind = read_enum<PathKind>(*kind, detail::path_kind_names);
  }
  if (const auto path = node.find("path")) {
    // A path over a grid has heights if it is in a level's coordinates.
    result.path.points = path->map([=](const Node& point) {
      return read_point<Position>(point, point.size() == 3 ? 3 : dimensions);
    });
  }
  return result;
}

QueryRecord read_query(const Node& node, int dimensions) {
  QueryRecord record{.id = node["id"].as<std::size_t>(),
                     .query = {read_point<Cell>(node["start"], dimensions),
                               read_point<Cell>(node["goal"], dimensions)},
                     .result = read_result(node, dimensions),
                     .time_ns = node["time_ns"].as<std::int64_t>()};
  node.read("reference", record.reference);
  node.read("optimum", record.optimum);
  if (const auto oracle = node.find("oracle")) {
    record.oracle = read_enum<Oracle>(*oracle, detail::oracle_names);
  }
  node.read("fault", record.fault);
  node.read("unstable", record.unstable);
  node.read("smooth_ns", record.smooth_ns);
  node.read("version", record.version);
  if (const auto stale = node.find("stale")) {
    record.stale = read_enum<Stale>(*stale, detail::stale_names);
  }
  // A file from elsewhere may give a length alone.
  if (const auto turns = node.find("turns")) {
    record.quality = Quality{node["length"].as<double>(), turns->as<std::uint64_t>(),
                             node["turning_degrees"].as<double>(), node["clearance"].as<double>()};
  }
  return record;
}

constexpr std::array<std::string_view, 2> up_names{"y", "z"};

LevelRecord read_level(const Node& node) {
  LevelRecord level{{read_point<Position>(node["origin"], 3), node["cell_size"].as<double>(),
                     read_enum<Up>(node["up"], up_names)}};
  node.read("yaw", level.frame.yaw);
  node.read("cells_ns", level.cells_ns);
  node.read("path_coordinates", level.path_coordinates);
  return level;
}

/// For a list whose objects were all taken out as they were parsed.
void expect_emptied(const Node& list) {
  if (list.size() > 0) list.refuse("has an item that is not an object");
}

/// `taken` holds the run's queries, whose points have that many `dimensions`.
Run read_run(const Node& node, Run taken, int dimensions) {
  if (node.find("tick_rate"))
    node.refuse("is a simulation, which has no queries to report or gate");
  const Node guarantee = node["guarantee"];
  Run run{.map = node["map"].as<std::string>(),
          .map_hash = node["map_hash"].as<std::string>(),
          .queries_hash = node["queries_hash"].as<std::string>(),
          .rules = read_rules(node["rules"]),
          .algo = node["algo"].as<std::string>(),
          .guarantee = known(guarantee, parse_guarantee(guarantee.as<std::string>()))};
  node.read("queries_source", run.queries_source);
  node.read("bound", run.bound);
  node.read("complete", run.complete);
  node.read("caveat", run.caveat);
  node.read("twin", run.twin);
  node.read("twin_caveat", run.twin_caveat);
  node.read("build_ns", run.build_ns);
  node.read("prepare_ns", run.prepare_ns);
  node.read("graph_bytes", run.graph_bytes);
  node.read("index_bytes", run.index_bytes);
  node.read("scratch_bytes", run.scratch_bytes);
  if (const auto passes = node.find("pass_ns")) {
    run.pass_ns = passes->map([](const Node& pass) { return pass.as<std::int64_t>(); });
  }
  node.read("own_limit", run.own_limit);
  if (const auto level = node.find("level")) run.level = read_level(*level);
  node.read("job", run.job);
  node.read("family", run.family);
  if (const auto updates = node.find("updates")) {
    run.updates = {(*updates)["edits"].as<std::size_t>(), (*updates)["count"].as<std::size_t>(),
                   (*updates)["time_ns"].as<std::int64_t>(),
                   (*updates)["worst_ns"].as<std::int64_t>()};
  }

  expect_emptied(node["queries"]);
  if (taken.queries.empty()) node["queries"].refuse("is empty");
  if (dimensions != run.dimensions()) {
    node["queries"].refuse(fmt::format("has points that are not {}D", run.dimensions()));
  }
  run.queries = std::move(taken.queries);
  run.queries.shrink_to_fit();
  run.has_paths = taken.has_paths;
  // The rest of a summary is worked out from the queries, but no wrong answer may be lost.
  const auto wrong = node["summary"]["wrong"].as<std::size_t>();
  run.unmarked_wrong = wrong - std::min(wrong, summarize(run).wrong);
  return run;
}

std::vector<Omission> read_omissions(const std::optional<Node>& list) {
  if (!list) return {};
  return list->map([](const Node& node) {
    Omission omission{.message = node["message"].as<std::string>()};
    node.read("algo", omission.algo);
    return omission;
  });
}

LevelOptions read_level_options(const std::optional<Node>& node) {
  LevelOptions options;
  if (!node) return options;
  for (const auto& [name, field] : detail::level_numbers) node->read(name, options.*field);
  if (const auto up = node->find("up")) options.up = read_enum<Up>(*up, up_names);
  node->read("fill", options.fill);
  node->read("walk", options.walk);
  if (const auto heights = node->find("heights")) {
    if (heights->size() != 2) heights->refuse("is not two heights");
    options.heights = {heights->item(0).as<double>(), heights->item(1).as<double>()};
  }
  if (const auto unknown = node->find("unknown")) {
    options.unknown_is_free =
        read_enum<bool>(*unknown, std::array<std::string_view, 2>{"blocked", "free"});
  }
  return options;
}

JobRecord read_job(const Node& node) {
  return {node["id"].as<std::size_t>(),         node["map_file"].as<std::string>(),
          read_context(node["context"]),        read_omissions(node.find("failures")),
          read_omissions(node.find("skipped")), read_level_options(node.find("level"))};
}

SuiteRecord read_suite(const Node& node) {
  SuiteRecord suite{.hash = node["hash"].as<std::string>()};
  node.read("name", suite.name);
  node.read("text", suite.text);
  suite.shards = node["shards"].map(
      [](const Node& shard) { return known(shard, detail::parse_shard(shard.as<std::string>())); });
  if (suite.shards.empty()) node["shards"].refuse("is empty");
  return suite;
}

void check_schema(int schema) {
  if (schema == Results::schema) return;
  throw InputError(fmt::format("these results have schema {}, but this navbench reads {}{}", schema,
                               Results::schema, schema > Results::schema ? ": upgrade it" : ""));
}

/// Takes each query, run and job out of the tree as soon as it is parsed. A tree of a million
/// queries would be several times the size of their records.
class Reader {
 public:
  Results read(std::string_view text) && {
    const Json json = Json::parse(text, [this](int depth, Event event, const Json& parsed) {
      return keeps(depth, event, parsed);
    });
    const Node root(json);
    check_schema(root["schema"].as<int>());
    if (first_fault_) throw InputError(*first_fault_);
    results_.context = read_context(root["context"]);
    expect_emptied(root["runs"]);
    if (const auto jobs = root.find("jobs")) expect_emptied(*jobs);
    if (const auto suite = root.find("suite")) results_.suite = read_suite(*suite);
    return std::move(results_);
  }

 private:
  using Event = Json::parse_event_t;

  // How many lists and objects lie around each of these.
  static constexpr int top_field = 1;
  static constexpr int run_or_job = 2;
  static constexpr int run_field = 3;
  static constexpr int query = 4;
  static constexpr int max_depth = 64;

  bool keeps(int depth, Event event, const Json& parsed) {
    if (depth > max_depth)
      throw InputError(fmt::format("the JSON is nested over {} deep", max_depth));
    if (event == Event::key && depth == top_field) section_ = parsed.get<std::string>();
    if (event == Event::key && depth == run_field) in_queries_ = parsed == "queries";
    if (event != Event::object_end) return true;
    const bool is_query = depth == query && in_queries_ && section_ == "runs";
    if (!is_query && (depth != run_or_job || (section_ != "runs" && section_ != "jobs"))) {
      return true;
    }
    try {
      if (!first_fault_) take(parsed, is_query);
    } catch (const InputError& error) {
      // The schema may come later in the file, and a newer one is the better explanation.
      first_fault_ = error.cause();
    }
    return false;
  }

  void take(const Json& parsed, bool is_query) {
    // Only the innermost node is read. The others give it its place.
    const Node root(parsed);
    const Node list(parsed, &root, section_.c_str());
    if (section_ == "jobs") {
      results_.jobs.push_back(read_job(Node(parsed, &list, nullptr, results_.jobs.size())));
      return;
    }
    const Node run(parsed, &list, nullptr, results_.runs.size());
    if (!is_query) {
      results_.runs.push_back(read_run(run, std::exchange(taken_, {}), dimensions_));
      return;
    }
    const Node queries(parsed, &run, "queries");
    const Node node(parsed, &queries, nullptr, taken_.queries.size());
    if (taken_.queries.empty()) dimensions_ = node["start"].size() == 3 ? 3 : 2;
    taken_.has_paths = taken_.has_paths || node.find("path");
    taken_.queries.push_back(read_query(node, dimensions_));
  }

  Results results_;
  std::optional<std::string> first_fault_;
  std::string section_;
  bool in_queries_ = false;
  Run taken_;
  int dimensions_ = 2;
};

std::string describe_syntax_error(std::string_view json, std::size_t at) {
  if (const std::string_view all = trimmed(json); !all.starts_with('{')) {
    return "this is not valid JSON, which results must be: it begins with " +
           quote(all.substr(0, all.find_first_of("\r\n")));
  }
  const std::string_view done = trimmed(json.substr(0, at));
  if (done.ends_with(',') && (json[at] == '}' || json[at] == ']')) {
    return fmt::format("this is not valid JSON: a comma comes before '{}'", json[at]);
  }
  const std::string_view rest = json.substr(at);
  return "this is not valid JSON, at " +
         quote(rest.substr(0, std::min<std::size_t>(rest.find_first_of(" \r\n", 1), 20)));
}

}  // namespace

Results results_from_json(std::string_view json, const std::string& file) {
  try {
    return Reader().read(json);
  } catch (const Json::parse_error& error) {
    const std::string_view before = json.substr(0, error.byte - 1);
    const auto line =
        1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw InputError(file, line,
                     error.byte > json.size() ? "the JSON is cut short"
                                              : describe_syntax_error(json, before.size()));
  } catch (const Json::out_of_range&) {
    throw InputError(file, "a number is too large");
  } catch (const InputError& error) {
    throw InputError(file, error.cause());
  }
}

}  // namespace navbench
