#include "audit/recorder/limits.h"

#include <dlfcn.h>

#include <cstddef>

namespace lanecheck::recorder {
namespace {

// The numbers of CU_LIMIT_STACK_SIZE and CU_LIMIT_PRINTF_FIFO_SIZE, and the least of each.
constexpr struct {
  int name;
  size_t bytes;
} kLimits[] = {{0, 4096}, {1, 256 << 20}};

// The driver's API serves CUDA and OpenMP alike, and leaves the runtime's last error as it is.
template <typename... Arguments>
bool call(void* driver, const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  return function != nullptr && function(arguments...) == 0;
}

}  // namespace

void raise_limits() {
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  void* context = nullptr;
  if (driver == nullptr || !call(driver, "cuInit", 0) ||
      !call(driver, "cuCtxGetCurrent", &context) ||
      (context == nullptr && !call(driver, "cuDevicePrimaryCtxRetain", &context, 0)) ||
      !call(driver, "cuCtxPushCurrent_v2", context)) {
    return;
  }
  for (const auto& limit : kLimits) {
    size_t bytes = 0;
    if (call(driver, "cuCtxGetLimit", &bytes, limit.name) && bytes < limit.bytes) {
      call(driver, "cuCtxSetLimit", limit.name, limit.bytes);
    }
  }
  call(driver, "cuCtxPopCurrent_v2", &context);
}

}  // namespace lanecheck::recorder
