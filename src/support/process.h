// Child processes, which never outlive the command.
#pragma once

#include <string>
#include <vector>

namespace lanecheck {

// Runs a program, given by its path, on this command's output, and returns its exit status.
// An interrupt is passed on to it, and throws an Error once it has ended.
int run_process(const std::vector<std::string>& words);

// From now on a signal that would end the command waits until temporary files are gone.
void defer_interrupts();

// Ends the command by the deferred signal, if there was one.
void resume_interrupt();

// The words as a POSIX shell would need them.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace lanecheck
