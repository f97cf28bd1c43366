// What the generator may use at a point of a program, and the expressions and declarations that
// it makes from that.
#pragma once

#include <string>
#include <vector>

#include "fuzz/generate/program.h"
#include "fuzz/generate/random.h"

namespace lanecheck::fuzz {

struct Variable {
  Id id = 0;
  // How the witness and the debugger name it; empty if they do not.
  std::string watch;
  // Its value as an unsigned.
  std::string read;
  // Mixes $0 into it; empty if it is read-only.
  std::string write{};
  // A writable unsigned that lives to the end of its function.
  bool accumulator = false;
};

struct Callee {
  Id id = 0;
  // The call, in which $0 and $1 are values and $R is an accumulator passed by reference.
  std::string call;
};

struct Scope {
  std::vector<Variable> variables;
  std::vector<Callee> callees;
  Id function = 0;
  Id loop = 0;
  // At most how often one call of the function comes here.
  int passes = 1;
  int depth = 0;
  // The statement that leaves the function early; empty where that is not allowed.
  std::string exit;
  bool in_lambda = false;
};

// Arithmetic is unsigned, shifts and divisors are small literals, indices are reduced, and floats
// stay small and exact. That is all it takes to rule out undefined behaviour.
class Values {
 public:
  Values(Random& random, Id cell_type) : random_(random), cell_type_(cell_type), last_(cell_type) {}

  Id next_id() { return ++last_; }
  std::string next_name(const std::string& stem) { return stem + std::to_string(++names_); }

  Expression expression(const Scope& scope, int depth);
  // One that tends to differ between threads.
  Expression varying(const Scope& scope);
  Expression read(const Variable& variable) { return {next_id(), variable.read, {}, variable.id}; }
  // Keeps all the variables from the first on alive.
  Expression sum(const Scope& scope, std::size_t first);

  Variable pick_accumulator(const Scope& scope);
  Variable pick_writable(const Scope& scope);

  // These add what they declare to the scope.
  Statement declare_accumulator(Scope& scope, const std::string& name);
  Statement declare_any(Scope& scope);

 private:
  Statement declare_scalar(Scope& scope);
  Statement declare_struct(Scope& scope);
  Statement declare_array(Scope& scope);
  Statement declare_alias(Scope& scope);

  Random& random_;
  Id cell_type_;
  Id last_;
  int names_ = 0;
};

Variable accumulator(Id id, const std::string& name);

// Where the variable that is watched so lies, in the words of a finding. Empty for a plain local.
std::string storage_of(const std::string& watch);

// The struct that declare_any may use.
Statement cell_type(Id id);

}  // namespace lanecheck::fuzz
