#include "support/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "support/errors.h"

namespace lanecheck {
namespace {

constexpr int kSignalBase = 128;

// A campaign has a child in each of its threads.
constexpr size_t kMostChildren = 1024;

std::atomic<int> interrupt = 0;
std::array<std::atomic<pid_t>, kMostChildren> children{};

void pass_on(int signal) {
  interrupt = signal;
  for (const pid_t child : children) {
    if (child > 0) {
      kill(child, SIGTERM);
    }
  }
}

void replace_child(pid_t before, pid_t after) {
  for (auto& child : children) {
    if (pid_t expected = before; child.compare_exchange_strong(expected, after)) {
      return;
    }
  }
}

void throw_if_interrupted() {
  if (interrupt != 0) {
    throw Error(kSignalBase + interrupt, "interrupted");
  }
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  return arguments;
}

[[noreturn]] void become(std::vector<std::string> words, pid_t parent) {
  const std::vector<char*> arguments = pointers_to(words);
  // The child must also end if the command is killed outright.
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() == parent && interrupt == 0) {
    execv(arguments.front(), arguments.data());
    std::perror(arguments.front());
  }
  _exit(kCannotTest);
}

std::string shell_word(const std::string& word) {
  bool plain = !word.empty();
  std::string quoted;
  for (const char c : word) {
    plain = plain && (std::isalnum(static_cast<unsigned char>(c)) != 0 ||
                      std::strchr("_-+=/.,:@%", c) != nullptr);
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return plain ? word : "'" + quoted + "'";
}

}  // namespace

Watchdog start_watchdog(std::vector<std::string> words) {
  std::array<int, 2> ends{};
  Watchdog watchdog;
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return watchdog;
  }
  // It must neither hold the caller's pipes open nor get the signals of the command's group.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawnp(&watchdog.pid, words.front().c_str(), &files, &attributes, pointers_to(words).data(),
               environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[0]);
  watchdog.input = ends[1];
  return watchdog;
}

void dismiss_watchdog(const Watchdog& watchdog) {
  if (watchdog.pid > 0 && write(watchdog.input, "\n", 1) == 1) {
    waitpid(watchdog.pid, nullptr, 0);
  }
  close(watchdog.input);
}

void defer_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, pass_on) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

void resume_interrupt() {
  if (interrupt != 0) {
    std::fflush(stdout);
    std::signal(interrupt, SIG_DFL);
    std::raise(interrupt);
  }
}

int run_process(const std::vector<std::string>& words) {
  defer_interrupts();
  throw_if_interrupted();
  std::fflush(stdout);
  const pid_t parent = getpid();
  const pid_t started = fork();
  if (started == 0) {
    become(words, parent);
  }
  if (started < 0) {
    throw Error(kCannotTest, fmt::format("cannot start a process: {}", std::strerror(errno)));
  }
  replace_child(0, started);
  if (interrupt != 0) {
    pass_on(interrupt);
  }
  int status = 0;
  const pid_t ended = waitpid(started, &status, 0);
  replace_child(started, 0);
  throw_if_interrupted();
  if (ended < 0) {
    throw Error(kCannotTest, fmt::format("lost {}: {}", words.front(), std::strerror(errno)));
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalBase + WTERMSIG(status);
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += (line.empty() ? "" : " ") + shell_word(word);
  }
  return line;
}

}  // namespace lanecheck
