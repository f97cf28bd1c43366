#include "fuzz/generate/generate.h"

#include "fuzz/generate/probes.h"
#include "fuzz/generate/scope.h"

namespace lanecheck::fuzz {
namespace {

constexpr Id kCellId = 1;
constexpr int kMostDepth = 2;
// A call trail holds four calls: these, and one of a lambda.
constexpr int kMostFunctions = 3;
constexpr int kLoopPasses = 2;
constexpr int kWarpLanes = 32;

// Threads share only their results, each its own element, and one tile. That is written once, by
// all threads, before a barrier that no thread can avoid. So there is no race.
//
// No two variables have one name, nor one that the C library is likely to use: a debugger that
// lacks a symbol would show the other variable, and a missing value would pass for a wrong one.
class Generator {
 public:
  explicit Generator(const Recipe& recipe)
      : program_{recipe, {}, {}},
        random_(recipe.seed, recipe.number),
        values_(random_, kCellId),
        simt_(recipe.model == "simt") {}

  Program run() {
    program_.top.push_back(cell_type(kCellId));
    globals_.variables.push_back({0, "tid", "tid"});
    if (random_.percent(40)) {
      add_table();
    }
    for (int left = random_.between(1, kMostFunctions); left > 0; --left) {
      add_function();
    }
    add_kernel();
    probes_.place(program_, random_, groups_);
    prune(program_);
    return program_;
  }

 private:
  void add_table() {
    std::string text = simt_ ? "__constant__" : "const";
    text += " unsigned table$N[4] = {";
    for (const char* after : {", ", ", ", ", ", "};"}) {
      text += std::to_string(random_.below(1000)) + after;
    }
    if (program_.recipe.model == "offload") {
      text = "#pragma omp declare target\n" + text + "\n#pragma omp end declare target";
    }
    program_.top.push_back({values_.next_id(), text});
    globals_.variables.push_back({program_.top.back().id, "table$N[2]", "table$N[tid % 4u]"});
  }

  void add_function() {
    const bool inlined = random_.percent(55);
    const bool is_template = random_.percent(25);
    const bool by_reference = random_.percent(20);
    const std::string stem = values_.next_name("f");
    const std::string name = stem + "$N";
    Statement function{values_.next_id(), is_template ? "template <unsigned Step> " : ""};
    if (simt_) {
      function.text += inlined ? "__device__ __forceinline__" : "__device__ __noinline__";
    } else {
      function.text +=
          inlined ? "__attribute__((always_inline)) inline" : "__attribute__((noinline))";
    }
    function.text += " unsigned " + name + "(unsigned tid, unsigned " + stem + "a, unsigned" +
                     (by_reference ? "& " : " ") + stem + "b$T) {\n$B\n}";
    function.place = inlined ? "inlined function" : "called function";
    Scope scope = globals_;
    scope.function = function.id;
    scope.exit = "return @0;";
    if (is_template) {
      scope.variables.push_back({0, "", "Step"});
    }
    const std::size_t own = scope.variables.size();
    scope.variables.push_back(accumulator(0, stem + "a"));
    scope.variables.push_back(accumulator(0, stem + "b"));
    Block body = locals(scope, {stem + "c", stem + "d"});
    append(body, scope, random_.between(2, 3));
    body.push_back(closing("return $(@0$);", scope, own));
    function.bodies = {body};
    program_.top.push_back(function);
    const std::string arguments = by_reference ? "(tid, @0, $R$C)" : "(tid, @0, @1$C)";
    for (const char* instance : {"<3u>", "<8u>"}) {
      Callee callee{function.id, name};
      callee.call.append(is_template ? instance : "").append(arguments);
      globals_.callees.push_back(callee);
    }
  }

  void add_kernel() {
    const bool has_tile = program_.recipe.model != "offload" && random_.percent(25);
    Statement kernel{values_.next_id(), kernel_text(has_tile)};
    kernel.place = simt_ ? "kernel" : "parallel region";
    kernel.removable = false;
    Scope scope = globals_;
    scope.function = kernel.id;
    scope.variables.push_back({0, "seed", "seed"});
    const std::size_t own = scope.variables.size();
    Block body = locals(scope, {"k0a", "k0b", "k0c"});
    if (has_tile) {
      append(body, scope, 1);
      body.push_back(exchange(scope));
    }
    // No barrier follows. OpenMP allows no jump out of a region.
    scope.exit = simt_ ? "return;" : "";
    append(body, scope, random_.between(2, 3));
    body.push_back(call(scope, globals_.callees.back()));
    body.push_back(stopping_place(scope, values_.expression(scope, 1)));
    body.push_back(closing("$(results[tid] = @0$);", scope, own));
    kernel.bodies = {body};
    program_.top.push_back(kernel);
  }

  std::string kernel_text(bool has_barrier) {
    const std::string head = "void kernel$N(unsigned seed, unsigned* results) {\n";
    const std::string arguments =
        "(" + std::to_string(random_.between(1, 999)) + "u, results.data());";
    if (simt_) {
      // Each warp stops by itself, so the budget limits the warps.
      const int stops = program_.recipe.stops;
      const int blocks = random_.percent(8) && stops >= 4 ? 2 : 1;
      const int threads =
          std::min(random_.pick<int>({32, 32, 32, 32, 32, 32, 19, 27, 45, 64}), stops * kWarpLanes);
      groups_ = blocks * ((threads + kWarpLanes - 1) / kWarpLanes);
      program_.launch = "kernel$N<<<" + std::to_string(blocks) + ", " + std::to_string(threads) +
                        ">>>" + arguments;
      return "__global__ " + head +
             "unsigned tid = blockIdx.x * blockDim.x + threadIdx.x;\n$K\n$B\n}";
    }
    program_.launch = "kernel$N" + arguments;
    const std::string loop = "for (unsigned tid = 0; tid < 2u; ++tid) {\n";
    std::string region = "parallel num_threads(2)\n{\nunsigned tid = omp_get_thread_num();\n";
    if (program_.recipe.model == "offload") {
      region = "target teams distribute parallel for map(tofrom : results[0 : 2])\n" + loop;
    } else if (!has_barrier && random_.percent(40)) {
      region = "parallel for num_threads(2) schedule(static)\n" + loop;
    }
    return head + "#pragma omp " + region + "$K\n$B\n}\n}";
  }

  Statement exchange(Scope& scope) {
    Statement statement{values_.next_id(),
                        simt_ ? "__shared__ unsigned tile[64];\ntile[threadIdx.x] = @0;\n"
                                "__syncthreads();"
                              : "static unsigned tile[2];\ntile[tid] = @0;\n#pragma omp barrier",
                        {values_.varying(scope)}};
    scope.variables.push_back(
        {statement.id, "tile[1]", simt_ ? "tile[(tid + 1u) % blockDim.x]" : "tile[1u - tid]"});
    return statement;
  }

  Block locals(Scope& scope, const std::vector<std::string>& names) {
    Block block;
    for (const std::string& name : names) {
      block.push_back(values_.declare_accumulator(scope, name));
    }
    for (int left = random_.below(3); left > 0; --left) {
      block.push_back(values_.declare_any(scope));
    }
    return block;
  }

  Statement closing(const std::string& text, const Scope& scope, std::size_t first_own) {
    Statement statement{values_.next_id(), text, {values_.sum(scope, first_own)}};
    statement.removable = false;
    return statement;
  }

  void append(Block& block, Scope& scope, int count) {
    for (; count > 0; --count) {
      const int roll = random_.below(100);
      if (roll < 55 - 25 * scope.depth && scope.depth < kMostDepth) {
        block.push_back(compound(scope));
      } else if (roll < 60 && !scope.callees.empty()) {
        block.push_back(call(scope, random_.pick(scope.callees)));
      } else if (roll >= 60 && roll < 68 && scope.depth == 0 && !scope.in_lambda) {
        block.push_back(lambda(scope));
        block.push_back(call(scope, scope.callees.back()));
      } else if (roll >= 68 && roll < 74 && (scope.loop != 0 || !scope.exit.empty())) {
        block.push_back(jump(scope));
      } else if (roll >= 74 && roll < 84) {
        const Expression value = values_.expression(scope, 2);
        block.push_back(assignment(values_.pick_writable(scope), value));
      } else {
        block.push_back(stopping_place(scope, values_.expression(scope, 2)));
      }
    }
  }

  Block nested(Scope scope) {
    ++scope.depth;
    const std::size_t outer = scope.variables.size();
    Block block;
    if (random_.percent(15)) {
      block.push_back(values_.declare_any(scope));
    }
    append(block, scope, random_.between(1, 2));
    if (scope.variables.size() > outer) {
      block.push_back(stopping_place(scope, values_.sum(scope, outer)));
    }
    return block;
  }

  Statement compound(Scope scope) {
    Statement statement{values_.next_id(), "", {values_.varying(scope)}};
    statement.hoistable = true;
    const int roll = random_.below(100);
    int bodies = 1;
    if (roll < 55) {
      bodies = 2;
      statement.text = "if (" + condition() + ") {\n$B\n} else {\n$B\n}";
    } else if (roll < 67) {
      bodies = 3;
      statement.text = std::string("switch ($0 % 4u) {\ncase 0: {\n$B\n") +
                       (random_.percent(70) ? "break;\n" : "") +
                       "}\ncase 1: {\n$B\nbreak;\n}\ndefault: {\n$B\n}\n}";
    } else {
      const std::string counter = values_.next_name("turn");
      statement.text = roll < 90 ? "for (unsigned " + counter + " = 0; " + counter +
                                       " < $0 % 3u; ++" + counter + ") {\n$B\n}"
                                 : "unsigned " + counter + " = 0;\ndo {\n$B\n} while (++" +
                                       counter + " < $0 % 3u);";
      scope.variables.push_back({statement.id, counter, counter});
      scope.loop = statement.id;
      scope.passes *= kLoopPasses;
    }
    for (; bodies > 0; --bodies) {
      statement.bodies.push_back(nested(scope));
    }
    return statement;
  }

  std::string condition() {
    return random_.pick<std::string>({"$0 % 2u == 0u", "$0 % 3u == 0u", "$0 % 5u < 3u"});
  }

  Statement jump(const Scope& scope) {
    const bool in_loop = scope.loop != 0;
    const std::string how =
        in_loop ? random_.pick<std::string>({"break;", "continue;"}) : scope.exit;
    Statement leave{values_.next_id(), how};
    if (how.find("@0") != std::string::npos) {
      leave.operands = {values_.expression(scope, 1)};
    }
    leave.removable = false;
    Statement statement{
        values_.next_id(), "if ($0 % 4u == 0u) {\n$B\n}", {values_.varying(scope)}, {{leave}}};
    statement.needs = {scope.loop};
    return statement;
  }

  Statement lambda(Scope& scope) {
    const bool copies = random_.percent(40);
    const std::string name = values_.next_name("g");
    Statement statement{values_.next_id(), "auto " + name + " = [" + (copies ? "=" : "&") +
                                               "](unsigned " + name + "x$T) {\n$B\n};"};
    statement.place = "lambda";
    Scope inner;
    inner.function = statement.id;
    inner.depth = 1;
    inner.in_lambda = true;
    for (Variable variable : scope.variables) {
      variable.accumulator = false;
      variable.write = copies ? "" : variable.write;
      inner.variables.push_back(variable);
    }
    inner.variables.push_back(accumulator(0, name + "x"));
    Block body;
    append(body, inner, random_.between(1, 2));
    body.push_back(closing("return @0;", inner, inner.variables.size() - 1));
    statement.bodies = {body};
    scope.callees.push_back({statement.id, name + "(@0$C)"});
    return statement;
  }

  Statement call(const Scope& scope, const Callee& callee) {
    const Variable target = values_.pick_accumulator(scope);
    Statement statement{values_.next_id(),
                        "$(" + target.read + " += " + callee.call + "$);",
                        {values_.expression(scope, 1)}};
    statement.needs = {target.id, callee.id};
    if (const std::size_t slot = statement.text.find("$R"); slot != std::string::npos) {
      const Variable lent = values_.pick_accumulator(scope);
      statement.text.replace(slot, 2, lent.read);
      statement.needs.push_back(lent.id);
    } else if (statement.text.find("@1") != std::string::npos) {
      statement.operands.push_back(values_.expression(scope, 1));
    }
    probes_.note_call(scope, callee.id);
    return statement;
  }

  Statement assignment(const Variable& target, const Expression& value) {
    return {values_.next_id(), "$(" + target.write + "$);", {value}, {}, {target.id}};
  }

  // A line that surely has code of its own, and no call or branch in it.
  Statement stopping_place(const Scope& scope, const Expression& value) {
    Variable target = values_.pick_accumulator(scope);
    target.write = target.read + " += $0 | 1u";
    Statement statement = assignment(target, value);
    std::vector<Expression> watchable;
    for (const Variable& variable : scope.variables) {
      if (!variable.watch.empty()) {
        watchable.push_back({values_.next_id(), variable.watch, {}, variable.id});
      }
    }
    probes_.note_site(scope, statement.id, watchable);
    return statement;
  }

  Program program_;
  Random random_;
  Values values_;
  bool simt_;
  Scope globals_;
  Probes probes_;
  // How many warps stop apart from each other.
  int groups_ = 1;
};

}  // namespace

std::vector<std::string> models() { return {"simt", "openmp", "offload"}; }

Program generate(const Recipe& recipe) { return Generator(recipe).run(); }

}  // namespace lanecheck::fuzz
