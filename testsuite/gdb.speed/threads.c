// One thread works while the others sleep. The argument says how many there are in all.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void* sleeper(void* nothing) {
  pause();
  return nothing;
}

static int work(int seed) {
  int sum = seed;  // lc-mark: start
  sum += 1;        // lc-mark: step_1
  sum *= 2;        // lc-mark: step_2
  sum += 3;        // lc-mark: step_3
  sum *= 4;        // lc-mark: step_4
  sum += 5;        // lc-mark: step_5
  for (int pass = 0; pass < 20; ++pass) {
    sum += pass;  // lc-mark: loop
  }
  return sum;
}

int main(int argc, char** argv) {
  for (long count = argc > 1 ? strtol(argv[1], NULL, 10) : 1; count > 1; --count) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, sleeper, NULL) != 0) {
      return 1;
    }
  }
  return work(0) != 215;
}
