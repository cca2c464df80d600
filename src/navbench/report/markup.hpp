// Users' text inside XML and HTML.
#pragma once

#include <string>
#include <string_view>

namespace navbench::detail {

/// For an element's text, or an attribute in double quotes.
std::string xml_escaped(std::string_view text);

}  // namespace navbench::detail
