#include "navbench/explore/page.hpp"

#include <fmt/format.h>

#include "explore_page_text.hpp"
#include "navbench/render/page_script.hpp"

namespace navbench::detail::explore {

std::string explorer_script() {
  std::string script =
      drawing_script() + fmt::format("const explorerStyle = `{}`;\n", explore_page::page_css);
  for (const char* part : explore_page::scripts) script += part;
  return script;
}

std::string explorer_page(std::string_view script_address) {
  return fmt::format("{}<script type=\"module\" src=\"{}\"></script>\n</html>\n",
                     explore_page::page_html, script_address);
}

}  // namespace navbench::detail::explore
