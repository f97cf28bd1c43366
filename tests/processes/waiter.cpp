// Waits for at most a minute until a debugger sets its status, and exits with that.
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdio>

int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    std::puts("giving up");
    return 1;
  }
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  std::printf("pid: %d\n", getpid());
  std::fflush(stdout);
  volatile int status = -1;
  for (int turn = 0; turn < 60'000 && status < 0; ++turn) {
    usleep(1000);  // lc-mark: waiting
  }
  return status;
}
