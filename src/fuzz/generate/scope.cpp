#include "fuzz/generate/scope.h"

#include <algorithm>
#include <iterator>

#include "support/text.h"

namespace lanecheck::fuzz {
namespace {

struct ScalarType {
  std::string name;
  // An unsigned in parentheses, with these around it, becomes a value of the type.
  std::string before;
  std::string after;

  std::string from(const std::string& value) const { return before + value + after; }

  Variable variable(Id id, const std::string& lvalue) const {
    const std::string read = "(unsigned)" + lvalue;
    return {id, lvalue, read, lvalue + " = " + from("(" + read + " + $0)")};
  }
};

ScalarType short_type() { return {"short", "(short)", ""}; }
ScalarType float_type() { return {"float", "(float)(", " % 4096u) / 8.0f"}; }

std::vector<ScalarType> scalar_types() {
  return {{"int", "(int)", ""},
          short_type(),
          {"signed char", "(signed char)", ""},
          {"unsigned char", "(unsigned char)", ""},
          {"long long", "(long long)(", " * 0x9e3779b97f4a7c15ull)"},
          {"bool", "", " % 3u == 0u"},
          float_type(),
          {"double", "(double)(", " % 65536u) / 32.0"}};
}

Variable unsigned_variable(Id id, const std::string& lvalue) {
  return {id, lvalue, lvalue, lvalue + " += @0"};
}

template <typename Test>
std::vector<Variable> variables_where(const Scope& scope, const Test& test) {
  std::vector<Variable> found;
  std::copy_if(scope.variables.begin(), scope.variables.end(), std::back_inserter(found), test);
  return found;
}

}  // namespace

Variable accumulator(Id id, const std::string& name) {
  Variable variable = unsigned_variable(id, name);
  variable.accumulator = true;
  return variable;
}

std::string storage_of(const std::string& watch) {
  const std::pair<const char*, const char*> stems[] = {{"tile", "shared array"},
                                                       {"table", "constant array"},
                                                       {"cell", "struct"},
                                                       {"row", "array"},
                                                       {"scalar", "converted scalar"}};
  for (const auto& [stem, storage] : stems) {
    if (starts_with(watch, stem)) {
      return storage;
    }
  }
  return "";
}

Statement cell_type(Id id) {
  return {id, "struct Cell$N {\nunsigned count;\nshort tag;\nfloat weight;\n};"};
}

Expression Values::expression(const Scope& scope, int depth) {
  if (depth == 0 || random_.percent(25)) {
    if (random_.percent(20)) {
      return {next_id(), std::to_string(random_.between(1, 99)) + "u"};
    }
    return read(random_.pick(scope.variables));
  }
  if (random_.percent(20)) {
    const auto operation = random_.pick<std::string>({" << ", " >> ", " / ", " % "});
    const std::string amount = std::to_string(random_.between(2, 13));
    return {next_id(), "$0" + operation + amount + "u", {expression(scope, depth - 1)}};
  }
  return {next_id(),
          random_.pick<std::string>({"$0 + $1", "$0 - $1", "$0 * $1", "$0 ^ $1", "$0 | $1",
                                     "$0 & $1", "$0 + $1", "$0 ^ $1"}),
          {expression(scope, depth - 1), expression(scope, depth - 1)}};
}

Expression Values::varying(const Scope& scope) {
  return {next_id(),
          random_.pick<std::string>({"$0 ^ $1", "$0 + $1"}),
          {expression(scope, 1), {next_id(), "tid"}}};
}

Expression Values::sum(const Scope& scope, std::size_t first) {
  Expression total = read(scope.variables[first]);
  for (std::size_t index = first + 1; index < scope.variables.size(); ++index) {
    total = {next_id(), "@0 + $1", {total, read(scope.variables[index])}};
  }
  return total;
}

Variable Values::pick_accumulator(const Scope& scope) {
  return random_.pick(variables_where(scope, [](const Variable& one) { return one.accumulator; }));
}

Variable Values::pick_writable(const Scope& scope) {
  return random_.pick(
      variables_where(scope, [](const Variable& one) { return !one.write.empty(); }));
}

Statement Values::declare_accumulator(Scope& scope, const std::string& name) {
  Statement statement{next_id(), "unsigned " + name + " = @0;", {varying(scope)}};
  scope.variables.push_back(accumulator(statement.id, name));
  return statement;
}

Statement Values::declare_any(Scope& scope) {
  switch (random_.below(6)) {
    case 0:
      return declare_struct(scope);
    case 1:
      return declare_array(scope);
    case 2:
      return declare_alias(scope);
    default:
      return declare_scalar(scope);
  }
}

Statement Values::declare_scalar(Scope& scope) {
  const ScalarType type = random_.pick(scalar_types());
  const std::string name = next_name("scalar");
  Statement statement{
      next_id(), type.name + " " + name + " = " + type.from("$0") + ";", {varying(scope)}};
  scope.variables.push_back(type.variable(statement.id, name));
  return statement;
}

Statement Values::declare_struct(Scope& scope) {
  const std::string name = next_name("cell");
  Statement statement{next_id(),
                      "Cell$N " + name + " = {@0, " + short_type().from("$1") + ", " +
                          float_type().from("$2") + "};",
                      {varying(scope), expression(scope, 1), expression(scope, 0)}};
  statement.needs = {cell_type_};
  scope.variables.push_back(unsigned_variable(statement.id, name + ".count"));
  scope.variables.push_back(short_type().variable(statement.id, name + ".tag"));
  scope.variables.push_back(float_type().variable(statement.id, name + ".weight"));
  return statement;
}

Statement Values::declare_array(Scope& scope) {
  const std::string name = next_name("row");
  Statement statement{
      next_id(), "unsigned " + name + "[2] = {@0, @1};", {varying(scope), expression(scope, 1)}};
  scope.variables.push_back(unsigned_variable(statement.id, name + "[0]"));
  scope.variables.push_back(unsigned_variable(statement.id, name + "[1]"));
  if (random_.percent(50)) {
    scope.variables.push_back(unsigned_variable(statement.id, name + "[tid % 2u]"));
    scope.variables.back().watch.clear();
  }
  return statement;
}

Statement Values::declare_alias(Scope& scope) {
  const Variable target = pick_accumulator(scope);
  const bool pointer = random_.percent(40);
  const std::string name = next_name(pointer ? "pointer" : "alias");
  Statement statement{next_id(), pointer ? "unsigned* " + name + " = &" + target.read + ";"
                                         : "unsigned& " + name + " = " + target.read + ";"};
  statement.needs = {target.id};
  scope.variables.push_back(unsigned_variable(statement.id, pointer ? "*" + name : name));
  return statement;
}

}  // namespace lanecheck::fuzz
