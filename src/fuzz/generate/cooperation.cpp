#include "fuzz/generate/cooperation.h"

#include "fuzz/generate/expressions.h"

namespace lanecheck::fuzz {
namespace {

constexpr const char* kBallot = "lanecheck::ballot(lanecheck::every_lane, $0 % 3u != 0u)";

// Only the lanes that have voted for it shuffle, and they read the first of them.
Statement shuffle_in_branch(Draft& draft, Statements& statements, Scope scope) {
  const std::string votes = draft.next_name("votes");
  const Variable target = pick_accumulator(draft, scope);
  Statement statement{draft.next_id(),
                      "lanecheck::LaneMask " + votes + " = " + kBallot + ";\nif (" + votes +
                          " >> threadIdx.x % warpSize & 1u) {\n" + target.read +
                          " += lanecheck::shuffle(" + votes + ", (int)$1, __ffsll(" + votes +
                          ") - 1);\n$B\n}",
                      {varying(draft, scope), varying(draft, scope)}};
  statement.needs = {target.id};
  statement.hoistable = true;
  scope.variables.push_back({statement.id, votes, "(unsigned)" + votes});
  scope.parts *= 2;
  statement.bodies = {statements.nested(scope)};
  return statement;
}

Statement declare_from(Draft& draft, Scope& scope, const std::string& stem,
                       const std::string& value) {
  const std::string name = draft.next_name(stem);
  Statement statement{
      draft.next_id(), "unsigned " + name + " = (unsigned)" + value + ";", {varying(draft, scope)}};
  scope.variables.push_back(unsigned_variable(statement.id, name));
  return statement;
}

// The lane that is read must exist in the block's last warp too.
std::string shuffle_text(int threads) {
  const int fewest_lanes = (threads - 1) % kWarpLanes + 1;
  return "lanecheck::shuffle(lanecheck::every_lane, (int)$0, (tid + 3u) % " +
         std::to_string(fewest_lanes) + "u)";
}

}  // namespace

Statement exchange_in_tile(Draft& draft, Scope& scope) {
  const bool simt = draft.is_simt();
  Statement statement{draft.next_id(),
                      simt ? "__shared__ unsigned tile[64];\ntile[threadIdx.x] = @0;\n"
                             "__syncthreads();"
                           : "static unsigned tile[2];\ntile[tid] = @0;\n#pragma omp barrier",
                      {varying(draft, scope)}};
  statement.features = {odds::kSharedMemory.feature};
  scope.variables.push_back(
      {statement.id, "tile[1]", simt ? "tile[(tid + 1u) % blockDim.x]" : "tile[1u - tid]"});
  return statement;
}

Statement exchange_in_pool(Draft& draft, Scope& scope) {
  Statement statement{
      draft.next_id(),
      "extern __shared__ unsigned pool$N[];\npool$N[threadIdx.x] = @0;\n__syncthreads();",
      {varying(draft, scope)}};
  statement.features = {odds::kDynamicSharedMemory.feature};
  scope.variables.push_back({statement.id, "pool$N[tid % 16u]", "pool$N[(tid + 2u) % blockDim.x]"});
  return statement;
}

Statement warp_intrinsic(Draft& draft, Statements& statements, Scope& scope, int threads) {
  const Odds* kind = draft.policy.choose({&odds::kShuffle, &odds::kVote, &odds::kShuffleInBranch});
  Statement statement = kind == &odds::kShuffle
                            ? declare_from(draft, scope, "shuffled", shuffle_text(threads))
                        : kind == &odds::kVote ? declare_from(draft, scope, "voted", kBallot)
                                               : shuffle_in_branch(draft, statements, scope);
  statement.features = {odds::kWarpIntrinsic.feature};
  return statement;
}

}  // namespace lanecheck::fuzz
