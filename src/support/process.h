// Child processes, which never outlive the command.
#pragma once

#include <string>
#include <vector>

namespace lanecheck {

// Runs a program, given by its path, on this command's output, and returns its exit status.
// An interrupt is passed on to it, and throws an Error once it has ended.
int run_process(const std::vector<std::string>& words);

// A process that outlives this command: its input ends if the command dies, and has a line
// otherwise.
struct Watchdog {
  int pid = -1;
  int input = -1;
};

Watchdog start_watchdog(std::vector<std::string> words);
void dismiss_watchdog(const Watchdog& watchdog);

// From now on a signal that would end the command waits until temporary files are gone.
void defer_interrupts();

// Ends the command by the deferred signal, if there was one.
void resume_interrupt();

// The words as a POSIX shell would need them.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace lanecheck
