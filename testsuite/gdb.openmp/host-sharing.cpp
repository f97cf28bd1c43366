// Each data-sharing clause, in two threads.
#include <lanecheck/expect.h>
#include <omp.h>

int own = 70;
#pragma omp threadprivate(own)

void in_region() {
  int common = 10;
  int scratch = 20;
  int seed = 30;
  int product = 5;
// clang-format off
#pragma omp parallel num_threads(2) shared(common) private(scratch) firstprivate(seed) \
    reduction(* : product) copyin(own)
  // clang-format on
  {
    const int thread = omp_get_thread_num();
    scratch = 21 + thread;
    seed += 1 + thread;
    own += 1 + thread;
    // lc-mark: region
    // lc-each: thread = 0..1
    // lc-value: common == 10
    // lc-value: scratch == 21 + thread
    // lc-value: seed == 31 + thread
    // lc-value: product == 1
    // lc-value: own == 71 + thread
    product *= common + scratch + seed;
  }
  // lc-mark: after_region
  // lc-hits: 1
  // lc-value: scratch == 20
  // lc-value: seed == 30
  // lc-value: product == 5 * 62 * 64
  // lc-value: own == 71
  LC_EXPECT(scratch == 20 && seed == 30 && product == 5 * 62 * 64 && own == 71);
}

void in_loop() {
  int last = 40;
  int offset = 50;
#pragma omp parallel for num_threads(2) lastprivate(last) linear(offset : 3)
  for (int i = 0; i < 4; ++i) {
    last = 41 + i;
    // lc-mark: loop
    // lc-each: i = 0..3
    // lc-value: last == 41 + i
    // lc-value: offset == 50 + 3 * i
    offset += 3;
  }
  // lc-mark: after_loop
  // lc-hits: 1
  // lc-value: last == 44
  // lc-value: offset == 62
  LC_EXPECT(last == 44 && offset == 62);
}

void broadcast() {
  int total = 0;
  int start = 80;
#pragma omp parallel num_threads(2) default(firstprivate) reduction(+ : total)
  {
    int message = 0;
    start += 1;
#pragma omp single copyprivate(message)
    message = 60;
    // lc-mark: copied
    // lc-hits: 2 in all
    // lc-value: message == 60
    // lc-value: start == 81
    total += message + start;
  }
  LC_EXPECT(total == 282 && start == 80);
}

int main() {
  in_region();
  in_loop();
  broadcast();
  return 0;
}
