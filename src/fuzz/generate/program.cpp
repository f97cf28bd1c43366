#include "fuzz/generate/program.h"

#include <algorithm>
#include <set>

namespace lanecheck::fuzz {
namespace {

using Ids = std::set<Id>;

constexpr const char* kBundleText = "$B";

// False if nothing is left of the expression. An operator that loses an operand gives way to
// another of its operands.
bool mend(Expression& expression, const Ids& declared, Ids& needed) {
  if (expression.operands.empty()) {
    needed.insert(expression.needs);
    return declared.count(expression.needs) > 0;
  }
  std::vector<Expression> left;
  for (Expression& operand : expression.operands) {
    if (mend(operand, declared, needed)) {
      left.push_back(operand);
    }
  }
  if (left.empty()) {
    return false;
  }
  if (left.size() < expression.operands.size()) {
    expression = left.front();
  }
  return true;
}

// Declarations come before their uses, so one pass in source order is enough.
void mend(Block& block, Ids& declared, Ids& needed) {
  Block kept;
  for (Statement& statement : block) {
    if (!std::all_of(statement.needs.begin(), statement.needs.end(),
                     [&](Id id) { return declared.count(id) > 0; })) {
      continue;
    }
    declared.insert(statement.id);
    needed.insert(statement.needs.begin(), statement.needs.end());
    for (Expression& operand : statement.operands) {
      if (!mend(operand, declared, needed)) {
        operand = {operand.id, "tid"};
      }
    }
    erase_where(statement.watched,
                [&](Expression& watched) { return !mend(watched, declared, needed); });
    for (Block& body : statement.bodies) {
      mend(body, declared, needed);
    }
    if (!is_bundle(statement) || !statement.bodies.front().empty()) {
      kept.push_back(std::move(statement));
    }
  }
  block = std::move(kept);
}

}  // namespace

Statement bundle(Id id, Block statements) { return {id, kBundleText, {}, {std::move(statements)}}; }

bool is_bundle(const Statement& statement) { return statement.text == kBundleText; }

void prune(Program& program) {
  for (std::size_t before = 0; before != program.top.size();) {
    before = program.top.size();
    Ids declared{0};
    Ids needed;
    mend(program.top, declared, needed);
    erase_where(program.top, [&](const Statement& global) {
      return global.removable && needed.count(global.id) == 0;
    });
  }
}

}  // namespace lanecheck::fuzz
