// Data that outlives one region: declare target, target data, target update, enter and exit data,
// and a region that runs with nowait.
#include <lanecheck/expect.h>

#pragma omp declare target
int bias = 5;

int add_bias(int* cell) {
  const int seen = bias;
  *cell += seen;
  return *cell;  // lc-mark: biased
}

int twice(int* cell) {
  *cell *= 2;
  return *cell;  // lc-mark: deferred
}
#pragma omp end declare target

int cells[2] = {100, 200};
// Where the device keeps cells, so that a debugger can read them with no symbol of the device's.
int* device_cells;

int main() {
  int* mapped = cells;
  bias = 7;
#pragma omp target data map(to : mapped [0:2])
  {
#pragma omp target data use_device_ptr(mapped)
    device_cells = mapped;
#pragma omp target
    add_bias(mapped);  // lc-mark: first_call
    int step = 1;      // lc-mark: before_update
#pragma omp target update from(mapped [0:1])
    cells[1] = 300 * step;  // lc-mark: after_update
#pragma omp target update to(bias, mapped [1:1])
#pragma omp target
    add_bias(mapped + 1);  // lc-mark: second_call
#pragma omp target update from(mapped [1:1])
  }
  LC_EXPECT(cells[1] == 307);

  int* second = &cells[1];
#pragma omp target enter data map(to : second [0:1])
#pragma omp target nowait depend(out : second[0])
  twice(second);
#pragma omp taskwait
  const int waited = cells[1];  // lc-mark: waited
#pragma omp target exit data map(from : second [0:1])
  LC_EXPECT(cells[1] == 614 && waited > 0);  // lc-mark: exited
  return 0;
}
