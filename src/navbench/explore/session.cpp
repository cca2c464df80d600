#include "navbench/explore/session.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <mutex>
#include <new>

#include "navbench/core/error.hpp"
#include "navbench/explore/first_query.hpp"
#include "navbench/explore/replies.hpp"

namespace navbench::detail::explore {
namespace {

Request first_request(const Worktop& worktop) {
  const Opening& opening = worktop.opening();
  const Query query = opening.query ? *opening.query : first_query(worktop.problem());
  return {.ends = worktop.atlas().shown(query),
          .algos = opening.algos,
          .rules = texts_of(opening.rules, opening.map),
          .obstacles = opening.rules.obstacles};
}

/// The one that the request names, or else the one that its start stands for.
std::string vertex_of(const Request& request, const Worktop& worktop) {
  const Map& map = worktop.opening().map;
  if (map->graph() == nullptr) throw InputError("only a graph has vertices");
  const Atlas& atlas = worktop.atlas();
  const Cell vertex =
      request.name ? map->parse_endpoint(*request.name) : atlas.query_at(request.ends).start;
  return vertex_reply(to_string(vertex, 1), atlas.shown(Query{vertex, vertex}).start);
}

std::string work_on(const Request& request, Worktop& worktop) {
  if (request.ask == Ask::view) return reply_with(view_of(request, worktop));
  if (request.ask == Ask::trace) return reply_with(trace_of(request, worktop));
  if (request.ask == Ask::overlay)
    return reply_with(request.name.value_or(""), overlay_of(request, worktop));
  if (request.ask == Ask::command) return reply_with(command_for(request, worktop));
  std::vector<Searched> searches;
  searches.reserve(request.algos.size());
  for (const std::string& algo : request.algos)
    searches.push_back(search_with(algo, request, worktop));
  return reply_with(searches);
}

}  // namespace

class Session::State {
 public:
  explicit State(Opening opening) : worktop_(std::move(opening)), first_(first_request(worktop_)) {}

  std::string answer(std::string_view text) {
    const auto is_stopped = [this, stops = stops_.load()] { return is_closed_ || stops_ != stops; };
    if (is_closed_) throw Stopped();
    const Request request = read_request(text, first_, limits());
    if (!request.ask) throw InputError(R"(a request says what it asks, as in {"ask": "open"})");
    if (request.ask == Ask::open) return opening_reply(worktop_, first_);
    if (request.ask == Ask::save) return reply_with(saved_map(request, worktop_.opening()));
    if (request.ask == Ask::vertex) return vertex_of(request, worktop_);
    if (request.ask == Ask::progress) return reply_with(worktop_.preparing());
    if (request.ask == Ask::stop) {
      ++stops_;
      return empty_reply();
    }
    const std::scoped_lock lock(mutex_);
    worktop_.take(request, is_stopped);
    return work_on(request, worktop_);
  }

  Shown shown(std::string_view text) const {
    const Request request = read_request(text, first_, limits());
    return {painted(worktop_.opening().map, request.paint),
            worktop_.atlas().query_at(request.ends)};
  }

  void check_rules(std::string_view text) const {
    const Request request = read_request(text, first_, limits());
    const Opening& opening = worktop_.opening();
    try {
      check_meanings(letters_of(painted(opening.map, request.paint)),
                     rules_of(request, opening).terrain);
    } catch (const RuleRefusal& refusal) {
      if (refusal.rules.empty()) throw;
      throw InputError(fmt::format("correct the rule {} on the page: {}",
                                   fmt::join(refusal.rules, " or "), refusal.what()));
    }
  }

  void close() { is_closed_ = true; }
  const RequestLimits& limits() const { return worktop_.limits(); }

 private:
  /// Guards all of the worktop but its opening and its atlas, which never change, and its progress.
  std::mutex mutex_;
  Worktop worktop_;
  Request first_;
  std::atomic<std::uint64_t> stops_ = 0;
  std::atomic<bool> is_closed_ = false;
};

Session::Session(Opening opening) : state_(std::make_unique<State>(std::move(opening))) {}

Session::~Session() = default;

std::string Session::answer(std::string_view request) {
  try {
    return state_->answer(request);
  } catch (const Stopped& stopped) {
    return error_reply(stopped.what(), /*was_stopped=*/true);
  } catch (const RuleRefusal& refusal) {
    return reply_with(refusal);
  } catch (const std::bad_alloc&) {
    return error_reply("out of memory");
  } catch (const std::exception& error) {
    return error_reply(error.what());
  }
}

Shown Session::shown(std::string_view request) const { return state_->shown(request); }

void Session::check_rules(std::string_view request) const { state_->check_rules(request); }

void Session::close() { state_->close(); }

const RequestLimits& Session::limits() const { return state_->limits(); }

}  // namespace navbench::detail::explore
