// One request of the page, checked for its form and its size.
#pragma once

#include "navbench/explore/option_text.hpp"
#include "navbench/explore/session.hpp"

namespace navbench::detail::explore {

enum class Ask : std::uint8_t {
  open,
  view,
  search,
  trace,
  overlay,
  save,
  command,
  vertex,
  progress,
  stop
};

/// Cells along x that get one letter.
struct PaintRun {
  Cell first;
  int length = 1;
  char letter = 0;

  Box box() const { return {first, first + Cell{length - 1}}; }

  friend bool operator==(const PaintRun&, const PaintRun&) = default;
};

struct Request {
  std::optional<Ask> ask{};
  /// As the page shows them. See Atlas.
  Ends ends{};
  std::vector<std::string> algos{};
  std::vector<PaintRun> paint{};
  /// The rules stay text until they are needed, so that a mistyped one hinders nothing else.
  RuleTexts rules{};
  std::vector<Obstacle> obstacles{};
  /// As `--slice` takes it. Empty for the start's layer.
  std::string slice{};
  bool wants_picture = true;
  std::size_t side = 0;
  /// Of an overlay, or of a vertex.
  std::optional<std::string> name{};
  Extent tower{1, 1, 1};
};

/// What `text` leaves out is as in `first`, but for the obstacles. Throws InputError.
Request read_request(std::string_view text, const Request& first, const RequestLimits& limits);

/// Resolved, and with the obstacles. Throws RuleRefusal.
Rules rules_of(const Request& request, const Opening& opening);

}  // namespace navbench::detail::explore
