// Setting runs' answers against each other, and putting what is found into words.
#pragma once

#include <array>
#include <string>

#include "navbench/results.hpp"

namespace navbench::detail {

inline bool is_on_polygons(const Run& run) {
  return !run.queries.empty() && run.queries.front().query.points.has_value();
}

/// What keeps two runs from being comparable, as in "map and rules". Empty if nothing does.
std::string other_inputs(const Run& a, const Run& b);

/// The hash that matches a generated replay which an earlier release stored. For any other run it
/// is `map_hash`.
const std::string& lasting_hash(const Run& run);

/// A clock ended the search as the rules allow, so its status and counters hold only for that day.
bool ran_out_of_time(const Run& run, const QueryRecord& record);

/// The search stopped at its cap of memory, and the message has advice.
bool ran_out_of_memory(const Result& result);

/// How the status or the cost changed, as in "cost 4 to 5". Empty if neither did.
std::string changed_answer(const Result& before, const Result& after, const Run& run);

/// The start and the goal as users type them: "1,2", or on a polygon mesh "1.5,-2".
std::array<std::string, 2> name_ends(const Query& query, int dimensions);

/// "1,2 to 3,4", or with several goals "1,2 to 3,4 or 5,6".
std::string name_endpoints(const Run& run, const QueryRecord& record);

/// "query 7 (1,2 to 3,4)".
std::string name_query(const Run& run, const QueryRecord& record);

/// "2 wrong answers, first on query 7 (1,2 to 3,4): WHY". Empty if there is none.
std::string describe_wrong_answers(const Run& run);

/// "1 job", "2 jobs".
std::string counted(std::size_t count, std::string_view what);

}  // namespace navbench::detail
