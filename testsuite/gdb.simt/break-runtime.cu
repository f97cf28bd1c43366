// Compiles the file that its argument names, with NVRTC or HIPRTC, and runs the kernel in it.
#include <lanecheck/simt.h>

#include <fstream>
#include <iterator>
#include <string>

#if defined(__HIP__)
#include <hip/hiprtc.h>
#define RTC(name) hiprtc##name
#define MODULE(name) hipModule##name
#else
#include <cuda.h>
#include <nvrtc.h>
#define RTC(name) nvrtc##name
#define MODULE(name) cuModule##name
#endif

#define MUST(call) must((call), #call)

namespace {

constexpr int threads = 12;

// All these libraries return 0 for success.
void must(int status, const char* call) {
  if (status != 0) {
    std::fprintf(stderr, "%s: error %d\n", call, status);
    std::exit(EXIT_FAILURE);
  }
}

#if defined(__HIP__)
using Module = hipModule_t;
using Function = hipFunction_t;
const auto code_size = hiprtcGetCodeSize;
const auto get_code = hiprtcGetCode;
const auto launch = hipModuleLaunchKernel;

std::vector<std::string> debug_options() { return {"-g", "-O0"}; }
#else
using Module = CUmodule;
using Function = CUfunction;
const auto code_size = nvrtcGetCUBINSize;
const auto get_code = nvrtcGetCUBIN;
const auto launch = cuLaunchKernel;

std::vector<std::string> debug_options() {
  cudaDeviceProp device{};
  LC_CHECK(cudaGetDeviceProperties(&device, 0));
  return {"-G", "-arch=sm_" + std::to_string(10 * device.major + device.minor)};
}
#endif

std::vector<char> compile(const char* path) {
  std::ifstream file(path);
  const std::string source(std::istreambuf_iterator<char>(file), {});
  const std::vector<std::string> options = debug_options();
  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) {
    words.push_back(option.c_str());
  }

  RTC(Program) program = nullptr;
  MUST(RTC(CreateProgram)(&program, source.c_str(), path, 0, nullptr, nullptr));
  MUST(RTC(CompileProgram)(program, static_cast<int>(words.size()), words.data()));
  std::size_t size = 0;
  MUST(code_size(program, &size));
  std::vector<char> code(size);
  MUST(get_code(program, code.data()));
  MUST(RTC(DestroyProgram)(&program));
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s KERNEL-SOURCE\n", argv[0]);
    return EXIT_FAILURE;
  }
  // Allocating first makes the context that the module needs.
  const lanecheck::DeviceArray<int> results(threads);
  const std::vector<char> code = compile(argv[1]);
  Module module = nullptr;
  Function kernel = nullptr;
  MUST(MODULE(LoadData)(&module, code.data()));
  MUST(MODULE(GetFunction)(&kernel, module, "compiled_kernel"));

  int* data = results.data();
  void* arguments[] = {&data};
  MUST(launch(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr));
  return lanecheck::count_wrong(results, [](int index) { return index % 2 * index * index; });
}
