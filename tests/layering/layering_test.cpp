// Each folder of the library includes only the folders below it, and slow headers stay at home.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

/// A layer may also use whatever these use.
const std::map<std::string, Names> uses{
    {"core", {}},
    {"process", {"core"}},
    {"search", {"core"}},
    {"world", {"core"}},
    {"level", {"world"}},
    {"validate", {"world"}},
    {"domain", {"search", "validate"}},
    {"planner", {"domain"}},
    {"bgl", {"domain"}},
    {"algorithms", {"planner", "bgl", "level", "process"}},
    {"tasks", {"algorithms"}},
    {"towers", {"world"}},
    {"support", {"core"}},
    {"formats", {"support", "level", "domain"}},
    {"results", {"core"}},
    {"experiment", {"algorithms", "formats", "results"}},
    {"report", {"results", "domain"}},
    {"render", {"domain"}},
    {"suite", {"experiment", "report"}},
    {"towers/benchmark", {"towers", "algorithms", "report"}},
    {"sim", {"experiment", "report", "render", "tasks", "towers"}},
    {"advise", {"sim"}},
    {"explore", {"experiment", "report", "render", "towers"}},
};

/// The layer of each public header beside the folders, of its source, and of the folders that only
/// forward a released header.
const std::map<std::string, std::string> public_files{{"load", "formats"},
                                                      {"tasks", "tasks"},
                                                      {"towers", "towers"},
                                                      {"search", "algorithms"},
                                                      {"results", "results"},
                                                      {"boost", "bgl"},
                                                      {"plugin", "core"},
                                                      {"plugin_classic", "core"},
                                                      {"io", "core"},
                                                      {"runtime", "tasks"},
                                                      {"plugin_any_angle", "core"},
                                                      {"plugin_adapter", "core"},
                                                      {"plugin_astar", "algorithms"}};

std::string layer_of(const fs::path& file) {
  if (uses.contains(file.parent_path().string())) return file.parent_path().string();
  const std::string top = file.begin()->stem().string();
  return file.has_parent_path() && uses.contains(top) ? top : public_files.at(top);
}

bool may_use(const std::string& layer, const std::string& other) {
  bool allowed = layer == other;
  for (const std::string& below : uses.at(layer)) allowed = allowed || may_use(below, other);
  return allowed;
}

std::vector<std::string> includes_of(const fs::path& file) {
  const std::string directive = "#include ";
  std::vector<std::string> names;
  std::ifstream text(file);
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with(directive)) continue;
    const std::size_t first = directive.size() + 1;
    names.push_back(line.substr(first, line.find_first_of("\">", first) - first));
  }
  return names;
}

/// Why `file`, a path under src/navbench, may not include `name`. Empty if it may.
std::string objection(const fs::path& file, const std::string& name) {
  const std::string layer = layer_of(file);
  const std::string ours = "navbench/";
  if (name.starts_with(ours) && !may_use(layer, layer_of(name.substr(ours.size())))) {
    return "it is not below " + layer;
  }
  if (name.starts_with("boost/graph/") && layer != "bgl" && layer != "towers/benchmark" &&
      file.string().find("boost") == std::string::npos) {
    return "Boost.Graph belongs in bgl and the twins";
  }
  if (layer == "validate" && name.ends_with("islands.hpp"))
    return "a check must not share its subject's code";
  if (name.starts_with("CLI/") || name.starts_with("pybind11/") || name.starts_with("../")) {
    return "it is outside the library";
  }
  return "";
}

/// Empty unless the line begins the definition of a type, outside any other.
std::string type_defined_on(const std::string& line) {
  for (const std::string keyword : {"struct ", "class ", "enum class "}) {
    if (!line.starts_with(keyword) || line.find('{') == std::string::npos) continue;
    return line.substr(keyword.size(), line.find(' ', keyword.size()) - keyword.size());
  }
  return "";
}

TEST(Layering, HoldsInEveryFile) {
  const fs::path library = fs::path(NAVBENCH_SOURCE_DIR) / "src" / "navbench";
  int checked = 0;
  for (const auto& entry : fs::recursive_directory_iterator(library)) {
    if (!entry.is_regular_file()) continue;
    const fs::path file = entry.path().lexically_relative(library);
    for (const std::string& name : includes_of(entry.path())) {
      EXPECT_EQ(objection(file, name), "") << file << " includes " << name;
      ++checked;
    }
  }
  EXPECT_GT(checked, 100);
}

/// Two types of one name compile, and the linker then mixes up the templates that were made for
/// each.
TEST(Layering, GivesNoTwoTypesInOneNamespaceOneName) {
  std::map<std::string, fs::path> homes;
  for (const auto& entry :
       fs::recursive_directory_iterator(fs::path(NAVBENCH_SOURCE_DIR) / "src")) {
    std::ifstream text(entry.is_regular_file() ? entry.path() : fs::path());
    std::vector<std::string> scopes;
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("namespace") && line.ends_with("{")) scopes.push_back(line);
      if (line.starts_with("}  // namespace") && !scopes.empty()) scopes.pop_back();
      if (const auto name = type_defined_on(line);
          !name.empty() && !scopes.empty() && scopes.back() != "namespace {") {
        const std::string scope =
            scopes.back().substr(scopes.back().find_last_of(" :", scopes.back().size() - 3) + 1);
        EXPECT_EQ(homes.emplace(scope + name, entry.path()).first->second, entry.path()) << name;
      }
    }
  }
  EXPECT_GT(homes.size(), 100U);
}

TEST(Layering, KeepsTheKindOfWorldFromTheEngineTheRunnerAndTheJudge) {
  const fs::path library = fs::path(NAVBENCH_SOURCE_DIR) / "src" / "navbench";
  for (const char* file : {"planner/engine.cpp", "experiment/runner.cpp",
                           "experiment/contender.cpp", "experiment/judge.cpp"}) {
    std::ifstream stream(library / file);
    const std::string text(std::istreambuf_iterator<char>(stream), {});
    ASSERT_FALSE(text.empty()) << file;
    for (const char* word :
         {"world()", "cells(", "graph()", "kind()", "dimensions()", "WorldKind"}) {
      EXPECT_EQ(text.find(word), std::string::npos) << file << " has " << word;
    }
  }
}

TEST(Layering, KeepsTheValidatorApartFromTheSearches) {
  EXPECT_NE(objection("validate/a.cpp", "navbench/domain/cells/moves.hpp"), "");
  EXPECT_NE(objection("validate/a.cpp", "navbench/search.hpp"), "");
  EXPECT_NE(objection("world/a.hpp", "boost/graph/graph_traits.hpp"), "");
  EXPECT_EQ(objection("validate/a.cpp", "navbench/core/query.hpp"), "");
}

}  // namespace
