// One name in many scopes: around, inside and between parallel regions and tasks.
// lc-env: OMP_MAX_ACTIVE_LEVELS=2
#include <lanecheck/expect.h>

int depth = 1;

int shadowed_inside() {
  int depth = 2;
  int total = 0;
#pragma omp parallel num_threads(2) reduction(+ : total)
  {
    // lc-mark: outer_name
    // lc-hits: 2 in all
    // lc-value: depth == 2
    // lc-value: ::depth == 1
    total += depth;
    {
      int depth = 3;
      // lc-mark: inner_name
      // lc-hits: 2 in all
      // lc-value: depth == 3
      total += depth;
    }
    // lc-mark: outer_name_again
    // lc-hits: 2 in all
    // lc-value: depth == 2
    total += depth;
  }
  return total;
}

int nested() {
  int depth = 4;
  int total = 0;
#pragma omp parallel num_threads(2) reduction(+ : total)
  {
    int used = 50;
    int depth = 5;
#pragma omp parallel num_threads(2) reduction(+ : total)
    {
      // lc-mark: nested_region
      // lc-hits: 4 in all
      // lc-value: used == 50
      // lc-value: depth == 5
      total += used;
    }
    total += depth;
  }
  return total + depth;
}

int in_task() {
  int depth = 6;
  int total = 0;
#pragma omp parallel num_threads(2)
#pragma omp master
  {
    int captured = 60;
    // Undeferred, so that it is always the first thread that runs it.
#pragma omp task if (false) firstprivate(captured) shared(total)
    {
      // lc-mark: task
      // lc-hits: 1
      // lc-value: captured == 60
      // lc-value: depth == 6
      total += captured;
    }
  }
  return total + depth;
}

int main() {
  LC_EXPECT(shadowed_inside() == 14);
  LC_EXPECT(nested() == 214);
  LC_EXPECT(in_task() == 66);
  return 0;
}
