// C-Vise reads every draft as plain C or C++, and passes over a declaration that it cannot parse.
// So it gets the words of CUDA and HIP from here. An empty macro would stay behind when its
// declaration is cut, and an attribute goes with it.
#define __global__ __attribute__((annotate("gpu")))
#define __device__ __global__
#define __host__ __global__
#define __shared__ __global__
#define __constant__ __global__
#define __managed__ __global__
#define __grid_constant__ __global__
#define __forceinline__ inline
#define __noinline__  // The C++ library uses it inside attributes.
#define __launch_bounds__(...) __global__
#define __align__(bytes) __global__

#ifdef __cplusplus
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned = 1, unsigned = 1, unsigned = 1);
};
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
extern const int warpSize;
#endif
