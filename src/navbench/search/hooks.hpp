// The optional members of the loop's parts. A part lists those that it has in `hooks`:
//
//     static constexpr Hooks hooks{.look_ahead = true};
//
// The list and the members must agree, so a misspelt hook does not compile.
#pragma once

namespace navbench::detail {

struct Hooks {
  /// Of a space: `look_ahead(node, link, nodes)` may prefetch for each successor.
  bool look_ahead = false;
  /// Of a space: `expect(node)` may prefetch for a node that has entered the open list.
  bool expect = false;
  /// Of a space: `begin_search(query, cost_model)` is called first. The model is null without
  /// costs.
  bool begin_search = false;
  /// Of a space or an order: `aim_at(query)` is called before each search.
  bool aim_at = false;
  /// Of a space or an order: `follow(tables)` moves on to a later version of the world.
  bool follow = false;
  /// Of a space that follows: `fit(nodes)` then makes room for its new nodes.
  bool fit = false;
  /// Of a space: `scratch_bytes()` is the memory that it holds for one searcher.
  bool scratch_bytes = false;
  /// Of an open list's cursor whose top is only near the least key: `defer_top_behind(is_better)`.
  bool defer_top_behind = false;
  /// Of a space whose path is not one grid move from node to node: `set_path(result, from_goal)`.
  bool set_path = false;
};

template <class Part>
constexpr Hooks hooks_of() {
  if constexpr (requires { Part::hooks; }) {
    return Part::hooks;
  } else {
    return {};
  }
}

/// Whether the part lists exactly the hooks that it has.
template <class Part>
concept ListsItsHooks = hooks_of<Part>().look_ahead == requires { &Part::look_ahead; } &&
                        hooks_of<Part>().expect == requires { &Part::expect; } &&
                        hooks_of<Part>().begin_search == requires { &Part::begin_search; } &&
                        hooks_of<Part>().aim_at == requires { &Part::aim_at; } &&
                        hooks_of<Part>().follow == requires { &Part::follow; } &&
                        hooks_of<Part>().fit == requires { &Part::fit; } &&
                        hooks_of<Part>().set_path == requires { &Part::set_path; } &&
                        hooks_of<Part>().scratch_bytes == requires { &Part::scratch_bytes; } &&
                        hooks_of<Part>().defer_top_behind == requires(Part part) {
                          part.defer_top_behind([](auto) { return false; });
                        };

}  // namespace navbench::detail
