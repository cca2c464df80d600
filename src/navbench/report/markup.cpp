#include "navbench/report/markup.hpp"

#include "navbench/core/text.hpp"

namespace navbench::detail {

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  const std::string shown = printable(text);
  for (std::string_view rest = shown; !rest.empty(); rest.remove_prefix(1)) {
    // XML has no way to write U+FFFE and U+FFFF.
    if (rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) {
      escaped += "\xEF\xBF\xBD";
      rest.remove_prefix(2);
    } else if (std::string_view("<>&\"").find(rest[0]) != std::string_view::npos) {
      escaped += rest[0] == '<'   ? "&lt;"
                 : rest[0] == '>' ? "&gt;"
                 : rest[0] == '&' ? "&amp;"
                                  : "&quot;";
    } else {
      escaped += rest[0];
    }
  }
  return escaped;
}

}  // namespace navbench::detail
