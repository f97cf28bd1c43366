// Lanes exchange values. 64 threads fill whole warps of either width.
// lc-launch: 1 x 64
#include <lanecheck/warp.h>

using lanecheck::every_lane;
using lanecheck::LaneMask;

constexpr int threads = 64;

__global__ void kernel(LaneMask* results, int* width) {
  const int id = static_cast<int>(threadIdx.x);
  const int lane = id % warpSize;
  *width = warpSize;
  const LaneMask odd_lanes = lanecheck::ballot(every_lane, id % 2 == 1);
  const bool has_thread_40 = lanecheck::any(every_lane, id == 40);
  const bool all_below_40 = lanecheck::all(every_lane, id < 40);
  const int from_next = lanecheck::shuffle(every_lane, 10 * id, (lane + 1) % warpSize);
  // lc-mark: exchanged
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: odd_lanes == 0xaaaaaaaaaaaaaaaa >> (64 - width)
  // lc-value: has_thread_40 == (tid / width == 40 / width)
  // lc-value: all_below_40 == (tid - lane + width <= 40)
  // lc-value: from_next == 10 * (tid - lane + (lane + 1) % width)
  results[id] = odd_lanes + (all_below_40 ? 1 : 0) + from_next;
  if (has_thread_40 && id % 2 == 1) {
    const LaneMask some_of_arm = lanecheck::ballot(odd_lanes, lane < 8);
    // lc-mark: voted_in_arm
    // lc-lanes: tid / width == 40 / width && tid % 2 == 1
    // lc-hits: 1
    // lc-value: some_of_arm == 0xaa
    results[id] += some_of_arm;
  }
}

LaneMask expected(int id, int width) {
  const int first = id - id % width;
  const bool in_arm = id / width == 40 / width && id % 2 == 1;
  return (0xaaaaaaaaaaaaaaaa >> (64 - width)) + (first + width <= 40 ? 1 : 0) +
         10 * (first + (id + 1) % width) + (in_arm ? 0xaa : 0);
}

int main() {
  const lanecheck::DeviceArray<LaneMask> results(threads);
  const lanecheck::DeviceArray<int> reported_width(1);
  kernel<<<1, threads>>>(results.data(), reported_width.data());
  const int width = reported_width.read()[0];
  return lanecheck::count_wrong(results, [width](int id) { return expected(id, width); });
}
