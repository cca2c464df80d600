// The navbench command: its subcommands, and how a failure becomes a message and an exit code.
#include "command_line.hpp"
#include "console.hpp"

int main(int argc, char** argv) {
  using namespace navbench::cli;
  guard_process();
  try {
    std::vector<Command> commands{
        run_command(),       compare_command(), advise_command(), check_command(),
        heuristic_command(), list_command(),    info_command(),   gen_command(),
        convert_command(),   render_command(),  replay_command(), towers_command(),
        suite_command(),     merge_command(),   gate_command(),   report_command(),
        figure_command(),    sim_command(),     explore_command()};
    commands.push_back(completion_command(commands));
    const Exit exit = dispatch(commands, argc, argv);
    check_printed();
    return static_cast<int>(exit);
  } catch (...) {
    tell_current_exception();
  }
  return static_cast<int>(Exit::bad_input);
}
