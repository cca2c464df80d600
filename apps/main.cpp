// The navbench command: its subcommands, and how a failure becomes a message and an exit code.
#include <exception>
#include <new>

#include "command_line.hpp"
#include "console.hpp"

int main(int argc, char** argv) {
  using namespace navbench::cli;
  handle_signals();
  try {
    const std::vector<Command> commands{
        run_command(),   compare_command(), check_command(),  list_command(),   info_command(),
        gen_command(),   convert_command(), render_command(), towers_command(), suite_command(),
        merge_command(), gate_command(),    report_command(), sim_command()};
    return static_cast<int>(dispatch(commands, argc, argv));
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return static_cast<int>(Exit::bad_input);
}
