// What leaves the page: the painted map as a file, and the command that repeats the searches.
#pragma once

#include "navbench/explore/worktop.hpp"

namespace navbench::detail::explore {

struct SavedMap {
  std::string file;
  std::string bytes;
  std::vector<std::string> notes{};
};

struct ShellCommand {
  std::string text;
  std::vector<std::string> notes{};
};

/// These throw InputError for what no file, or no command, can hold.
/// Saving needs no rule to be right.
SavedMap saved_map(const Request& request, const Opening& opening);
ShellCommand command_for(const Request& request, const Worktop& worktop);

}  // namespace navbench::detail::explore
