// A kernel that runs into a trap.
__global__ void kernel() {
  __trap();  // lc-fault: trap
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
