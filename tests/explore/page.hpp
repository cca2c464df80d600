// A session, asked as its page asks it.
#pragma once

#include <cstring>
#include <nlohmann/json.hpp>

#include "navbench/explore/session.hpp"
#include "navbench/formats/formats.hpp"
#include "support/worlds.hpp"

namespace navbench::test {

using detail::explore::Opening;
using nlohmann::json;

template <class Number>
json numbers_at(std::string_view data, const json& array) {
  const std::size_t at = array["at"];
  std::vector<Number> numbers(array["n"].get<std::size_t>());
  if (at % 8 != 0 || at + numbers.size() * sizeof(Number) > data.size())
    throw std::runtime_error("an array is out of place");
  if (!numbers.empty()) std::memcpy(numbers.data(), &data[at], numbers.size() * sizeof(Number));
  return numbers;
}

/// With its arrays as lists.
inline json decoded(std::string_view reply) {
  std::uint32_t length = 0;
  std::memcpy(&length, reply.data(), 4);
  if (length % 8 != 4) throw std::runtime_error("the data is not aligned");
  const std::string_view data = reply.substr(4 + length);
  return json::parse(reply.substr(4, length), [&](int, json::parse_event_t event, json& value) {
    if (event != json::parse_event_t::object_end || !value.contains("$")) return true;
    value = value["$"] == "u8"    ? numbers_at<std::uint8_t>(data, value)
            : value["$"] == "u32" ? numbers_at<std::uint32_t>(data, value)
            : value["$"] == "f32" ? numbers_at<float>(data, value)
                                  : numbers_at<double>(data, value);
    return true;
  });
}

struct Page {
  explicit Page(Opening opening) : session(std::move(opening)) {}

  json ask(const std::string& what, json state = json::object()) {
    state["ask"] = what;
    return decoded(session.answer(state.dump()));
  }
  json search(const json& state = json::object()) { return ask("search", state).at("searches")[0]; }
  /// That of the request, or of its first search.
  std::string error(const std::string& what, const json& state = json::object()) {
    const json reply = ask(what, state);
    return (reply.contains("searches") ? reply["searches"][0] : reply).value("error", "");
  }

  detail::explore::Session session;
};

inline json operator""_j(const char* text, std::size_t /*size*/) { return json::parse(text); }

inline Opening bundled(const std::string& name, const LevelOptions& level = {}) {
  const std::string file = NAVBENCH_SOURCE_DIR "/maps/" + name;
  return {detail::load_map(file, {.level = level}), name, file, level};
}

inline const World rooms = grid_of("...@..../...@..../......../...@..../@@@@@@@@/........");

inline Opening in_rooms() { return {.map = rooms, .query = Query{{0, 0}, {7, 0}}}; }

/// A* under the name "counted", which calls `on_prepare` first.
inline Opening with_counted(const std::function<void(const detail::Workshop&)>& on_prepare) {
  Opening opening = in_rooms();
  detail::Algorithm counted = opening.registry.choose("astar").algorithm;
  counted.name = "counted";
  counted.options.pop_back();
  counted.prepare = [on_prepare, prepare = counted.prepare](auto& problem, auto& options,
                                                            auto& shop) {
    on_prepare(shop);
    return prepare(problem, options, shop);
  };
  opening.registry.add(counted);
  opening.algos = {"counted"};
  return opening;
}

/// 0 outside it.
inline int value_at(const json& picture, int x, int y) {
  x -= picture["left"].get<int>();
  y -= picture["top"].get<int>();
  const int width = picture["width"];
  if (x < 0 || y < 0 || x >= width || y >= picture["height"].get<int>()) return 0;
  return picture["cells"][y * width + x];
}

}  // namespace navbench::test
