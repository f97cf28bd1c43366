// The process exits, and so ends its threads, while they keep coming to a breakpoint.
#include <pthread.h>
#include <unistd.h>

static void* work(void* unused) {
  for (volatile unsigned round = 0;;) {
    round += 1;
  }
  return unused;
}

int main(void) {
  pthread_t threads[8];
  for (int index = 0; index < 8; ++index) {
    pthread_create(&threads[index], 0, work, 0);
  }
  usleep(3000);
}
