// A wave that runs until somebody sets a flag, which only a debugger can.
#include <lanecheck/simt.h>

__device__ volatile int released;

__global__ void wait_for_release() {
  int turns = 0;  // lc-mark: starts
  while (released == 0) {
    turns = (turns + 1) % 1000;
  }
}

int main() {
  wait_for_release<<<1, 24>>>();
  lanecheck::finish_kernels();
}
