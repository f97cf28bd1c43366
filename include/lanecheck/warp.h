// Votes and shuffles for CUDA and HIP. MEMBERS names the lanes that take part, which CUDA must be
// told and an AMD wave knows from its execution mask.
#pragma once

#include <lanecheck/simt.h>

namespace lanecheck {

// One bit a lane, wide enough for any warp.
using LaneMask = unsigned long long;
constexpr LaneMask every_lane = ~0ULL;

#if defined(__HIP__)
__device__ inline LaneMask ballot(LaneMask /*members*/, bool vote) { return __ballot(vote); }
__device__ inline bool any(LaneMask /*members*/, bool vote) { return __any(vote) != 0; }
__device__ inline bool all(LaneMask /*members*/, bool vote) { return __all(vote) != 0; }
__device__ inline int shuffle(LaneMask /*members*/, int value, int from_lane) {
  return __shfl(value, from_lane);
}
#else
__device__ inline LaneMask ballot(LaneMask members, bool vote) {
  return __ballot_sync(static_cast<unsigned>(members), vote);
}
__device__ inline bool any(LaneMask members, bool vote) {
  return __any_sync(static_cast<unsigned>(members), vote) != 0;
}
__device__ inline bool all(LaneMask members, bool vote) {
  return __all_sync(static_cast<unsigned>(members), vote) != 0;
}
__device__ inline int shuffle(LaneMask members, int value, int from_lane) {
  return __shfl_sync(static_cast<unsigned>(members), value, from_lane);
}
#endif

}  // namespace lanecheck
