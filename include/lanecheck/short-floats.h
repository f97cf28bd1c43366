// The two 16-bit floating-point types of CUDA and HIP. Both convert to and from float.
#pragma once

#include <lanecheck/simt.h>

#if defined(__HIP__)
#include <hip/hip_bfloat16.h>
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

namespace lanecheck {

#if defined(__HIP__)
using Half = _Float16;
using Bfloat16 = hip_bfloat16;
// Bfloat16 where a debugger shows that as a number. HIP's is a struct around its bits.
using CoarseHalf = Half;
#else
using Half = __half;
using Bfloat16 = __nv_bfloat16;
using CoarseHalf = Bfloat16;
#endif

}  // namespace lanecheck
