// A program may ask its GPU runtime how many registers a kernel has, or how many of its blocks fit,
// and shape its launches by the answer. The kernels of an audit's copy are larger, so the linker
// sends those queries here, and the recorder gives them the answers of the unchanged kernels.
//
// The kit takes the names of the queries from this library's symbols.
#include <dlfcn.h>
#include <lanecheck/audit-recorder.h>

namespace {

// Every query writes to its first argument, and takes at most six integers or pointers.
using Query = int(void*, void*, void*, void*, void*, void*);

void settle(const char* query, void* answer, unsigned long size) {
  const auto* recorder = static_cast<LcAuditRecorder*>(dlsym(RTLD_DEFAULT, "lanecheck_recorder"));
  if (recorder != nullptr) {
    recorder->answer(query, answer, size);
  }
}

// The fields of cudaFuncAttributes up to numRegs, which lie alike in all versions, and all the
// fields of hipFuncAttributes.
constexpr unsigned long kCudaAttributes = 32;
constexpr unsigned long kHipAttributes = 56;

}  // namespace

// The real function is weak, since a program has only one of the runtimes.
// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's own names.
#define WRAP(name, first_size, second_size)                                             \
  extern "C" __attribute__((weak)) Query __real_##name;                                 \
  extern "C" __attribute__((visibility("hidden"))) int __wrap_##name(                   \
      void* first, void* second, void* third, void* fourth, void* fifth, void* sixth) { \
    const int error = __real_##name(first, second, third, fourth, fifth, sixth);        \
    if (error == 0) {                                                                   \
      settle(#name, first, first_size);                                                 \
      settle(#name, second, second_size);                                               \
    }                                                                                   \
    return error;                                                                       \
  }

WRAP(cudaFuncGetAttributes, kCudaAttributes, 0)
WRAP(cudaOccupancyAvailableDynamicSMemPerBlock, sizeof(long), 0)
WRAP(cudaOccupancyMaxActiveBlocksPerMultiprocessor, sizeof(int), 0)
WRAP(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, sizeof(int), 0)
WRAP(cudaOccupancyMaxActiveClusters, sizeof(int), 0)
WRAP(cudaOccupancyMaxPotentialClusterSize, sizeof(int), 0)
WRAP(cuFuncGetAttribute, sizeof(int), 0)
WRAP(cuOccupancyMaxActiveBlocksPerMultiprocessor, sizeof(int), 0)
WRAP(cuOccupancyMaxPotentialBlockSize, sizeof(int), sizeof(int))
WRAP(hipFuncGetAttributes, kHipAttributes, 0)
WRAP(hipOccupancyMaxActiveBlocksPerMultiprocessor, sizeof(int), 0)
WRAP(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, sizeof(int), 0)
WRAP(hipOccupancyMaxPotentialBlockSize, sizeof(int), sizeof(int))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
