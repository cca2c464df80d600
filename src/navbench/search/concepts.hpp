// What the best-first loop asks of its parts.
#pragma once

#include <concepts>
#include <type_traits>

#include "navbench/search/hooks.hpp"

namespace navbench::detail {

/// A graph as a search sees it. A Link says how a node was reached: it leads back to the parent,
/// and lets a space leave out successors that another route serves as well.
template <class S>
concept Space =
    ListsItsHooks<S> && std::copyable<S> && std::equality_comparable<typename S::Node> &&
    requires(const S space, typename S::Node node, typename S::Link link,
             void (*visit)(typename S::Node next, typename S::Cost step, typename S::Link via)) {
      space.for_each_successor(node, link, visit);
      { space.start_link(node) } -> std::same_as<typename S::Link>;
      { space.parent(node, link) } -> std::same_as<typename S::Node>;
    };

/// Gives each node the key that orders the open list, and says whether an expanded node is opened
/// again when a cheaper route to it turns up.
template <class O, class S>
concept OrderFor =
    ListsItsHooks<O> && requires(const O order, typename S::Node node, typename S::Cost g) {
      { order.key(node, g) } -> std::same_as<typename S::Cost>;
      { order.reopens() } -> std::same_as<bool>;
    };

/// What an open list holds. With the link at hand, an expansion need not wait for the node's
/// record.
template <Space S>
struct Arrival {
  typename S::Node node;
  typename S::Link link;
};

/// A list is used through its cursor, which may be the list itself. A node may be pushed more than
/// once: the loop skips the entries that are out of date.
template <class L, class S>
concept OpenListFor = requires(L open, Arrival<S> entry, typename S::Cost cost) {
  requires ListsItsHooks<std::remove_cvref_t<decltype(open.cursor())>>;
  open.reset(cost);
  open.cursor().push(entry, cost, cost);
  { open.cursor().empty() } -> std::same_as<bool>;
  { open.cursor().top() } -> std::same_as<Arrival<S>>;
  open.cursor().pop();
};

/// One record for each node. `reset` forgets them all in constant amortised time, and returns the
/// cost from which the next search counts.
template <class N, class S>
concept NodeStoreFor =
    requires(N nodes, typename S::Node node, typename S::Cost cost, typename S::Link link) {
      { nodes.reset() } -> std::same_as<typename S::Cost>;
      { nodes[node].cost() } -> std::same_as<typename S::Cost>;
      { nodes[node].link() } -> std::convertible_to<typename S::Link>;
      { nodes[node].is_open_by(link) } -> std::same_as<bool>;
      nodes[node].open(cost, link);
      nodes[node].close();
      nodes[node].close(cost);
    };

}  // namespace navbench::detail
