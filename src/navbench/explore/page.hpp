// The page of `navbench explore` and of the notebook widget, put together from page/.
#pragma once

#include <string>
#include <string_view>

namespace navbench::detail::explore {

/// The start of a JavaScript module, with the page's style in it. It runs nothing, and declares
///
///     mountExplorer(element, ask)
///
/// which shows the explorer in `element` and returns a function that removes it. In `document.body`
/// it fills the window. `ask(request)` returns a Promise of the answer as an ArrayBuffer.
std::string explorer_script();

/// An HTML page with an empty body that loads the module at `script_address`, which goes into an
/// attribute as it is. The page has no inline script or style.
std::string explorer_page(std::string_view script_address);

}  // namespace navbench::detail::explore
