// The functions that a kernel calls: directly, through a pointer, or as virtual methods.
#pragma once

#include "fuzz/generate/statements.h"

namespace lanecheck::fuzz {

class Functions {
 public:
  Functions(Draft& draft, Probes& probes)
      : draft_(draft), probes_(probes), statements_(draft, probes) {}

  // Adds a function to the program, and to the callees of the globals.
  void add_function(Scope& globals);

  // These add two functions to the program. They return the declaration that chooses between them
  // in each thread, and add the call through it to the caller's scope.
  Statement add_indirect_pair(const Scope& globals, Scope& caller);
  Statement add_virtual_pair(const Scope& globals, Scope& caller);

 private:
  struct Signature {
    // The start of the names of the function and of its parameters.
    std::string stem;
    bool is_template = false;
    bool by_reference = false;
    bool is_recursive = false;
    std::optional<Aggregate> parameter{};
    std::optional<Aggregate> result{};

    std::string declaration(const std::string& name) const;
    std::string arguments(const std::string& depth) const;
  };

  // The declaration is preceded by these words.
  Statement define(const std::string& words, const std::string& name, const Signature& signature,
                   Scope scope);
  Statement recursive_call(const std::string& name, const Signature& signature, Scope scope);
  std::string attributes(bool inlined) const;
  Unit pick_unit();

  Draft& draft_;
  Probes& probes_;
  Statements statements_;
  bool has_recursion_ = false;
};

}  // namespace lanecheck::fuzz
