#include "fuzz/generate/generate.h"

#include <map>

#include "fuzz/generate/cooperation.h"
#include "fuzz/generate/declarations.h"
#include "fuzz/generate/functions.h"
#include "support/errors.h"

namespace lanecheck::fuzz {
namespace {

// Threads share only their results, each its own element, and what cooperation.h gives them.
class Generator {
 public:
  explicit Generator(const Recipe& recipe) : draft_(recipe) {}

  Program run() {
    choose_build();
    draft_.truncates = policy_.roll(odds::kTruncated);
    globals_.variables.push_back({0, "tid", "tid"});
    if (policy_.roll(odds::kConstantMemory)) {
      add_table();
    }
    for (int left = policy_.count(odds::kFunctions); left > 0 && policy_.allows(odds::kCall);
         --left) {
      functions_.add_function(globals_);
    }
    add_kernel();
    if (program_.recipe.has_fault()) {
      probes_.plant_fault();
      program_.checks_result = false;
    } else {
      probes_.place(groups_);
    }
    prune(program_);
    return program_;
  }

 private:
  // All the programs of a group draw the same numbers here.
  void choose_build() {
    const Recipe& recipe = program_.recipe;
    Random random(~recipe.seed, recipe.group);
    Policy group(recipe, random);
    program_.separate = group.roll(odds::kSeparateCompilation) && !draft_.is_offload();
    // A linker cannot hold the functions of another unit to a kernel's limit.
    program_.spills = group.roll(odds::kSpill) && draft_.is_simt() && !program_.separate;
    draft_.is_for_walking = group.roll(odds::kWalks) && !recipe.optimized() &&
                            policy_.roll(draft_.is_simt() ? odds::kWalkOnGpu : odds::kWalkOnHost);
  }

  void add_table() {
    std::string text = draft_.is_simt() ? "__constant__" : "const";
    text += " unsigned table$N[4] = {";
    for (const char* after : {", ", ", ", ", ", "};"}) {
      text += std::to_string(draft_.random.below(1000)) + after;
    }
    if (draft_.is_offload()) {
      text = "#pragma omp declare target\n" + text + "\n#pragma omp end declare target";
    }
    globals_.variables.push_back({draft_.add_global(text), "table$N[2]", "table$N[tid % 4u]"});
    Statement& table = program_.top.back();
    table.features = {odds::kConstantMemory.feature};
    if (draft_.is_simt()) {
      table.unit = Unit::kFirst;
      table.declaration = "extern __constant__ unsigned table$N[4];";
    }
  }

  void add_kernel() {
    const bool has_tile = !draft_.is_offload() && policy_.roll(odds::kSharedMemory);
    const bool has_pool = draft_.is_simt() && policy_.roll(odds::kDynamicSharedMemory);
    const std::string arguments =
        "(" + std::to_string(draft_.random.between(1, 999)) + "u, results.data());";
    Statement kernel =
        draft_.is_simt() ? simt_kernel(has_pool, arguments) : region(has_tile, arguments);
    kernel.removable = false;
    kernel.unit = Unit::kFirst;
    Scope scope = globals_;
    scope.function = kernel.id;
    scope.variables.push_back({0, "seed", "seed"});
    const std::size_t own = scope.variables.size();
    Block body = declare_locals(draft_, scope, {"k0a", "k0b", "k0c"});
    if (has_tile) {
      statements_.append(body, scope, 1);
      body.push_back(exchange_in_tile(draft_, scope));
    }
    if (has_pool) {
      statements_.append(body, scope, 1);
      body.push_back(exchange_in_pool(draft_, scope));
    }
    if (draft_.is_simt() && policy_.roll(odds::kWarpIntrinsic)) {
      statements_.append(body, scope, 1);
      body.push_back(warp_intrinsic(draft_, statements_, scope, threads_));
    }
    add_chosen_calls(body, scope);
    // No barrier follows. OpenMP allows no jump out of a region.
    scope.exit = draft_.is_simt() ? "return;" : "";
    statements_.append(body, scope, policy_.count(odds::kStatements));
    if (!globals_.callees.empty()) {
      body.push_back(statements_.call(scope, globals_.callees.back()));
    }
    body.push_back(statements_.stopping_place(scope, 1));
    body.push_back(statements_.closing("$(results[tid] = @0$);", scope, own));
    kernel.bodies = {body};
    program_.top.push_back(kernel);
  }

  // The calls for which each thread chooses its own function.
  void add_chosen_calls(Block& body, Scope& scope) {
    if (!draft_.is_offload() && policy_.roll(odds::kIndirectCall)) {
      body.push_back(functions_.add_indirect_pair(globals_, scope));
      body.push_back(statements_.call(scope, scope.callees.back()));
    }
    if (!draft_.is_offload() && policy_.roll(odds::kVirtualCall)) {
      body.push_back(functions_.add_virtual_pair(globals_, scope));
      body.push_back(statements_.call(scope, scope.callees.back()));
    }
  }

  Statement simt_kernel(bool has_pool, const std::string& arguments) {
    static const std::map<const Odds*, int> sizes = {{&odds::kFullWarp, 32},
                                                     {&odds::kSmallWarp, 19},
                                                     {&odds::kLargeWarp, 27},
                                                     {&odds::kWarpAndAHalf, 45},
                                                     {&odds::kTwoWarps, 64}};
    // Each warp stops by itself, so the budget limits the warps.
    const int stops = program_.recipe.stops;
    const int blocks = policy_.roll(odds::kTwoBlocks) && stops >= 4 ? 2 : 1;
    const Odds* size = policy_.choose({&odds::kFullWarp, &odds::kSmallWarp, &odds::kLargeWarp,
                                       &odds::kWarpAndAHalf, &odds::kTwoWarps});
    threads_ = std::min(sizes.at(size), stops * kWarpLanes);
    groups_ = blocks * ((threads_ + kWarpLanes - 1) / kWarpLanes);
    program_.launch = "kernel$N<<<" + std::to_string(blocks) + ", " + std::to_string(threads_) +
                      (has_pool ? ", " + std::to_string(threads_) + " * sizeof(unsigned)" : "") +
                      ">>>" + arguments;
    Statement kernel{draft_.next_id(),
                     "__global__ void $Lkernel$N(unsigned seed, unsigned* results) {\n"
                     "unsigned tid = blockIdx.x * blockDim.x + threadIdx.x;\n$K\n$B\n}"};
    kernel.place = "kernel";
    kernel.features = {groups_ > 1 ? odds::kTwoWarps.feature : "",
                       threads_ < kWarpLanes ? odds::kSmallWarp.feature : ""};
    return kernel;
  }

  Statement region(bool has_barrier, const std::string& arguments) {
    program_.launch = "kernel$N" + arguments;
    const std::string loop = "for (unsigned tid = 0; tid < 2u; ++tid) {\n";
    std::string construct = "parallel num_threads(2)\n{\nunsigned tid = omp_get_thread_num();\n";
    if (draft_.is_offload()) {
      construct = "target teams distribute parallel for map(tofrom : results[0 : 2])\n" + loop;
    } else if (!has_barrier && policy_.roll(odds::kParallelFor)) {
      construct = "parallel for num_threads(2) schedule(static)\n" + loop;
    }
    Statement kernel{draft_.next_id(),
                     "void kernel$N(unsigned seed, unsigned* results) {\n#pragma omp " + construct +
                         "$K\n$B\n}\n}"};
    kernel.place = "parallel region";
    return kernel;
  }

  Draft draft_;
  Program& program_ = draft_.program;
  Policy& policy_ = draft_.policy;
  Probes probes_{draft_};
  Statements statements_{draft_, probes_};
  Functions functions_{draft_, probes_};
  Scope globals_;
  // In a block.
  int threads_ = 0;
  // How many warps stop apart from each other.
  int groups_ = 1;
};

}  // namespace

std::vector<std::string> models() { return {"simt", "openmp", "offload"}; }

Program generate(const Recipe& recipe) {
  if (recipe.has_fault() && recipe.model == "offload") {
    throw Error(kBadCall, "the level release needs the model simt or openmp");
  }
  return Generator(recipe).run();
}

}  // namespace lanecheck::fuzz
