// The host's side of an audit's recording build, which preloads this library. It writes the record,
// and makes each run differ from the others in all that a program should not depend on.
//
//   LANECHECK_AUDIT          the run's number, and 1 if the program may end once all is recorded
//   LANECHECK_AUDIT_LIST     a file of what to record, ordered by site: SITE WINDOW THREAD PASSES
//   LANECHECK_AUDIT_WATCHES  the file of probes.h
//   LANECHECK_AUDIT_NAME     the untouched program's name, for argv[0]
//   LANECHECK_AUDIT_ANSWERS  the file of answers.h
//   LANECHECK_AUDIT_EARLY    set if a GPU records before the first window
//
// It runs inside constructors and allocators of the user's, so it uses nothing of C++'s library.
#include <dlfcn.h>
#include <fcntl.h>
#include <lanecheck/audit-recorder.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

#include "audit/recorder/answers.h"
#include "audit/recorder/limits.h"
#include "audit/recorder/probes.h"

namespace {

// survey.tcl and sampler.tcl in lib/audit have the same two numbers.
constexpr int kMostSites = 100000;
constexpr int kLastWindowPass = 16;
constexpr int kMostEntries = 100000;
constexpr int kMostFiles = 4096;

// Only its own thread writes to an entry.
struct Entry {
  int site, window, thread, passes;
  int passed;
  long long hits;
};

struct Site {
  Entry* first;
  int count;
  int launches;
  std::atomic<int> unfinished;
};

Entry entries[kMostEntries];
Site sites[kMostSites];
std::atomic<int> unfinished;
void (*tells[kMostFiles])(int, int);
int files;

const char* record_path;
const char* program;
bool is_recording;
bool has_watches;
int run;
int may_end;
std::atomic<int> window;

// The first thread's children are numbered in the order of their creation, as a debugger numbers
// them. Other threads have no fixed order, and get a number from their parent's.
std::atomic<int> created;
__attribute__((tls_model("initial-exec"))) thread_local int children;
__attribute__((tls_model("initial-exec"))) thread_local int own_number;
__attribute__((tls_model("initial-exec"))) thread_local int naps;
__attribute__((tls_model("initial-exec"))) thread_local int calls;
__attribute__((tls_model("initial-exec"))) thread_local bool has_finished_entry;

// Each run holds other threads up, so that what depends on the schedule differs between the runs.
// A pair of runs goes by one bit of the threads' numbers, so any two threads come in both orders.
void dawdle(int microseconds) {
  const bool is_held = ((own_number >> (run - 1) / 2 % 4) + run) % 2 != 0;
  if (is_recording && run != 0 && created > 0 && is_held && ++naps < 100) {
    usleep(microseconds);
  }
}

// The file is opened for each line, so that the program's own descriptors keep their numbers.
template <typename... Fields>
void print(const char* format, Fields... fields) {
  const int users_error = errno;
  const int file = open(record_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  char line[160];
  const int length = std::snprintf(line, sizeof line, format, fields...);
  if (write(file, line, length) != length) {
    is_recording = false;
  }
  close(file);
  errno = users_error;
}

int arrive(int number, const char* instance) {
  Site& site = sites[number];
  if (!is_recording || site.unfinished == 0) {
    return -1;
  }
  int is_wanted = 0;
  for (Entry* entry = site.first; entry != site.first + site.count; ++entry) {
    if (entry->thread != own_number) {
      continue;
    }
    const long long hit = entry->hits++;
    if (entry->window == window && entry->passed < entry->passes) {
      is_wanted = 1;
      dawdle(entry->passed < 3 ? 300 : 0);
      print(LC_AUDIT_PASS_LINE, number, -1LL, static_cast<long long>(own_number), entry->window,
            entry->passed, hit, created == 0 ? 1 : 0,
            reinterpret_cast<unsigned long long>(instance));
      if (++entry->passed == entry->passes) {
        --site.unfinished;
        has_finished_entry = true;
      }
    }
  }
  return is_wanted;
}

void write_value(const char* kind, int site, int slot, unsigned long long bits) {
  lanecheck::recorder::note(kind, site, own_number, slot, bits);
}

int watch(const char* kind, int probe, int call, unsigned long long bits) {
  const int count = lanecheck::recorder::watch(kind, probe, own_number, call, bits);
  if (count == 1) {
    dawdle(300);
  }
  return count;
}

int next_call() { return calls = calls % (INT_MAX - 1) + 1; }

__attribute__((destructor)) void finish() { lanecheck::recorder::note_digests(); }

void leave() {
  if (std::exchange(has_finished_entry, false) && --unfinished == 0 && may_end != 0) {
    _exit(0);
  }
}

// A window opens at the first thread's passes 0, 1, 2, 4, 8 and 16.
void launch(int number, int passes) {
  int& launches = sites[number].launches;
  if (own_number != 0 || launches >= passes) {
    return;
  }
  if (const int pass = launches++; (pass & (pass - 1)) == 0) {
    window = 1 + (kLastWindowPass + 1) * number + pass;
    if (files > 0) {
      lanecheck::recorder::raise_limits();
    }
    std::for_each(tells, tells + files, [](auto tell) { tell(window, run); });
  }
}

void enrol(void (*tell)(int, int)) {
  if (files < kMostFiles) {
    tells[files++] = tell;
  }
}

// Gives an unset local bytes that differ from run to run, and so does whatever is worked out from
// it. The first run leaves it as it is.
void fill(void* start, unsigned long size) {
  constexpr int kPatterns[] = {0x00, 0xff, 0x40, 0x01};
  if (run != 0 && (unfinished > 0 || has_watches)) {
    std::memset(start, kPatterns[run % 4], std::min(size, 4096UL));
  }
}

// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the kit has written these numbers.
void read_list(const char* path) {
  std::FILE* list = path == nullptr ? nullptr : std::fopen(path, "r");
  if (list == nullptr) {
    return;
  }
  for (Entry& entry : entries) {
    if (std::fscanf(list, "%d %d %d %d", &entry.site, &entry.window, &entry.thread,
                    &entry.passes) != 4 ||
        entry.site < 0 || entry.site >= kMostSites) {
      break;
    }
    Site& site = sites[entry.site];
    site.first = site.count++ == 0 ? &entry : site.first;
    ++site.unfinished;
    ++unfinished;
  }
  std::fclose(list);
}

// A debugger and its shell add to the environment, and put it in another order.
void vary_environment() {
  for (const char* name : {"COLUMNS", "LINES", "SHLVL", "OLDPWD", "_"}) {
    if (run % 2 == 0) {
      unsetenv(name);
    } else {
      setenv(name, run % 4 == 1 ? "200" : "7", 1);
    }
  }
  char** end = environ;
  while (*end != nullptr) {
    ++end;
  }
  std::rotate(environ, environ + run % (end - environ + 1), end);
}

// A program that asks for its own file gets that of the untouched program.
bool is_own_file(const char* path) {
  return program != nullptr && std::strcmp(path, "/proc/self/exe") == 0;
}

template <typename Function>
Function* next_named(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// The program's children, whether forked or started anew, record nothing.
__attribute__((constructor)) void start(int /*count*/, char** arguments) {
  const char* orders = std::getenv("LANECHECK_AUDIT");
  char* name = std::getenv("LANECHECK_AUDIT_NAME");
  if (orders == nullptr || name == nullptr || std::sscanf(orders, "%d %d", &run, &may_end) != 2) {
    return;
  }
  program = program_invocation_name = arguments[0] = name;
  program_invocation_short_name = basename(name);
  unsetenv("LANECHECK_AUDIT");
  record_path = std::getenv("LANECHECK_WITNESS");
  if (run != 0) {
    vary_environment();
  }
  read_list(std::getenv("LANECHECK_AUDIT_LIST"));
  has_watches = lanecheck::recorder::read_watches(std::getenv("LANECHECK_AUDIT_WATCHES"));
  lanecheck::recorder::use_answers(std::getenv("LANECHECK_AUDIT_ANSWERS"));
  pthread_atfork(nullptr, nullptr, [] {
    is_recording = false;
    may_end = 0;
  });
  if (std::getenv("LANECHECK_AUDIT_EARLY") != nullptr) {
    lanecheck::recorder::raise_limits();
  }
  is_recording = true;
}
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)

struct Start {
  void* (*function)(void*);
  void* argument;
  int number;
};

void* start_thread(void* packed) {
  const Start start = *static_cast<Start*>(packed);
  std::free(packed);
  own_number = start.number;
  dawdle(5000);
  return start.function(start.argument);
}

}  // namespace

void lanecheck::recorder::note(const char* kind, int site, long long thread, int slot,
                               unsigned long long bits) {
  if (is_recording) {
    print(LC_AUDIT_VALUE_LINE, kind, site, -1LL, thread, slot, bits);
  }
}

extern "C" {

extern const LcAuditRecorder lanecheck_recorder = {
    arrive, write_value, watch, next_call, leave, launch, enrol, fill, lanecheck::recorder::answer};

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*function)(void*),
                   void* argument) noexcept {
  const auto create = next_named<decltype(pthread_create)>("pthread_create");
  auto* start = static_cast<Start*>(std::malloc(sizeof(Start)));
  if (start == nullptr) {
    return EAGAIN;
  }
  constexpr long long kPrime = 1000003;
  ++created;
  const int number = own_number == 0
                         ? ++children
                         : static_cast<int>(kPrime + (own_number * 1009LL + ++children) % kPrime);
  lanecheck::recorder::note("born", 0, number, own_number, 0);
  *start = {function, argument, number};
  const int error = create(thread, attributes, start_thread, start);
  dawdle(5000);
  return error;
}

char* realpath(const char* path, char* resolved) noexcept {
  return next_named<decltype(realpath)>("realpath")(is_own_file(path) ? program : path, resolved);
}

ssize_t readlink(const char* path, char* target, size_t size) noexcept {
  char own[PATH_MAX];
  if (!is_own_file(path) || realpath(path, own) == nullptr) {
    return next_named<decltype(readlink)>("readlink")(path, target, size);
  }
  size = std::min(size, std::strlen(own));
  std::memcpy(target, own, size);
  return static_cast<ssize_t>(size);
}

// Runs follow each other within a second, and would otherwise seed their random numbers alike.
time_t time(time_t* result) noexcept {
  constexpr time_t kYearMonthDayHourMinuteAndSecond = 34304461;
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  const time_t shifted = now.tv_sec + run * kYearMonthDayHourMinuteAndSecond;
  return result == nullptr ? shifted : *result = shifted;
}
}
