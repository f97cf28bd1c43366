// Calls whose target differs from lane to lane.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

constexpr int threads = 37;

__device__ __noinline__ int negate(int number) {
  // lc-mark: first_target
  // lc-lanes: tid % 3 == 0
  // lc-hits: 1
  // lc-value: number == tid
  // lc-stack: negate, kernel
  return -number;
}

__device__ __noinline__ int square(int number) {
  // lc-mark: second_target
  // lc-lanes: tid % 3 != 0
  // lc-hits: 1
  // lc-value: number == tid
  // lc-stack: square, kernel
  return number * number;
}

struct Operation {
  __device__ virtual int apply(int number) const = 0;
};

struct Adder : Operation {
  int addend;

  __device__ explicit Adder(int initial) : addend(initial) {}

  __device__ int apply(int number) const override {
    // lc-mark: first_method
    // lc-lanes: tid % 2 == 0
    // lc-hits: 1
    // lc-value: this->addend == tid + 100
    // lc-stack: Adder::apply, kernel
    return number + addend;
  }
};

struct Multiplier : Operation {
  int factor;

  __device__ explicit Multiplier(int initial) : factor(initial) {}

  __device__ int apply(int number) const override {
    // lc-mark: second_method
    // lc-lanes: tid % 2 == 1
    // lc-hits: 1
    // lc-value: this->factor == tid + 2
    // lc-value: number == (tid % 3 == 0 ? -tid : tid * tid)
    // lc-stack: Multiplier::apply, kernel
    return number * factor;
  }
};

__global__ void kernel(int* results) {
  const int id = static_cast<int>(threadIdx.x);
  int (*const function)(int) = id % 3 == 0 ? negate : square;
  const Adder adder(id + 100);
  const Multiplier multiplier(id + 2);
  const Operation* const objects[] = {&adder, &multiplier};
  results[id] = objects[id % 2]->apply(function(id));
}

int expected(int id) {
  const int number = id % 3 == 0 ? -id : id * id;
  return id % 2 == 0 ? number + id + 100 : number * (id + 2);
}

int main() {
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
