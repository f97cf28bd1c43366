// Runs a kernel of its own, and then one from the shared library that its argument names.
#include <dlfcn.h>
#include <lanecheck/simt.h>

__global__ void program_kernel(int* results) {
  const int value = 2 * static_cast<int>(threadIdx.x) + 1;
  results[threadIdx.x] = value;  // lc-mark: in_program
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s LIBRARY\n", argv[0]);
    return EXIT_FAILURE;
  }
  const lanecheck::DeviceArray<int> results(4);
  program_kernel<<<1, 4>>>(results.data());
  const int wrong = lanecheck::count_wrong(results, [](int index) { return 2 * index + 1; });

  void* library = dlopen(argv[1], RTLD_NOW);
  void* entry = library == nullptr ? nullptr : dlsym(library, "run_library_kernel");
  if (entry == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    return EXIT_FAILURE;
  }
  return wrong + reinterpret_cast<int (*)(int)>(entry)(500);
}
