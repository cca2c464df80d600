// A web server on 127.0.0.1 that answers one page, and only whoever has been told its address.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace navbench::cli {

/// Where the page finds its script, and where it posts its requests, relative to its own address.
inline constexpr const char* site_script = "script.js";
inline constexpr const char* site_requests = "ask";

struct Site {
  std::string page;
  std::string script;
  std::size_t max_request_bytes = 0;
  /// Takes the JSON that the page posted. Several threads may call it at once.
  std::function<std::string(const std::string&)> answer;
};

struct SiteAddresses {
  /// It holds the token.
  std::string page;
  /// Leads to `page` once. A browser's command line gets this one, since other users can read that.
  std::string single_use;
};

/// Serves until the process ends, and calls `on_listening` once it accepts connections. Port 0
/// stands for any free one. Throws InputError.
[[noreturn]] void serve(const Site& site, int port,
                        const std::function<void(const SiteAddresses&)>& on_listening);

}  // namespace navbench::cli
