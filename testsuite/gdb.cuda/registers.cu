// Keeps a number in a register and a truth value in a predicate over one line, and then checks
// what each lane makes of them. The debugger changes each in one lane.
#include <lanecheck/simt.h>

constexpr int threads = 12;
constexpr int renumbered_lane = 7;
constexpr int flipped_lane = 4;

__global__ void kernel(int* results) {
  asm volatile(".reg .b32 number; .reg .pred third;");
  asm volatile("mad.lo.s32 number, %0, 17, 0x5eed00;" : : "r"(threadIdx.x));
  asm volatile("setp.eq.u32 third, %0, 0;" : : "r"(threadIdx.x % 3));
  asm volatile("@third neg.s32 number, number;");  // lc-mark: held
  asm volatile("mov.b32 %0, number;" : "=r"(results[threadIdx.x]));
}

// With an argument, the program expects the debugger's changes.
int main(int argc, char** /*argv*/) {
  const bool changed = argc > 1;
  const lanecheck::DeviceArray<int> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, [changed](int lane) {
    const int number = changed && lane == renumbered_lane ? 1234 : 0x5eed00 + 17 * lane;
    const bool third = lane % 3 == 0 || (changed && lane == flipped_lane);
    return third ? -number : number;
  });
}
