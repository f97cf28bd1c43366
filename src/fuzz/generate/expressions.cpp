#include "fuzz/generate/expressions.h"

namespace lanecheck::fuzz {
namespace {

constexpr int kSlots = 10;

Expression read(Draft& draft, const Variable& variable) {
  return {draft.next_id(), variable.read, {}, variable.id};
}

template <typename Test>
Variable pick_where(Draft& draft, const Scope& scope, const Test& test) {
  std::vector<Variable> found = scope.variables;
  erase_where(found, [&](const Variable& one) { return !test(one); });
  return draft.random.pick(found);
}

}  // namespace

Expression expression(Draft& draft, const Scope& scope, int depth) {
  if (depth == 0 || draft.policy.roll(odds::kLeaf)) {
    if (draft.policy.roll(odds::kLiteral)) {
      return {draft.next_id(), std::to_string(draft.random.between(1, 99)) + "u"};
    }
    return read(draft, draft.random.pick(scope.variables));
  }
  if (draft.policy.roll(odds::kShiftOrDivision)) {
    const auto operation = draft.random.pick<std::string>({" << ", " >> ", " / ", " % "});
    const std::string amount = std::to_string(draft.random.between(2, 13));
    return {
        draft.next_id(), "$0" + operation + amount + "u", {expression(draft, scope, depth - 1)}};
  }
  return {draft.next_id(),
          draft.random.pick<std::string>({"$0 + $1", "$0 - $1", "$0 * $1", "$0 ^ $1", "$0 | $1",
                                          "$0 & $1", "$0 + $1", "$0 ^ $1"}),
          {expression(draft, scope, depth - 1), expression(draft, scope, depth - 1)}};
}

Expression varying(Draft& draft, const Scope& scope) {
  return {draft.next_id(),
          draft.random.pick<std::string>({"$0 ^ $1", "$0 + $1"}),
          {expression(draft, scope, 1), {draft.next_id(), "tid"}}};
}

Expression scattered(Draft& draft, const Scope& scope) {
  const std::string factor = std::to_string(2 * draft.random.between(1, 499) + 1);
  return {draft.next_id(),
          "$0 + $1 * " + factor + "u",
          {expression(draft, scope, 0), {draft.next_id(), "tid"}}};
}

Expression sum(Draft& draft, const Scope& scope, std::size_t first) {
  Expression total = read(draft, scope.variables[first]);
  for (std::size_t index = first + 1; index < scope.variables.size(); ++index) {
    Expression longer{draft.next_id(), "@0 + $1"};
    longer.operands.push_back(std::move(total));
    longer.operands.push_back(read(draft, scope.variables[index]));
    total = std::move(longer);
  }
  return total;
}

void fill_slots(Draft& draft, const Scope& scope, Statement& statement) {
  for (int slot = 0; slot < kSlots; ++slot) {
    const std::string digit = std::to_string(slot);
    if (statement.text.find("$" + digit) != std::string::npos ||
        statement.text.find("@" + digit) != std::string::npos) {
      while (static_cast<int>(statement.operands.size()) <= slot) {
        statement.operands.push_back(expression(draft, scope, 1));
      }
    }
  }
}

Variable pick_accumulator(Draft& draft, const Scope& scope) {
  return pick_where(draft, scope, [](const Variable& one) { return one.accumulator; });
}

Variable pick_writable(Draft& draft, const Scope& scope) {
  return pick_where(draft, scope, [](const Variable& one) { return !one.write.empty(); });
}

Statement assignment(Draft& draft, const Variable& target, const Expression& value) {
  return {draft.next_id(), "$(" + target.write + "$);", {value}, {}, {target.id}};
}

}  // namespace lanecheck::fuzz
