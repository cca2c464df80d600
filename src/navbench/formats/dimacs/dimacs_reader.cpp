// Reads a DIMACS graph, its coordinates and its queries.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "navbench/core/text.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/named_file.hpp"

namespace navbench::detail {
namespace {

/// One of the three kinds of file.
struct DimacsKind {
  std::string_view problem;
  std::string_view counts;
  std::string_view row;
  std::string_view rows;
  /// Says what it is, where another kind was wanted.
  std::string_view what;
};

constexpr DimacsKind of_graph{"p sp", "VERTICES ARCS", "a FROM TO WEIGHT", "arcs",
                              "a graph, which is for --map"};
constexpr DimacsKind of_coordinates{"p aux sp co", "VERTICES", "v VERTEX X Y", "vertices",
                                    "coordinates, which are read from beside their .gr file"};
constexpr DimacsKind of_queries{"p aux sp p2p", "QUERIES", "q FROM TO", "queries",
                                "queries, which are for --scen"};

std::size_t words_in(std::string_view text) { return 1 + std::ranges::count(text, ' '); }

bool begins_with(std::string_view line, char letter) {
  return !line.empty() && (line[0] | 0x20) == letter;
}

/// The rows of one file, held to the count that its problem line declares.
class Rows {
 public:
  Rows(TextReader& text, const DimacsKind& layout) : text_(text), layout_(layout) {
    skip_comments();
    problem_line_ = text.line_number();
    const std::size_t words = words_in(layout.problem);
    if (!is_problem(layout) || text.fields().size() != words + words_in(layout.counts))
      refuse_problem();
    for (std::size_t field = words; field < text.fields().size(); ++field) {
      const int count = text.integer(field, "the count");
      if (count < 0) text.fail(fmt::format("the count is {}, which is negative", count));
      counts_.push_back(count);
    }
  }

  std::size_t first_count() const { return counts_.front(); }
  std::size_t declared() const { return counts_.back(); }
  /// What to reserve, which a false count cannot make large.
  std::size_t likely() const { return std::min(declared(), text_.size() / 6); }

  /// Moves to the next row, which may have `extra` more fields. False once all have been read.
  bool next(std::size_t extra = 0) {
    text_.next();
    skip_comments();
    if (text_.at_end()) return finish();
    const auto& fields = text_.fields();
    if (fields[0].size() != 1 || !begins_with(fields[0], layout_.row[0]) ||
        fields.size() < fields_ || fields.size() > fields_ + extra) {
      text_.fail(fmt::format(
          "{} is not a row such as '{}'{}", quote(text_.line()), layout_.row,
          fields.size() < fields_ && read_ < declared() ? ": is the file cut off?" : ""));
    }
    if (++read_ > declared()) {
      text_.fail(fmt::format("there are more {} than the {} that line {} declares", layout_.rows,
                             declared(), problem_line_));
    }
    last_row_ = text_.line_number();
    return true;
  }

  VertexId vertex(std::size_t field, std::size_t vertices) const {
    const int number = text_.integer(field, "the vertex");
    if (number >= 1 && std::cmp_less_equal(number, vertices)) return number;
    text_.fail(fmt::format("there is no vertex {}: they are 1 to {}", number, vertices));
  }

  double value(std::size_t field, std::string_view what) const {
    const double number = text_.real(field, what);
    if (std::abs(number) <= WeightedGraph::max_value) return number;
    text_.fail(
        fmt::format("{} is {}, which is beyond {:g}", what, number, WeightedGraph::max_value));
  }

 private:
  void skip_comments() {
    for (text_.skip_comments(); begins_with(text_.line(), 'c'); text_.skip_comments()) text_.next();
  }

  bool is_problem(const DimacsKind& layout) const {
    const auto words = split(layout.problem, ' ');
    return !text_.at_end() && text_.fields().size() >= words.size() &&
           std::equal(words.begin(), words.end(), text_.fields().begin(),
                      [](auto word, auto field) { return word == lowercase(field); });
  }

  [[noreturn]] void refuse_problem() const {
    const std::string wanted = fmt::format("'{} {}'", layout_.problem, layout_.counts);
    if (text_.at_end())
      text_.fail(fmt::format("the file ends with no line {}: is it cut off?", wanted));
    for (const DimacsKind* other : {&of_graph, &of_coordinates, &of_queries}) {
      if (other != &layout_ && is_problem(*other))
        text_.fail(fmt::format("this file holds {}", other->what));
    }
    text_.fail(fmt::format("{} must come first in a DIMACS file of {}, not {}", wanted,
                           layout_.rows, quote(text_.line())));
  }

  bool finish() const {
    if (read_ < declared()) {
      text_.fail(
          fmt::format("the file ends after {} of the {} {} that line {} declares: is it cut off?",
                      read_, declared(), layout_.rows, problem_line_));
    }
    if (last_row_ == text_.line_number() && !text_.ends_its_line()) {
      text_.warn(last_row_, "the last line has no end: is the file cut off?");
    }
    return false;
  }

  TextReader& text_;
  const DimacsKind& layout_;
  std::size_t fields_ = words_in(layout_.row);
  std::vector<std::size_t> counts_;
  std::size_t problem_line_ = 0;
  std::size_t last_row_ = 0;
  std::size_t read_ = 0;
};

Coordinates read_coordinates(InputFile file, std::size_t vertices, const WarningHandler& warn) {
  TextReader text(std::move(file), warn);
  Rows rows(text, of_coordinates);
  if (rows.declared() != vertices) {
    text.fail(fmt::format("these are coordinates for {} vertices, but the graph has {}",
                          rows.declared(), vertices));
  }
  Coordinates coordinates;
  std::vector<bool> is_placed(vertices + 1);
  while (rows.next(/*extra=*/1)) {
    const int axes = static_cast<int>(text.fields().size()) - 2;
    if (coordinates.values.empty()) coordinates = {axes, std::vector<double>(vertices * axes)};
    if (axes != coordinates.axes)
      text.fail(fmt::format("this vertex has {} coordinates, but the first has {}", axes,
                            coordinates.axes));
    const VertexId vertex = rows.vertex(1, vertices);
    if (is_placed[vertex]) text.fail(fmt::format("vertex {} is given twice", vertex));
    is_placed[vertex] = true;
    for (int axis = 0; axis < axes; ++axis)
      coordinates.values[std::size_t{vertex - 1} * axes + axis] =
          rows.value(2 + axis, "the coordinate");
  }
  return coordinates;
}

std::pair<std::size_t, std::vector<Arc>> read_arcs(InputFile file, const LoadOptions& options) {
  TextReader text(std::move(file), options.warn);
  Rows rows(text, of_graph);
  const std::size_t vertices = rows.first_count();
  text.blame(text.line_number(),
             [&] { check_graph_size(vertices, rows.likely(), limits_of(options)); });
  std::vector<Arc> arcs;
  arcs.reserve(rows.likely());
  while (rows.next()) {
    arcs.push_back(
        {rows.vertex(1, vertices), rows.vertex(2, vertices), rows.value(3, "the weight")});
    if (arcs.back().weight < 0)
      text.fail(fmt::format("the weight is {}, but none may be negative", arcs.back().weight));
  }
  return {vertices, std::move(arcs)};
}

}  // namespace

bool is_dimacs(const InputFile& file) {
  std::string_view rest = trimmed(file.bytes);
  while (rest.starts_with('c'))
    rest = trimmed(rest.substr(std::min(rest.find_first_of("\r\n"), rest.size())));
  return rest.starts_with("p ") || rest.starts_with("p\t");
}

std::string coordinates_name(std::string_view graph_name) {
  return std::filesystem::path(unpacked_name(base_name(graph_name)))
      .replace_extension(".co")
      .string();
}

void check_graph_size(std::uint64_t vertices, std::uint64_t arcs, const Limits& limits) {
  if (vertices == 0) throw InputError("a graph needs at least one vertex");
  const std::uint64_t bytes = 48 * vertices + sizeof(WeightedGraph::Step) * arcs;
  if (bytes <= limits.memory_bytes) return;
  throw InputError(fmt::format("a graph of {} vertices needs more memory than {}", vertices,
                               limit_and_remedy(limits, &Limits::memory_bytes, bytes)));
}

WeightedGraph read_dimacs_graph(InputFile file, const std::filesystem::path& path,
                                const LoadOptions& options) {
  const InputFile naming{file.name, ""};
  const auto [vertices, arcs] = read_arcs(std::move(file), options);
  auto beside = read_file_beside(coordinates_name(naming.name), naming, path, options);
  return {vertices, arcs,
          beside ? read_coordinates(*std::move(beside), vertices, options.warn) : Coordinates()};
}

Scenario read_dimacs_queries(TextReader& text, const WeightedGraph& graph,
                             const ScenarioOptions& options) {
  Rows rows(text, of_queries);
  const Limits limits = limits_of(options);
  if (rows.declared() == 0) text.fail("the file has no queries");
  if (rows.likely() > limits.queries)
    text.fail("there are more queries than " +
              limit_and_remedy(limits, &Limits::queries, rows.declared()));
  Scenario scenario{.metric = Metric::graph_weights};
  while (rows.next()) {
    scenario.queries.push_back({scenario.queries.size(),
                                {endpoint_of(rows.vertex(1, graph.vertices())),
                                 endpoint_of(rows.vertex(2, graph.vertices()))}});
  }
  return scenario;
}

}  // namespace navbench::detail
