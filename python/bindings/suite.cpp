// Suites and the report. Python decides where each job runs; all else is the command's own code.
#include "navbench/suite/suite.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/experiment/indexes/folder_shelf.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/load.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/suite/batch.hpp"
#include "navbench/suite/job_process.hpp"
#include "navbench/suite/named_files.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/named_file.hpp"
#include "navbench/support/output_file.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
using detail::Job;
using detail::Lines;
using detail::Plan;
/// By the name that an algorithm's option gives each.
using Files = std::map<std::string, fs::path>;

/// A fork cannot call into Python, so a job that may name an algorithm of the user's runs here.
bool needs_python(const Plan& plan, const detail::Registry& algorithms) {
  const std::vector<std::string> ours = detail::Registry().names();
  if (algorithms.names() == ours) return false;
  return plan.algos.empty() || std::ranges::any_of(plan.algos, [&](const std::string& algo) {
           return std::ranges::count(ours, trimmed(split(algo, ':').front())) == 0;
         });
}

/// The results, and the loaders' warnings.
std::pair<Results, Lines> run_job(const Plan& plan, const Job& job, int threads,
                                  const std::string& index_dir, const py::object& progress) {
  return run_task(
      [plan, job, threads, index_dir, algorithms = registry()](Task& task) {
        Lines notes;
        const detail::JobControl control{threads, collect_in(notes),
                                         [&task](const detail::Progress& at) { task.report(at); },
                                         [&task] { return task.cancelled(); }, index_dir};
        Results results = needs_python(plan, algorithms)
                              ? detail::run_job(plan, job, algorithms, control)
                              : detail::run_job_apart(plan, job, algorithms, control);
        return std::pair(std::move(results), notes);
      },
      progress);
}

/// A suite that is being run.
class OpenSuite {
 public:
  OpenSuite(const fs::path& file, const fs::path& bundled, const detail::BatchOptions& options,
            const detail::Registry& algorithms)
      : out_(options.out), suite_(detail::load_suite(file, bundled, algorithms, note())) {
    if (!out_.empty()) detail::spare_inputs(suite_, file, out_.string());
    batch_.emplace(suite_, options, note());
  }

  py::list notes() const { return to_texts(notes_); }
  std::vector<std::size_t> pending() const { return batch_.value().pending(); }
  py::str name(std::size_t id) const { return to_text(printable(suite_.jobs.at(id).name)); }

  py::list run(std::size_t id, int threads, const std::string& index_dir,
               const py::object& progress) {
    const Job& job = suite_.jobs.at(id);
    auto [results, notes] = run_job(suite_.plans[job.plan], job, threads, index_dir, progress);
    batch_.value().save(id, std::move(results));
    return to_texts(notes);
  }

  /// The suite's text and the job's plan in it; the map; the scenario beside it; those named; a
  /// graph's coordinates.
  py::tuple inputs(std::size_t id) const {
    const Job& job = suite_.jobs.at(id);
    const bool is_named = !job.scenarios.empty();
    return py::make_tuple(
        py::bytes(suite_.record.text), job.plan, fs::path(job.map),
        is_named ? std::nullopt : find_scenario(job.map), job.scenarios,
        detail::find_in_folder(detail::coordinates_name(job.map), fs::path(job.map).parent_path()));
  }

  Files option_files(std::size_t id) const {
    const Plan& plan = suite_.plans[suite_.jobs.at(id).plan];
    Files files;
    for (const std::string& algo : plan.algos) {
      for (const std::string_view name : detail::named_files(algo, registry()))
        files.emplace(name, fs::path(plan.folder) / name);
    }
    return files;
  }

  void save(std::size_t id, std::string_view json) {
    batch_.value().save(id, results_from_json(json));
  }
  void save_failure(std::size_t id, const std::string& message, int threads) {
    batch_.value().save(id, detail::failed_job(message, threads));
  }

  /// Writes the output file. Returns the results, the problems, and the notes on the jobs.
  py::tuple finish() {
    const Results results = batch_.value().whole();
    if (!out_.empty()) detail::write_file(out_, render(results, detail::format_of(out_).value()));
    batch_->discard();
    const detail::Overview overview(results);
    return py::make_tuple(results, to_texts(overview.problems()),
                          to_texts(overview.notes_on_jobs()));
  }

  /// Lets another run have the saved jobs, even while a traceback holds this object.
  void close() { batch_.reset(); }

 private:
  detail::Notify note() {
    return [this](const std::string& line) { notes_.push_back(line); };
  }

  Lines notes_;
  fs::path out_;
  detail::Suite suite_;
  std::optional<detail::Batch> batch_;
};

std::unique_ptr<OpenSuite> open_suite(const fs::path& file, const fs::path& bundled,
                                      const std::optional<fs::path>& out, const std::string& shard,
                                      bool resume) {
  const auto part = detail::parse_shard(shard);
  if (!part) throw InputError("shard takes I/N, with I from 1 to N, not " + quote(shard));
  const detail::BatchOptions options{out.value_or(""), *part, resume};
  return run_task([file, bundled, options, algorithms = registry()](Task&) {
    return std::make_unique<OpenSuite>(file, bundled, options, algorithms);
  });
}

std::string naming_copies(std::string_view algo, const Files& copies) {
  std::string renamed;
  std::size_t done = 0;
  for (const std::string_view name : detail::named_files(algo, registry())) {
    const auto at = static_cast<std::size_t>(name.data() - algo.data());
    renamed.append(algo.substr(done, at - done)).append(copies.at(std::string(name)).string());
    done = at + name.size();
  }
  return renamed.append(algo.substr(done));
}

/// For a worker, which has copies of the files. Returns the JSON and the warnings.
py::tuple run_sent_job(std::string_view suite, std::size_t plan, const fs::path& map,
                       const std::vector<fs::path>& scenarios, const Files& option_files,
                       int threads, const std::string& index_dir) {
  const Job job{.map = map.string(), .scenarios = scenarios};
  Plan sent = detail::parse_plans(suite, "the suite", registry()).at(plan);
  for (std::string& algo : sent.algos) algo = naming_copies(algo, option_files);
  const auto [results, notes] = run_job(sent, job, threads, index_dir, py::none());
  return py::make_tuple(py::bytes(results_to_json(results)), to_texts(notes));
}

}  // namespace

void bind_suites(py::module_& module) {
  py::class_<OpenSuite>(module, "OpenSuite")
      .def("notes", &OpenSuite::notes)
      .def("pending", &OpenSuite::pending)
      .def("name", &OpenSuite::name)
      .def("run", &OpenSuite::run)
      .def("inputs", &OpenSuite::inputs)
      .def("option_files", &OpenSuite::option_files)
      .def("save", &OpenSuite::save)
      .def("save_failure", &OpenSuite::save_failure)
      .def("finish", &OpenSuite::finish)
      .def("close", &OpenSuite::close);
  module.def("open_suite", open_suite);
  module.def("run_sent_job", run_sent_job);
  module.def("make_index_folder", detail::make_index_folder);
  module.def("write_file", detail::write_file);
}

}  // namespace navbench::python
