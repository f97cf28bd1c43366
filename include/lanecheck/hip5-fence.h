// HIP 5's headers call a fence that the device libraries of ROCm 6 no longer hold. Only those
// libraries know gfx942, so the rocm-object board supplies it.
#pragma once

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 3
// The strongest fence is right for every order and scope.
extern "C" __device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order,
                                                           __memory_scope) {
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
}
#endif
