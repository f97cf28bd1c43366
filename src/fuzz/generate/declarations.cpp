#include "fuzz/generate/declarations.h"

#include "fuzz/generate/expressions.h"

namespace lanecheck::fuzz {
namespace {

Statement declare_scalar(Draft& draft, Scope& scope, const ScalarType& type,
                         const std::string& stem, const Expression& value) {
  const std::string name = draft.next_name(stem);
  const bool is_plain = type.name == "unsigned";
  Statement statement{draft.next_id(),
                      type.name + " " + name + " = " + (is_plain ? "@0" : type.from("$0")) + ";",
                      {value}};
  statement.features = {type.feature};
  scope.variables.push_back(type.variable(statement.id, name));
  return statement;
}

Statement declare_aggregate(Draft& draft, Scope& scope, const Aggregate& type) {
  const std::string name = draft.next_name(type.stem);
  Statement statement{draft.next_id(),
                      type.name + " " + name + " = " + type.initializer(0) + ";",
                      {varying(draft, scope), expression(draft, scope, 1)}};
  while (statement.operands.size() < type.members.size()) {
    statement.operands.push_back(expression(draft, scope, 0));
  }
  statement.needs = {type.id};
  statement.features = type.features;
  scope.add(type.variables(statement.id, name));
  return statement;
}

Statement declare_array(Draft& draft, Scope& scope) {
  const std::string name = draft.next_name("row");
  Statement statement{draft.next_id(),
                      "unsigned " + name + "[2] = {@0, @1};",
                      {varying(draft, scope), expression(draft, scope, 1)}};
  statement.features = {odds::kArray.feature};
  scope.variables.push_back(unsigned_variable(statement.id, name + "[0]"));
  scope.variables.push_back(unsigned_variable(statement.id, name + "[1]"));
  if (draft.policy.roll(odds::kVaryingIndex)) {
    scope.variables.push_back(unsigned_variable(statement.id, name + "[tid % 2u]"));
    scope.variables.back().watch.clear();
  }
  return statement;
}

Statement declare_alias(Draft& draft, Scope& scope) {
  const Variable target = pick_accumulator(draft, scope);
  const bool pointer = draft.policy.roll(odds::kPointerAsAlias);
  const std::string name = draft.next_name(pointer ? "pointer" : "alias");
  Statement statement{draft.next_id(), pointer ? "unsigned* " + name + " = &" + target.read + ";"
                                               : "unsigned& " + name + " = " + target.read + ";"};
  statement.needs = {target.id};
  statement.features = {odds::kAlias.feature};
  scope.variables.push_back(unsigned_variable(statement.id, pointer ? "*" + name : name));
  return statement;
}

}  // namespace

Statement declare_any(Draft& draft, Scope& scope) {
  const Odds* kind =
      draft.policy.choose({&odds::kStruct, &odds::kArray, &odds::kAlias, &odds::kScalar,
                           &odds::kBitField, &odds::kUnion, &odds::kVector, &odds::kHalf});
  if (kind == &odds::kArray) {
    return declare_array(draft, scope);
  }
  if (kind == &odds::kAlias) {
    return declare_alias(draft, scope);
  }
  if (kind != &odds::kScalar && kind != &odds::kHalf) {
    return declare_aggregate(draft, scope, make_aggregate(draft, *kind));
  }
  const bool is_half = kind == &odds::kHalf && !draft.is_offload();
  const ScalarType type = is_half ? pick_half_type(draft) : pick_scalar_type(draft);
  return declare_scalar(draft, scope, type, is_half ? "half_" : "scalar", varying(draft, scope));
}

Block declare_locals(Draft& draft, Scope& scope, const std::vector<std::string>& accumulators) {
  Block block;
  for (const std::string& name : accumulators) {
    block.push_back({draft.next_id(), "unsigned " + name + " = @0;", {varying(draft, scope)}});
    scope.variables.push_back(accumulator(block.back().id, name));
  }
  for (int left = draft.policy.count(odds::kOtherLocals); left > 0; --left) {
    block.push_back(declare_any(draft, scope));
  }
  const Block live = declare_live_variables(draft, scope);
  block.insert(block.end(), live.begin(), live.end());
  return block;
}

Block declare_live_variables(Draft& draft, Scope& scope) {
  if (draft.is_for_walking || !draft.policy.roll(odds::kPressure)) {
    return {};
  }
  Block block;
  for (int left = draft.policy.count(odds::kLiveVariables); left > 0; --left) {
    const ScalarType type = pick_scalar_type(draft);
    block.push_back(declare_scalar(draft, scope, type, "live", scattered(draft, scope)));
  }
  Statement all = bundle(draft.next_id(), block);
  all.features = {odds::kPressure.feature};
  return {all};
}

}  // namespace lanecheck::fuzz
