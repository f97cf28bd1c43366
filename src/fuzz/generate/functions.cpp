#include "fuzz/generate/functions.h"

#include "fuzz/generate/declarations.h"
#include "fuzz/generate/expressions.h"

namespace lanecheck::fuzz {
namespace {

// A recursion's depth starts below this.
constexpr int kMostRuns = 3;

void add_features(Statement& function, const std::optional<Aggregate>& type, const Odds& use) {
  if (type) {
    function.needs.push_back(type->id);
    function.features.emplace_back(use.feature);
    function.features.insert(function.features.end(), type->features.begin(), type->features.end());
  }
}

}  // namespace

std::string Functions::Signature::declaration(const std::string& name) const {
  return (result ? result->name : "unsigned") + " " + name + "(unsigned tid, unsigned " + stem +
         "a, unsigned" + (by_reference ? "& " : " ") + stem + "b" +
         (parameter ? ", " + parameter->name + " given_" + stem : "") +
         (is_recursive ? ", unsigned " + stem + "depth" : "") + "$T)";
}

std::string Functions::Signature::arguments(const std::string& depth) const {
  return std::string("(tid, @0, ") + (by_reference ? "$R" : "@1") +
         (parameter ? ", " + parameter->name + parameter->initializer(by_reference ? 1 : 2) : "") +
         (is_recursive ? ", " + depth : "") + "$C)";
}

std::string Functions::attributes(bool inlined) const {
  if (draft_.is_simt()) {
    return inlined ? "__device__ __forceinline__ " : "__device__ __noinline__ ";
  }
  return inlined ? "__attribute__((always_inline)) inline " : "__attribute__((noinline)) ";
}

Unit Functions::pick_unit() {
  return draft_.policy.roll(odds::kSecondUnit) ? Unit::kSecond : Unit::kFirst;
}

Statement Functions::define(const std::string& words, const std::string& name,
                            const Signature& signature, Scope scope) {
  const std::string& stem = signature.stem;
  Statement function{draft_.next_id(), words + signature.declaration(name) + " {\n$B\n}"};
  function.declaration = words + signature.declaration(name) + ";";
  function.features = {signature.is_template ? odds::kTemplate.feature : "",
                       signature.by_reference ? odds::kReferenceParameter.feature : ""};
  add_features(function, signature.parameter, odds::kAggregateParameter);
  add_features(function, signature.result, odds::kAggregateResult);
  const std::string result =
      signature.result ? signature.result->name + signature.result->initializer(0) : "@0";
  scope.function = function.id;
  scope.exit = "return " + result + ";";
  if (signature.is_template) {
    scope.variables.push_back({0, "", "Step"});
  }
  const std::size_t own = scope.variables.size();
  scope.add({accumulator(0, stem + "a"), accumulator(0, stem + "b")});
  if (signature.parameter) {
    scope.add(signature.parameter->variables(0, "given_" + stem));
  }
  if (signature.is_recursive) {
    scope.variables.push_back({0, stem + "depth", stem + "depth"});
  }
  Block body = declare_locals(draft_, scope, {stem + "c", stem + "d"});
  // ptxas never joins lanes again within a recursion, so with branches each lane would stop alone.
  if (signature.is_recursive && draft_.is_simt()) {
    body.push_back(statements_.stopping_place(scope, 2));
  } else {
    statements_.append(body, scope, draft_.policy.count(odds::kStatements));
  }
  if (signature.is_recursive) {
    body.push_back(recursive_call(name, signature, scope));
    // The lanes of each depth come back by themselves.
    scope.passes *= draft_.is_simt() ? 2 : 1;
    scope.parts *= draft_.is_simt() ? 2 : 1;
    body.push_back(statements_.stopping_place(scope, 1));
  }
  body.push_back(statements_.closing("return $(" + result + "$);", scope, own));
  function.bodies = {body};
  return function;
}

// The test of the depth is not hoistable, so no reduction makes the recursion endless.
Statement Functions::recursive_call(const std::string& name, const Signature& signature,
                                    Scope scope) {
  const std::string depth = signature.stem + "depth";
  const std::string instance = signature.is_template ? "<Step>" : "";
  Statement test{draft_.next_id(), "if (" + depth + " > 0u) {\n$B\n}"};
  test.features = {odds::kRecursion.feature};
  Statement call = statements_.call(
      scope, {0, name + instance + signature.arguments(depth + " - 1u"), {}, signature.result});
  test.needs = call.needs;
  call.removable = false;
  test.bodies = {{call}};
  probes_.note_recursion(scope.function, kMostRuns);
  return test;
}

void Functions::add_function(Scope& globals) {
  Policy& policy = draft_.policy;
  Signature signature;
  const bool inlined = policy.roll(odds::kInline);
  signature.is_template = policy.roll(odds::kTemplate);
  signature.by_reference = policy.roll(odds::kReferenceParameter);
  // A device's stack has room for one recursion.
  signature.is_recursive = !inlined && !has_recursion_ && policy.roll(odds::kRecursion);
  has_recursion_ = has_recursion_ || signature.is_recursive;
  if (policy.roll(odds::kAggregateParameter)) {
    signature.parameter = make_any_aggregate(draft_);
  }
  if (policy.roll(odds::kAggregateResult)) {
    signature.result = make_any_aggregate(draft_);
  }
  signature.stem = draft_.next_name("f");
  const std::string name = signature.stem + "$N";
  const std::string words =
      (signature.is_template ? "template <unsigned Step> " : "") + attributes(inlined);
  Statement function = define(words, name, signature, globals);
  function.place = inlined ? "inlined function" : "called function";
  function.features.insert(function.features.end(),
                           {odds::kCall.feature, inlined ? odds::kInline.feature : ""});
  function.unit = inlined || signature.is_template ? Unit::kBoth : pick_unit();
  draft_.program.top.push_back(function);
  // In one of the two calls of a recursion, the lanes go down to different depths.
  for (const auto& [instance, depth] :
       {std::pair{"<3u>", "tid % " + std::to_string(kMostRuns) + "u"},
        {"<8u>", std::to_string(kMostRuns - 1) + "u"}}) {
    globals.callees.push_back(
        {function.id,
         name + (signature.is_template ? instance : "") + signature.arguments(depth),
         {function.id},
         signature.result});
  }
}

Statement Functions::add_indirect_pair(const Scope& globals, Scope& caller) {
  std::vector<std::string> names;
  std::vector<Id> targets;
  Signature signature;
  for (int left = 2; left > 0; --left) {
    signature.stem = draft_.next_name("f");
    names.push_back(signature.stem + "$N");
    Statement function = define(attributes(false), names.back(), signature, globals);
    function.place = "indirectly called function";
    function.unit = pick_unit();
    targets.push_back(function.id);
    draft_.program.top.push_back(function);
  }
  const std::string pointer = draft_.next_name("chosen");
  Statement choice{draft_.next_id(),
                   "auto " + pointer + " = $0 % 2u == 0u ? " + names[0] + " : " + names[1] + ";",
                   {varying(draft_, caller)}};
  choice.needs = targets;
  choice.features = {odds::kIndirectCall.feature};
  caller.callees.push_back({choice.id, pointer + signature.arguments(""), targets});
  return choice;
}

Statement Functions::add_virtual_pair(const Scope& globals, Scope& caller) {
  const std::string base = draft_.next_name("Base") + "$N";
  const std::string derived = draft_.next_name("Derived") + "$N";
  const std::string words = draft_.is_simt() ? "__device__ virtual " : "virtual ";
  Statement classes{draft_.next_id(), ""};
  std::vector<std::string> members;
  std::vector<Id> targets;
  Signature signature;
  Scope scope = globals;
  const std::string heads[] = {base, derived + " : " + base};
  for (const std::string& head : heads) {
    members.push_back(draft_.next_name("member"));
    classes.text += "struct " + head + " {\nunsigned " + members.back() + " = 5u;\n$B\n};\n";
    scope.variables.push_back(unsigned_variable(0, members.back()));
    signature.stem = draft_.next_name("f");
    Statement method = define(words, "apply", signature, scope);
    method.place = "virtual method";
    // Without the derived class's method, the base's is called.
    method.removable = !targets.empty();
    targets.push_back(method.id);
    classes.bodies.push_back({method});
  }
  draft_.program.top.push_back(classes);
  const std::string object = draft_.next_name("object");
  Statement choice{draft_.next_id(),
                   base + " " + object + "a;\n" + derived + " " + object + "b;\n" + base + "* " +
                       object + " = $0 % 2u == 0u ? &" + object + "a : &" + object + "b;",
                   {varying(draft_, caller)}};
  choice.needs = {classes.id};
  choice.features = {odds::kVirtualCall.feature};
  caller.variables.push_back(unsigned_variable(choice.id, object + "->" + members.front()));
  caller.callees.push_back({choice.id, object + "->apply" + signature.arguments(""), targets});
  return choice;
}

}  // namespace lanecheck::fuzz
