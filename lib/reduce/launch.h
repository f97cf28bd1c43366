// Records the one launch of a CUDA program that fails, as statements that repeat it.
// lib/reduce/launch.tcl puts a Launch before each launch, and reads what it prints.
#pragma once

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iomanip>
#include <map>
#include <sstream>
#include <string>
#include <type_traits>

namespace lanecheck_launch {

__device__ int has_reached;

// Called before the failing line. A BLOCK of -1 stands for any thread.
__host__ __device__ inline int reach(long block, long thread) {
#ifdef __CUDA_ARCH__
  const long own_block = blockIdx.x + gridDim.x * (blockIdx.y + 1L * gridDim.y * blockIdx.z);
  const long own_thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  if (block < 0 || (own_block == block && own_thread == thread))
    has_reached = 1;
#endif
  return 0;
}

inline std::string literal(const std::string& bytes) {
  std::ostringstream text;
  for (const unsigned char byte : bytes)
    text << '\\' << std::oct << +byte;
  return '"' + text.str() + '"';
}

inline std::string shape(dim3 size) {
  std::ostringstream text;
  text << size.x << ", " << size.y << ", " << size.z;
  return size.y * size.z == 1 ? std::to_string(size.x) : "dim3(" + text.str() + ")";
}

// Lives from just before a launch until just after it. If that launch has faulted or has reached
// the failing line, it prints the record and ends the program.
class Launch {
 public:
  // BLOCK is the sampled one. The other parameters after it are those between <<< and >>>.
  Launch(int site, const char* caller, long block, dim3 grid, dim3 threads, size_t shared = 0,
         cudaStream_t = nullptr)
      : share_(std::max(0L, block) / (1.0 * grid.x * grid.y * grid.z)) {
    cudaDeviceSynchronize();
    field("site") << site;
    field("caller") << caller;
    field("grid") << shape(grid);
    field("threads") << shape(threads) << (shared ? ", " + std::to_string(shared) : "");
  }

  ~Launch() {
    int reached = 0;
    if (cudaDeviceSynchronize() != cudaSuccess ||
        (cudaMemcpyFromSymbol(&reached, has_reached, sizeof reached) == cudaSuccess && reached)) {
      puts(record_.str().c_str());
      fflush(stdout);
      _exit(0);
    }
  }

  void with() {}

  template <typename First, typename... Rest>
  void with(First first, Rest... rest) {
    const std::string argument = spelled(first, std::is_arithmetic<First>());
    field("argument") << argument;
    with(rest...);
  }

 private:
  // Of a larger allocation, two windows are kept: its start, and the sampled block's share.
  enum : size_t { window_bytes = 65536, pieces_per_window = 16, least_piece_bytes = 64 };

  std::ostream& field(const char* name) { return record_ << "\nlc-launch " << name << ' '; }

  template <typename Type>
  static std::string name_of() {
    const std::string function = __PRETTY_FUNCTION__;
    const size_t start = function.find("Type = ") + strlen("Type = ");
    return function.substr(start, function.find_first_of(";]", start) - start);
  }

  template <typename Type>
  std::string spelled(Type number, std::true_type) {
    std::ostringstream text;
    text << (std::is_same<Type, int>::value ? "" : "(" + name_of<Type>() + ")")
         << std::setprecision(17) << +number;
    return text.str();
  }

  template <typename Type>
  std::string spelled(Type* pointer, std::false_type) {
    const std::string place = place_of(reinterpret_cast<uintptr_t>(pointer));
    return "(" + name_of<Type*>() + ")" + (place.empty() ? "0" : place);
  }

  // Any other argument is copied as bytes, and its pointers to the device are set anew.
  template <typename Type>
  std::string spelled(const Type& object, std::false_type) {
    const std::string name = "argument" + std::to_string(objects_++);
    const std::string bytes(reinterpret_cast<const char*>(&object), sizeof object);
    field("statement") << "alignas(16) char " << name << "[] = " << literal(bytes) << ';';
    for (size_t word = 0; word < bytes.size() / sizeof(uintptr_t); ++word) {
      uintptr_t address = 0;
      memcpy(&address, &bytes[word * sizeof address], sizeof address);
      const std::string place = place_of(address);
      if (!place.empty())
        field("statement") << "((char **)" << name << ")[" << word << "] = " << place << ';';
    }
    return "*(" + name_of<Type*>() + ")" + name;
  }

  // An expression for ADDRESS in the repeated launch, if it lies in an allocation on the device.
  std::string place_of(uintptr_t address) {
    const auto find = reinterpret_cast<int (*)(uintptr_t*, size_t*, uintptr_t)>(
        dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuMemGetAddressRange_v2"));
    uintptr_t start = 0;
    size_t size = 0;
    if (!find || !address || find(&start, &size, address) != 0)
      return "";
    if (!names_.count(start)) {
      const std::string name = "memory" + std::to_string(names_.size());
      names_[start] = name;
      allocate(name, start, size);
    }
    return address == start ? names_[start]
                            : "(" + names_[start] + " + " + std::to_string(address - start) + ")";
  }

  void allocate(const std::string& name, uintptr_t start, size_t size) {
    const size_t own = std::max<size_t>(window_bytes, size_t(size * share_) / 256 * 256);
    const std::string first = window(start, size, 0);
    const char filler = first.find_first_not_of(first[0]) == std::string::npos ? first[0] : 0;
    field("statement") << "char *" << name << ';';
    field("statement") << "cudaMalloc(&" << name << ", " << size << ");";
    field("statement") << "cudaMemset(" << name << ", " << +filler << ", " << size << ");";
    copy_in_pieces(name, 0, first, filler);
    copy_in_pieces(name, own, window(start, size, own), filler);
  }

  static std::string window(uintptr_t start, size_t size, size_t offset) {
    std::string bytes(std::min<size_t>(window_bytes, size - std::min(size, offset)), 0);
    if (!bytes.empty())
      cudaMemcpy(&bytes[0], reinterpret_cast<void*>(start + offset), bytes.size(),
                 cudaMemcpyDefault);
    return bytes;
  }

  // Each piece has its own statement, so that the reducer can cut those that do not matter.
  void copy_in_pieces(const std::string& name, size_t offset, const std::string& bytes,
                      char filler) {
    const size_t step = std::max<size_t>(least_piece_bytes, bytes.size() / pieces_per_window);
    for (size_t at = 0; at < bytes.size(); at += step) {
      const std::string piece = bytes.substr(at, step);
      if (piece.find_first_not_of(filler) != std::string::npos)
        field("data") << "cudaMemcpy(" << name << " + " << offset + at << ", " << literal(piece)
                      << ", " << piece.size() << ", cudaMemcpyHostToDevice);";
    }
  }

  double share_;
  int objects_ = 0;
  std::map<uintptr_t, std::string> names_;
  std::ostringstream record_;
};

}  // namespace lanecheck_launch
