// The library's messages name options by their flags. This puts them in the terms of a suite file
// or of Python.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace navbench::detail {

/// Each word such as "--walk", as a part of `text`. One in a file's name or in 'quotes' is the
/// user's own text, and does not count.
std::vector<std::string_view> flags_in(std::string_view text);

/// Turns "--floors all" into `level.floors = "all"`, and so on for each flag that is a key of a
/// suite, unless the command has it as a flag.
std::string with_suite_keys(std::string_view text,
                            const std::function<bool(std::string_view)>& is_flag);

/// A sentence that gives the keyword for each flag in `text`. Empty if there is none.
std::string python_keywords_for(std::string_view text);

}  // namespace navbench::detail
