// The process's streams and signals. Results go to stdout, and all else to stderr.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace navbench::cli {

/// Writes to stdout. A closed pipe or a full disk must not cost the files that are still to be
/// saved, so it shows only in `check_printed`.
void print(std::string_view text);

/// Throws InputError if anything could not be printed.
void check_printed();

/// Writes one line to stderr, after "navbench: ". The caller makes users' text printable. Its hints
/// are made `followable`.
void tell(std::string_view message);
/// The number of those so far.
std::size_t lines_told();
/// As `tell`, for an oddity in a file that still loads.
void warn(const std::string& warning);

/// One word to a POSIX shell, whatever it holds.
std::string shell_word(const std::string& text);

/// Says what went wrong, from inside a `catch`.
void tell_current_exception() noexcept;

/// Makes Ctrl-C, and an exception that nothing can catch, end the process with a message. Makes a
/// closed pipe or a file size limit an error.
void guard_process();

/// The folder that holds this program, with links followed. Empty where the system does not say.
std::filesystem::path program_folder();

}  // namespace navbench::cli
