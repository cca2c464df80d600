// navbench::core is standard C++ and fmt, but for the two files that know the compiler and the
// system.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <set>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

/// Why a file of the core may not hold this line. Empty if it may.
std::string objection(const std::string& file, std::string line) {
  static const std::regex extension(
      R"(\b(__[a-z]|_Pragma|asm\b|M_PI|M_SQRT|ssize_t)|(gnu|clang|msvc)::|#\s*pragma(?! once))");
  static const std::regex allowed_include(R"(#include (<[a-z_]+>|<fmt/.*|"navbench/.*))");
  line = line.substr(0, line.find("//"));
  line.erase(line.find_last_not_of(' ') + 1);
  if (file == "navbench/core/machine.cpp") return "";
  if (line.starts_with("#include"))
    return std::regex_match(line, allowed_include) ? "" : "the core needs no other library";
  if (file != "navbench/core/compiler.hpp" && std::regex_search(line, extension))
    return "extensions belong in core/compiler.hpp";
  return "";
}

TEST(PortableCore, HasNoExtensionOrOtherLibrary) {
  const fs::path root = fs::path(NAVBENCH_SOURCE_DIR) / "src";
  std::vector<std::string> waiting;
  std::ifstream sources(NAVBENCH_CORE_SOURCES);
  for (std::string line; std::getline(sources, line);)
    waiting.push_back(fs::path(line).lexically_relative(root).generic_string());

  const std::string ours = "#include \"";
  std::set<std::string> seen;
  while (!waiting.empty()) {
    const std::string file = waiting.back();
    waiting.pop_back();
    if (!seen.insert(file).second) continue;
    std::ifstream text(root / file);
    ASSERT_TRUE(text) << file;
    for (std::string line; std::getline(text, line);) {
      EXPECT_EQ(objection(file, line), "") << file << ": " << line;
      if (line.starts_with(ours))
        waiting.push_back(line.substr(ours.size(), line.find('"', ours.size()) - ours.size()));
    }
  }
  EXPECT_TRUE(seen.contains("navbench/search/ring_loop.hpp"));
}

TEST(PortableCore, KnowsWhatIsNotPortable) {
  for (const char* line :
       {"#include <boost/container/small_vector.hpp>", "#include <unistd.h>", "#include <Recast.h>",
        "  [[gnu::noinline]] void grow();", "using Wide = __int128;", "#pragma GCC unroll 8",
        "return __builtin_ctz(bits);", "return M_PI;"}) {
    EXPECT_NE(objection("navbench/world/a.cpp", line), "") << line;
  }
  for (const char* line : {"#pragma once", "#include <bit>  // for __int128", "int chasm = 0;"})
    EXPECT_EQ(objection("navbench/world/a.cpp", line), "") << line;
}

}  // namespace
