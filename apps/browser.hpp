// Opens a page in the user's web browser.
#pragma once

#include <string>

namespace navbench::cli {

/// Runs $BROWSER, or else the system's opener, with no shell, and does not wait for it. A failure
/// is only a message on stderr.
void open_in_browser(const std::string& address);

}  // namespace navbench::cli
