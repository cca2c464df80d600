// Simulations. Their figures cross to Python as JSON, and their records as columns.
#include <fmt/format.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/report/digest.hpp"
#include "navbench/sim/replay_page.hpp"
#include "navbench/sim/saved_games.hpp"
#include "navbench/sim/saved_requests.hpp"
#include "navbench/sim/simulation.hpp"
#include "navbench/support/output_file.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
namespace sim = detail::sim;
using namespace py::literals;
using detail::Format;
using sim::Film;
using sim::Load;
using sim::Play;
using sim::Request;
using Pairs = std::vector<std::pair<std::string, std::string>>;

/// A world, with its name and its costs.
using Given = std::optional<std::tuple<detail::Map, std::string, std::string>>;

/// The play, the files that were read, the notes, the warnings and the wrong answers. `objects` has
/// the rules that no file can give, for a 2D map and for a 3D one.
py::tuple simulate(const fs::path& typed, const fs::path& bundled, const Pairs& settings,
                   const std::optional<std::string>& algo, std::optional<std::uint64_t> seed,
                   std::optional<double> frame_ms, bool film, const std::string& limits,
                   const Given& held, const std::array<Rules, 2>& objects,
                   const py::object& progress) {
  std::optional<sim::GivenWorld> world;
  if (held) {
    const auto& [map, name, costs] = *held;
    world = {map->cells("a simulation"), name, costs};
  }
  const auto [play, files, notes, warnings] = run_task(
      [=, algorithms = registry()](Task& task) {
        Lines said;
        Lines oddities;
        const auto note = collect_in(said);
        sim::Overrides given;
        for (const auto& [key, value] : settings) given.push_back({key, value});
        sim::Overrides overrides = given;
        if (algo) overrides.push_back({"algo", *algo});
        if (frame_ms) overrides.push_back({"search.budget_ms", fmt::to_string(*frame_ms)});
        task.report("loading " + printable(typed.filename().string()), 0, 1);
        const fs::path file = sim::find_scenario(typed, {bundled, note});
        std::vector read{file};
        const LoadOptions options{
            .warn = collect_in(oddities),
            .limits = Limits().with(limits),
            .on_named_file = [&read](const fs::path& named) { read.push_back(named); }};
        const auto add_objects = [&](const World& loaded, Rules& rules) {
          const Rules& suited = objects.at(loaded.dimensions() - 2);
          rules.cost_array = suited.cost_array;
          rules.extra_cost = suited.extra_cost;
        };
        const auto played = std::make_shared<Play>(
            Play{sim::read_scenario(file, algorithms, overrides, options, {bundled, note},
                                    world ? &*world : nullptr, {add_objects}),
                 given});
        sim::Scenario& scenario = played->scenario;
        if (!world) read.push_back(scenario.map_file);
        scenario.seed = seed.value_or(scenario.seed);
        const auto on_tick = [&](int tick) {
          task.report(scenario.algo.typed, tick, scenario.ticks);
          return !task.cancelled();
        };
        played->record = sim::simulate(scenario, film, on_tick, [&](double share) {
          task.on_progress()(share);
          task.report(fmt::format("{} (preparing, {:.0f}%)", scenario.algo.typed, 100 * share), 0,
                      scenario.ticks);
        });
        return std::tuple(played, read, said, oddities);
      },
      progress);
  return py::make_tuple(play, files, to_texts(notes), to_texts(warnings),
                        to_texts(sim::describe_faults({play.get(), 1})));
}

template <class Items, class Field>
py::array_t<std::int64_t> wholes(const Items& items, Field field) {
  return column<std::int64_t>(
      items, [&](const auto& item) { return static_cast<std::int64_t>(std::invoke(field, item)); });
}

int dimensions(const Play& play) { return play.scenario.world.dimensions(); }

py::dict ticks(const Play& play) {
  const auto of = [&](auto field) { return wholes(play.record.ticks, field); };
  py::dict columns("agents"_a = of(&Load::agents), "requests"_a = of(&Load::requests),
                   "pending"_a = of(&Load::pending), "expanded"_a = of(&Load::expanded),
                   "wall_collisions"_a = of(&Load::wall_collisions),
                   "agent_collisions"_a = of(&Load::agent_collisions),
                   "search_ns"_a = of(&Load::search_ns), "update_ns"_a = of(&Load::update_ns),
                   "other_ns"_a = of(&Load::other_ns), "smooth_ns"_a = of(&Load::smooth_ns),
                   "booking_ns"_a = of(&Load::booking_ns),
                   "pathfinding_ns"_a = of(&Load::pathfinding_ns),
                   "booking_expanded"_a = of(&Load::booking_expanded));
  if (play.scenario.search.budget_ms) {
    columns["over_budget"] = column<bool>(play.record.ticks, [&](const Load& load) {
      return sim::is_over_budget(load, play.scenario);
    });
  }
  return columns;
}

py::dict requests(const Play& play) {
  const auto& all = play.record.requests;
  const double seconds = play.scenario.tick_seconds();
  py::list statuses;
  for (const Request& request : all) statuses.append(to_string(request.status));
  return py::dict(
      "tick"_a = wholes(all, &Request::tick), "agent"_a = wholes(all, &Request::agent),
      "cause"_a = wholes(all, &Request::cause),
      "ends"_a = pair_array(all, dimensions(play), std::mem_fn(&Request::query)),
      "status"_a = statuses, "expanded"_a = wholes(all, &Request::expanded),
      "wait_s"_a = column<double>(all, [=](const Request& one) { return one.waited * seconds; }),
      "delay_s"_a = column<double>(
          all, [=](const Request& one) { return one.delay.value_or(NAN) * seconds; }));
}

py::dict edits(const Play& play) {
  const auto& all = play.record.edits;
  return py::dict(
      "tick"_a = wholes(all, &sim::DatedEdit::tick),
      "box"_a = pair_array(all, dimensions(play), [](const auto& one) { return one.edit.box; }),
      "blocked"_a = column<bool>(all, [](const auto& one) { return one.edit.blocked; }));
}

const Film& film_of(const Play& play) {
  if (play.record.film) return *play.record.film;
  throw InputError("this simulation kept no frames: play it with frames=True");
}

py::dict poses(const Play& play) {
  const auto& all = film_of(play).poses;
  const auto vectors = [&](std::array<float, 3> Film::Pose::* field) {
    return point_array<float>(all, dimensions(play), [field](const Film::Pose& pose) {
      return Position{(pose.*field)[0], (pose.*field)[1], (pose.*field)[2]};
    });
  };
  return py::dict(
      "tick"_a = wholes(all, &Film::Pose::tick), "agent"_a = wholes(all, &Film::Pose::agent),
      "group"_a =
          wholes(all, [&](const Film::Pose& pose) { return play.record.groups[pose.agent]; }),
      "state"_a = wholes(all, &Film::Pose::state), "position"_a = vectors(&Film::Pose::position),
      "facing"_a = vectors(&Film::Pose::facing),
      "engines_on"_a = column<bool>(all, std::mem_fn(&Film::Pose::engines_on)));
}

py::dict paths(const Play& play) {
  const auto& all = film_of(play).lines;
  py::list points;
  for (const Film::Line& line : all) {
    points.append(point_array<double>(line.points, dimensions(play), std::identity()));
  }
  return py::dict("tick"_a = wholes(all, &Film::Line::tick),
                  "agent"_a = wholes(all, &Film::Line::agent), "path"_a = points);
}

void save(const Play& play, const fs::path& file) {
  const Format format = detail::required_format_of(file, {Format::html});
  if (format == Format::html) film_of(play);
  detail::write_file(file, format == Format::html ? sim::replay_page({&play, 1})
                                                  : sim::render({&play, 1}, format));
}

/// A file, or the JSON of a simulation in memory.
using Source = std::pair<fs::path, std::optional<std::string>>;

/// The name and the digest of the benchmark's results, which may both be empty, and that of the
/// games.
py::tuple digest_report(const std::vector<Source>& sources, const std::string& limits,
                        const detail::TableOptions& options) {
  const auto [name, results, games] = run_task([=](Task&) {
    sim::ReportInputs inputs;
    for (const auto& [file, json] : sources)
      json ? inputs.add({file.string(), *json}) : inputs.add(file, Limits().with(limits));
    inputs.choose(options);
    return std::tuple(fs::path(inputs.results_file()),
                      inputs.results() ? detail::digest(*inputs.results(), options) : "",
                      sim::digest_of_games(inputs.games()));
  });
  return py::make_tuple(name, py::bytes(results), py::bytes(games));
}

}  // namespace

void bind_simulations(py::module_& module) {
  py::class_<Play, std::shared_ptr<Play>>(module, "Play")
      .def("json",
           [](const Play& play) { return py::bytes(sim::render({&play, 1}, Format::json)); })
      .def("table",
           [](const Play& play, bool details) {
             return to_text(sim::render({&play, 1}, Format::table,
                                        {details, "`details` has the other figures."}));
           })
      .def("ticks", ticks)
      .def("requests", requests)
      .def("edits", edits)
      .def("poses", poses)
      .def("paths", paths)
      .def("changes_its_grid",
           [](const Play& play) {
             return sim::changes_its_map(play.scenario) && dimensions(play) == 2;
           })
      .def("save", save)
      .def("save_requests", sim::save_requests);
  module.def("simulate", simulate);
  module.def("digest_report", digest_report);
}

}  // namespace navbench::python
