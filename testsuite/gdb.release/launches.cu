// A bad access in the second kernel of a graph, and in a kernel that has only that store.
#include "../gdb.simt/process-gate.h"
#include "plan.h"

enum { graph, only };

__global__ void first_node(int* cells) { cells[blockIdx.x * threads + threadIdx.x] = 1; }

__global__ void second_node(Plan plan, int* cells) {
  int* const own = cells + blockIdx.x * threads + threadIdx.x;
  const int value = *AIM(plan, graph, own);  // lc-mark: graph
  __syncthreads();
  *own = 3 * value;
}

__global__ void one_line(Plan plan, int* cells) {
  *AIM(plan, only, cells + threadIdx.x) = 1;  // lc-mark: only
}

int main(int argc, char** argv) {
  const Plan plan = plan_of(argc, argv, {{"graph", far_away}, {"only", far_away}});
  const lanecheck::DeviceArray<int> cells(std::size_t{blocks} * threads);
  const Stream stream;
  LC_API(Graph_t) nodes = nullptr;
  LC_API(GraphExec_t) replay = nullptr;
  LC_CHECK(LC_API(StreamBeginCapture)(stream.get(), LC_API(StreamCaptureModeGlobal)));
  first_node<<<blocks, threads, 0, stream.get()>>>(cells.data());
  second_node<<<blocks, threads, 0, stream.get()>>>(plan, cells.data());
  LC_CHECK(LC_API(StreamEndCapture)(stream.get(), &nodes));
  LC_CHECK(LC_API(GraphInstantiate)(&replay, nodes, nullptr, nullptr, 0));
  LC_CHECK(LC_API(GraphLaunch)(replay, stream.get()));
  lanecheck::finish_kernels();
  one_line<<<blocks, threads>>>(plan, cells.data());
  lanecheck::finish_kernels();
}
