// Reads results from JSON.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "navbench/results.hpp"
#include "navbench/results/fields.hpp"
#include "navbench/results/options_json.hpp"
#include "navbench/results/shards.hpp"

namespace navbench {
namespace {

using namespace detail;
using Node = JsonNode;

Context read_context(const Node& node) {
  Context context;
  node.read("version", context.version);
  node.read("commit", context.commit);
  node.read("compiler", context.compiler);
  node.read("flags", context.flags);
  node.read("cpu", context.cpu);
  node.read("date", context.date);
  node.read("threads", context.threads);
  node.read("cold", context.cold);
  return context;
}

/// For a list whose objects were all taken out as they were parsed.
void expect_emptied(const Node& list) {
  if (list.size() > 0) list.refuse("has an item that is not an object");
}

void read_fields(const Node& node, bool of_run, const Reading& row) {
  for (const ResultField& field : result_fields()) {
    if (!field.read || field.has(Use::of_run) != of_run) continue;
    const auto value = field.has(Use::required) ? node[field.name] : node.find(field.name);
    if (value) field.read(*value, row);
  }
}

/// `run` holds the run's queries, whose points have that many `dimensions`.
Run read_run(const Node& node, Run run, int dimensions) {
  if (node.find("tick_rate")) {
    throw InputError(
        "this is a simulation, and not a benchmark's results: navbench report shows one or several "
        "such files. For results to merge, gate or draw, save its requests with navbench sim "
        "--requests, and time them with the command that this prints");
  }
  QueryRecord none;
  read_fields(node, /*of_run=*/true, {run, none, dimensions});
  expect_emptied(node["queries"]);
  if (run.queries.empty()) node["queries"].refuse("is empty");
  if (dimensions != run.dimensions()) {
    node["queries"].refuse(fmt::format("has points that are not {}D", run.dimensions()));
  }
  run.queries.shrink_to_fit();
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

JobRecord read_job(const Node& node) {
  const auto level = node.find("level");
  return {node["id"].as<std::size_t>(),
          node["map_file"].as<std::string>(),
          read_context(node["context"]),
          read_omissions(node.find("failures")),
          read_omissions(node.find("skipped")),
          level ? options_from_json(level_option_table(), *level) : LevelOptions()};
}

SuiteRecord read_suite(const Node& node) {
  SuiteRecord suite{.hash = node["hash"].as<std::string>()};
  node.read("name", suite.name);
  node.read("text", suite.text);
  suite.shards = node["shards"].map(
      [](const Node& shard) { return known(shard, parse_shard(shard.as<std::string>())); });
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
    const Node::Json json =
        Node::Json::parse(text, [this](int depth, Event event, const Node::Json& parsed) {
          return keeps(depth, event, parsed);
        });
    const Node root(json);
    if (root.find("candidates")) {
      throw InputError(
          "this is advice, and not a benchmark's results: for a page of it, give "
          "navbench advise --out advice.html");
    }
    check_schema(root["schema"].as<int>());
    if (first_fault_) throw InputError(*first_fault_);
    results_.context = read_context(root["context"]);
    expect_emptied(root["runs"]);
    if (const auto jobs = root.find("jobs")) expect_emptied(*jobs);
    if (const auto suite = root.find("suite")) results_.suite = read_suite(*suite);
    return std::move(results_);
  }

 private:
  using Event = Node::Json::parse_event_t;

  // How many lists and objects lie around each of these.
  static constexpr int top_field = 1;
  static constexpr int run_or_job = 2;
  static constexpr int run_field = 3;
  static constexpr int query = 4;
  static constexpr int max_depth = 64;

  bool keeps(int depth, Event event, const Node::Json& parsed) {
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

  void take(const Node::Json& parsed, bool is_query) {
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
    if (taken_.queries.empty()) dimensions_ = std::clamp<int>(node["start"].size(), 1, 3);
    read_fields(node, /*of_run=*/false, {taken_, taken_.queries.emplace_back(), dimensions_});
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
  } catch (const Node::Json::parse_error& error) {
    const std::string_view before = json.substr(0, error.byte - 1);
    const auto line =
        1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw InputError(file, line,
                     error.byte > json.size() ? "the JSON is cut short"
                                              : describe_syntax_error(json, before.size()));
  } catch (const Node::Json::out_of_range&) {
    throw InputError(file, "a number is too large");
  } catch (const InputError& error) {
    throw InputError(file, error.cause());
  }
}

}  // namespace navbench
