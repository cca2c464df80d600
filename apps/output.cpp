#include "output.hpp"

#include <fmt/ranges.h>

#include "activity.hpp"
#include "console.hpp"
#include "hints.hpp"
#include "navbench/support/output_file.hpp"
#include "options.hpp"

namespace navbench::cli {

using detail::Format;

namespace fs = std::filesystem;

std::vector<Flag> Output::flags(const detail::Formats& extras) {
  return in_group("Output",
                  {{"--format", "NAME",
                    fmt::format("{} (default: table)", fmt::join(format_names(extras), ", ")),
                    /*required=*/false, /*repeatable=*/false, format_names(extras)},
                   {"--out", "FILE",
                    fmt::format("Save to FILE; its extension ({}) picks the format",
                                fmt::join(format_extensions(extras), ", "))}});
}

Output::Output(const Arguments& arguments, const detail::Formats& extras)
    : file_(arguments.text("--out")) {
  if (file_ == "-" || file_ == "/dev/stdout") file_.reset();
  if (file_) detail::check_writable(*file_);
  if (const auto name = arguments.text("--format")) {
    format_ = parse_format(*name, extras);
  } else if (file_) {
    const auto format = format_of(*file_, extras);
    if (!format) {
      throw InputError(*file_, fmt::format("unknown extension: use one of {}, or give --format",
                                           fmt::join(format_extensions(extras), ", ")));
    }
    format_ = *format;
  }
}

void Output::write(const Render& render) const {
  const auto text_in = [&](Format format) {
    return busy_with("writing the results", [&] { return render(format); });
  };
  if (!file_ && format_ != Format::table) return print(text_in(format_));
  if (file_) save(*file_, text_in(format_));
  print(followable_report(text_in(Format::table)));
}

detail::Formats Output::formats() const {
  return file_ ? detail::Formats{format_, Format::table} : detail::Formats{format_};
}

bool Output::shows_table() const {
  return file_ || format_ == Format::table || format_ == Format::markdown;
}

void Output::spare(const std::string& input) const {
  if (file_) refuse_to_overwrite(input, *file_);
}

void save(const std::string& file, std::string_view text) {
  detail::write_file(file, text);
  tell("saved " + printable(file));
}

void spare_input(const Arguments& arguments, const fs::path& input) {
  for (const char* flag : {"--out", "--trace", "--save", "--requests", "--picture"}) {
    if (const auto output = arguments.text(flag)) refuse_to_overwrite(input.string(), *output);
  }
}

}  // namespace navbench::cli
