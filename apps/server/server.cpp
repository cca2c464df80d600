#include "server.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/random.h>
#include <unistd.h>

#include <atomic>
#include <optional>
#include <system_error>

#include "connection.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::cli {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";
/// A browser also sends the cookies of every other server on this host.
constexpr std::size_t max_header_bytes = 32 << 10;
/// For a request's headers, for its body, and between two requests.
constexpr std::chrono::seconds patience{5};
/// Each open connection holds a thread, and a browser opens up to six.
constexpr std::size_t threads = 12;

const httplib::Headers safe_headers{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; "
     "form-action 'none'; frame-ancestors 'none'"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"}};

std::string last_error() { return std::generic_category().message(errno); }

/// "/TOKEN/", with 128 random bits.
std::string secret_folder() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0)
    throw InputError("cannot make a token: " + last_error());
  return fmt::format("/{:02x}/", fmt::join(bytes, ""));
}

/// It takes as long wherever the two differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  volatile int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference = difference | (text[i] ^ secret[i]);
  return difference == 0;
}

/// Several headers of one name become a list, which equals no single value.
std::optional<std::string> header(const Request& request, const char* name) {
  std::optional<std::string> all;
  for (auto [at, end] = request.headers.equal_range(name); at != end; ++at)
    all = all ? *all + "," + at->second : at->second;
  return all;
}

struct HttpRefusal {
  int status;
  std::string cause;
};

void refuse(Response& response, const HttpRefusal& refusal) {
  response.status = refusal.status;
  response.set_content(refusal.cause + "\n", "text/plain; charset=utf-8");
}

class SiteServer final : public httplib::Server {
 public:
  SiteServer(const Site& site, int port) : site_(site) {
    new_task_queue = [] { return new httplib::ThreadPool(threads); };
    set_tcp_nodelay(true);
    set_default_headers(safe_headers);
    // The library's own choice, SO_REUSEPORT, would let two servers share a port and its requests.
    set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
      fcntl(socket, F_SETFD, FD_CLOEXEC);
    });
    set_pre_routing_handler([this](const Request& request, Response& response) {
      const auto refusal = check(request);
      if (refusal) refuse(response, *refusal);
      return refusal ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    Get(".*", [this](const Request& request, Response& response) { get(request, response); });
    Post(".*", [this](const Request& request, Response& response) { post(request, response); });

    port_ = port == 0 ? bind_to_any_port(loopback) : bind_to_port(loopback, port) ? port : -1;
    if (port_ < 0) {
      throw InputError(port == 0 ? fmt::format("cannot listen on {}: {}", loopback, last_error())
                                 : fmt::format("cannot listen on port {}: {}. Give another --port, "
                                               "or leave it out to get a free one",
                                               port, last_error()));
    }
    // The library's queue holds five connections, and a client that finds it full waits a second.
    ::listen(svr_sock_, SOMAXCONN);
  }

  SiteAddresses addresses() const {
    const std::string origin = fmt::format("http://{}:{}", loopback, port_);
    return {origin + folder_, origin + single_use_folder_};
  }

 private:
  bool is_own_host(const std::string& host) const {
    return std::ranges::any_of(std::array{loopback, "localhost"}, [&](const char* name) {
      return host == fmt::format("{}:{}", name, port_) || (port_ == 80 && host == name);
    });
  }

  /// Before any of the body is read.
  std::optional<HttpRefusal> check(const Request& request) const {
    const std::string host = header(request, "Host").value_or("");
    if (!is_own_host(host))
      return {{403, fmt::format("This server answers only as {}:{}.", loopback, port_)}};
    const bool is_post = request.method == "POST";
    const auto origin = header(request, "Origin");
    if ((origin || is_post) && origin != "http://" + host)
      return {{403, "This server answers only its own page."}};

    const bool is_single_use = starts_with_secret(request.path, single_use_folder_);
    if (!is_single_use && !starts_with_secret(request.path, folder_)) return wrong_token();
    const std::string name = request.path.substr(folder_.size());
    if (!name.empty() && (is_single_use || (name != site_script && name != site_requests)))
      return {{404, "There is no such page."}};
    if (request.method != (name == site_requests ? "POST" : "GET"))
      return {{405, "This address does not take that method."}};

    const auto length = header(request, "Content-Length");
    if (request.has_header("Transfer-Encoding") || (is_post && !length))
      return {{411, "A request must give its Content-Length."}};
    if (request.has_header("Content-Encoding") ||
        (is_post && header(request, "Content-Type") != "application/json"))
      return {{415, "A request must be application/json, and not compressed."}};
    const auto bytes = parse_number<std::size_t>(length.value_or("0"));
    if (!bytes) return {{400, "The Content-Length is not a number of bytes."}};
    if (const std::size_t most = is_post ? site_.max_request_bytes : 0; *bytes > most)
      return {{413, fmt::format("The request is larger than {} bytes.", most)}};
    return std::nullopt;
  }

  static HttpRefusal wrong_token() {
    return {403, "Open the whole address that navbench explore printed. It changes with each run."};
  }

  void get(const Request& request, Response& response) {
    if (starts_with_secret(request.path, single_use_folder_)) {
      is_single_use_spent_.exchange(true) ? refuse(response, wrong_token())
                                          : response.set_redirect(folder_, 303);
    } else if (request.path.ends_with(site_script)) {
      response.set_content(site_.script, "text/javascript; charset=utf-8");
    } else {
      response.set_content(site_.page, "text/html; charset=utf-8");
    }
  }

  void post(const Request& request, Response& response) {
    try {
      response.body = site_.answer(request.body);
      response.set_header("Content-Type", "application/octet-stream");
    } catch (const std::bad_alloc&) {
      refuse(response, {500, "The server is out of memory."});
    } catch (const std::exception& error) {
      refuse(response, {500, error.what()});
    }
  }

  bool process_and_close_socket(int socket) override {
    Connection connection(socket);
    for (bool goes_on = true; goes_on;) {
      connection.allow(0, patience);
      if (!connection.has_input()) break;
      connection.allow(max_header_bytes, patience);
      // After a refusal the body is unread, and must not be taken for the next request.
      bool is_accepted = false;
      bool is_closed = false;
      const auto after_headers = [&](Request& request) {
        is_accepted = !check(request);
        connection.allow(is_accepted ? site_.max_request_bytes : 0, patience);
        // Compressing an answer takes longer than sending it to this machine.
        for (const char* name : {"Accept-Encoding", "Expect", "Range"}) request.headers.erase(name);
        request.ranges.clear();
        if (is_accepted) return;
        request.headers.erase("Connection");
        request.set_header("Connection", "close");
      };
      goes_on = process(connection, is_closed, after_headers) && is_accepted && !is_closed;
    }
    return true;
  }

  /// Later releases of cpp-httplib also take the addresses of the two ends.
  bool process(Connection& connection, bool& is_closed, const auto& after_headers) {
    if constexpr (requires { process_request(connection, false, is_closed, after_headers); }) {
      return process_request(connection, false, is_closed, after_headers);
    } else {
      return process_request(connection, loopback, 0, loopback, port_, false, is_closed,
                             after_headers);
    }
  }

  const Site& site_;
  const std::string folder_ = secret_folder();
  const std::string single_use_folder_ = secret_folder();
  std::atomic<bool> is_single_use_spent_ = false;
  int port_ = 0;
};

}  // namespace

void serve(const Site& site, int port,
           const std::function<void(const SiteAddresses&)>& on_listening) {
  SiteServer server(site, port);
  on_listening(server.addresses());
  server.listen_after_bind();
  throw InputError("cannot accept connections: " + last_error());
}

}  // namespace navbench::cli
