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
SavedMap saved_map(const Worktop& worktop);
ShellCommand command_for(const Request& request, const Worktop& worktop);

}  // namespace navbench::detail::explore
