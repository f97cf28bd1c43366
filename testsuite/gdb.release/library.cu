// Calls the shared library that its argument names, whose kernel then faults.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  void* entry = library == nullptr ? nullptr : dlsym(library, "run_library_kernel");
  if (entry == nullptr) {
    std::fprintf(stderr, "cannot load the library\n");
    return 2;
  }
  reinterpret_cast<void (*)(unsigned, unsigned)>(entry)(1, 69);
}
