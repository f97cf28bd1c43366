// All the generator's probabilities and sizes.
//
// Each has a value for generator 1 and one for generator 2. Files and campaigns that users have
// stored are written again from their seeds, so a column never changes once it has been released.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "fuzz/generate/program.h"
#include "fuzz/generate/random.h"

namespace lanecheck::fuzz {

// A chance in percent, or a weight among the alternatives that stand together below.
struct Odds {
  int by_generator[kGeneratorVersion];
  // The name by which a campaign steers it, if it has one.
  const char* feature = "";
};

struct Range {
  struct {
    int least, most;
  } by_generator[kGeneratorVersion];
};

namespace odds {

// Chances for all the programs of a binary. A walk costs a second run of it.
inline constexpr Odds kSeparateCompilation{{0, 20}, "separate-compilation"};
inline constexpr Odds kSpill{{0, 30}, "spill"};
inline constexpr Odds kWalks{{100, 25}, "walk"};

// Chances for a program.
inline constexpr Odds kWalkOnGpu{{6, 20}};
inline constexpr Odds kWalkOnHost{{30, 80}};
inline constexpr Odds kCallers{{25, 25}, "callers"};
inline constexpr Odds kConstantMemory{{40, 30}, "constant-memory"};
inline constexpr Odds kSharedMemory{{25, 20}, "shared-memory"};
inline constexpr Odds kDynamicSharedMemory{{0, 20}, "dynamic-shared-memory"};
inline constexpr Odds kWarpIntrinsic{{0, 30}, "warp-intrinsic"};
inline constexpr Odds kVirtualCall{{0, 20}, "virtual-call"};
inline constexpr Odds kIndirectCall{{0, 20}, "indirect-call"};
inline constexpr Odds kTruncated{{100, 3}, "truncated-64-bit"};
inline constexpr Odds kTwoBlocks{{8, 4}, "several-warps"};
inline constexpr Odds kParallelFor{{40, 40}};
inline constexpr Range kFunctions{{{1, 3}, {1, 3}}};

// Weights of a block's size.
inline constexpr Odds kFullWarp{{6, 80}};
inline constexpr Odds kSmallWarp{{1, 5}, "partial-warp"};
inline constexpr Odds kLargeWarp{{1, 5}, "partial-warp"};
inline constexpr Odds kWarpAndAHalf{{1, 4}, "several-warps"};
inline constexpr Odds kTwoWarps{{1, 6}, "several-warps"};

// Chances for a function.
inline constexpr Odds kInline{{55, 45}, "inline"};
inline constexpr Odds kTemplate{{25, 20}, "template"};
inline constexpr Odds kReferenceParameter{{20, 20}, "reference-parameter"};
inline constexpr Odds kAggregateParameter{{0, 35}, "aggregate-parameter"};
inline constexpr Odds kAggregateResult{{0, 30}, "aggregate-result"};
inline constexpr Odds kRecursion{{0, 30}, "recursion"};
inline constexpr Odds kSecondUnit{{0, 75}};
inline constexpr Odds kPressure{{0, 100}, "pressure"};
inline constexpr Range kLiveVariables{{{0, 0}, {48, 76}}};
inline constexpr Range kOtherLocals{{{0, 2}, {1, 4}}};
inline constexpr Range kStatements{{{2, 3}, {3, 5}}};

// Weights of statements. One that cannot stand at a place gives way to a call or a stopping place.
inline constexpr Odds kCompound{{30, 25}};
inline constexpr Odds kOutermostCompound{{25, 12}};
inline constexpr Odds kCall{{5, 6}, "call"};
inline constexpr Odds kLambda{{8, 7}, "lambda"};
inline constexpr Odds kJump{{6, 5}, "jump"};
inline constexpr Odds kAssignment{{10, 8}};
inline constexpr Odds kStoppingPlace{{16, 37}};

// Weights of compound statements.
inline constexpr Odds kBranch{{55, 45}, "branch"};
inline constexpr Odds kSwitch{{12, 12}, "switch"};
inline constexpr Odds kForLoop{{23, 30}, "loop"};
inline constexpr Odds kDoLoop{{10, 13}, "loop"};

// Weights of warp intrinsics.
inline constexpr Odds kShuffle{{0, 2}};
inline constexpr Odds kVote{{0, 1}};
inline constexpr Odds kShuffleInBranch{{0, 2}};

// Chances within statements.
inline constexpr Odds kCallForCompound{{100, 25}};
inline constexpr Odds kUniformLoop{{0, 50}};
inline constexpr Odds kBreakAfterCase{{70, 70}};
inline constexpr Odds kCaptureByCopy{{40, 40}, "capture-by-copy"};
inline constexpr Odds kInnerLocal{{15, 25}};
inline constexpr Range kInnerStatements{{{1, 2}, {1, 2}}};
inline constexpr Range kCaptures{{{1000, 1000}, {8, 8}}};

// Weights of declarations.
inline constexpr Odds kStruct{{1, 12}, "struct"};
inline constexpr Odds kArray{{1, 10}, "array"};
inline constexpr Odds kAlias{{1, 10}, "alias"};
inline constexpr Odds kScalar{{3, 20}};
inline constexpr Odds kBitField{{0, 12}, "bit-field"};
inline constexpr Odds kUnion{{0, 12}, "union"};
inline constexpr Odds kVector{{0, 12}, "vector"};
inline constexpr Odds kHalf{{0, 12}, "half"};

// Chances within declarations.
inline constexpr Odds kRandomLayout{{0, 100}};
inline constexpr Odds kVaryingIndex{{50, 50}};
inline constexpr Odds kPointerAsAlias{{40, 40}};
inline constexpr Range kMembers{{{3, 3}, {2, 5}}};

// Weights of scalar types.
inline constexpr Odds kInt{{1, 20}};
inline constexpr Odds kShort{{1, 12}, "narrow-integer"};
inline constexpr Odds kSignedChar{{1, 4}, "narrow-integer"};
inline constexpr Odds kUnsignedChar{{1, 4}, "narrow-integer"};
inline constexpr Odds kLongLong{{1, 12}, "64-bit"};
inline constexpr Odds kBool{{1, 2}, "bool"};
inline constexpr Odds kFloat{{1, 12}, "float"};
inline constexpr Odds kDouble{{1, 9}, "64-bit"};
inline constexpr Odds kUnsigned{{0, 25}};

// Chances within expressions.
inline constexpr Odds kLeaf{{25, 25}};
inline constexpr Odds kLiteral{{20, 20}};
inline constexpr Odds kShiftOrDivision{{20, 20}};

// Chances at a stopping place. A variable that is not changed before a stop adds no new value
// there, but only such a one shows a location that has gone stale.
inline constexpr Odds kStopInLaterArm{{100, 100}, "later-arm"};
inline constexpr Odds kPreferFullStops{{0, 100}};
inline constexpr Odds kChangeBeforeStop{{0, 94}};
inline constexpr Range kWatched{{{7, 7}, {110, 110}}};

inline constexpr const Odds* kSteerable[] = {&kSeparateCompilation,
                                             &kSpill,
                                             &kWalks,
                                             &kCallers,
                                             &kConstantMemory,
                                             &kSharedMemory,
                                             &kDynamicSharedMemory,
                                             &kWarpIntrinsic,
                                             &kVirtualCall,
                                             &kIndirectCall,
                                             &kSmallWarp,
                                             &kTwoWarps,
                                             &kInline,
                                             &kTemplate,
                                             &kReferenceParameter,
                                             &kAggregateParameter,
                                             &kAggregateResult,
                                             &kRecursion,
                                             &kPressure,
                                             &kCall,
                                             &kLambda,
                                             &kJump,
                                             &kBranch,
                                             &kSwitch,
                                             &kForLoop,
                                             &kCaptureByCopy,
                                             &kStruct,
                                             &kArray,
                                             &kAlias,
                                             &kBitField,
                                             &kUnion,
                                             &kVector,
                                             &kHalf,
                                             &kShort,
                                             &kLongLong,
                                             &kBool,
                                             &kFloat,
                                             &kStopInLaterArm,
                                             &kTruncated};

}  // namespace odds

// Makes the choices for one recipe.
class Policy {
 public:
  Policy(const Recipe& recipe, Random& random) : recipe_(recipe), random_(random) {}

  bool allows(const Odds& odds) const { return weight(odds) > 0; }
  // What is certain or impossible draws no number, so a new feature leaves old programs alone.
  bool roll(const Odds& chance);
  // Null if all of them are switched off.
  const Odds* choose(std::initializer_list<const Odds*> alternatives);
  int count(const Range& range);

 private:
  int weight(const Odds& odds) const;

  const Recipe& recipe_;
  Random& random_;
};

}  // namespace lanecheck::fuzz
