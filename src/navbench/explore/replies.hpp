// Each answer as the bytes that the page reads: a header of JSON, and then arrays of numbers.
#pragma once

#include "navbench/explore/exports.hpp"
#include "navbench/explore/layers.hpp"
#include "navbench/explore/searches.hpp"

namespace navbench::detail::explore {

std::string opening_reply(const Worktop& worktop, const Request& first);
std::string reply_with(const MapView& view);
std::string reply_with(const std::vector<Searched>& searches);
std::string reply_with(const Traced& traced);
std::string reply_with(const std::string& name, const Overlay& overlay);
std::string reply_with(const SavedMap& saved);
std::string reply_with(const ShellCommand& command);
std::string reply_with(const Preparing& preparing);
std::string reply_with(const RuleRefusal& refusal);
std::string vertex_reply(const std::string& name, Position point);
std::string empty_reply();
std::string error_reply(std::string_view message, bool was_stopped = false);

}  // namespace navbench::detail::explore
