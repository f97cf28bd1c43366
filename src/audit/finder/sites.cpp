#include "audit/finder/sites.h"

#include <algorithm>
#include <map>

#include "audit/finder/effects.h"
#include "audit/finder/regions.h"
#include "support/text.h"

namespace lanecheck::audit {
namespace {

// What a statement inherits from those around it.
struct Context {
  Scope scope;
  bool is_on_device = false;
  bool is_in_later_arm = false;
  bool depends_on_schedule = false;
  // A jump to a case passes over the declarations in the body of a switch.
  bool is_in_switch = false;
  // How many of the next nested loops are shared among threads.
  int shared_loops = 0;
};

bool has_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
  return std::any_of(pieces.begin(), pieces.end(), [&](std::string_view piece) {
    return text.find(piece) != std::string_view::npos;
  });
}

// CODE without what lies between double quotes.
std::string without_texts(std::string_view code) {
  std::string rest;
  bool is_quoted = false;
  for (const char letter : code) {
    is_quoted = letter != '\n' && is_quoted != (letter == '"');
    rest.append(is_quoted ? 0 : 1, letter);
  }
  return rest;
}

bool is_variable(const Cursor& cursor) {
  return cursor.kind() == CXCursor_VarDecl || cursor.kind() == CXCursor_ParmDecl;
}

// A compiler may work out a CONDITION that has only constants, in some instances of a template or
// in all.
bool is_decided_early(const Cursor& condition) {
  bool has_variable = false;
  condition.walk([&](const Cursor& part) {
    const Cursor named = part.referenced();
    const bool is_constant =
        named.kind() == CXCursor_VarDecl && has_any(named.text(), {"constexpr"});
    has_variable |= (is_variable(named) && !is_constant) || named.kind() == CXCursor_FieldDecl;
    return part.kind() != CXCursor_UnaryExpr;
  });
  return !has_variable;
}

// A compiler may put a constant's value into the code that uses it.
bool is_known_constant(const Cursor& variable) {
  if (clang_isConstQualifiedType(variable.type()) == 0) {
    return false;
  }
  CXEvalResult value = clang_Cursor_Evaluate(variable.raw());
  if (value == nullptr) {
    return false;
  }
  const CXEvalResultKind kind = clang_EvalResult_getKind(value);
  clang_EvalResult_dispose(value);
  return kind == CXEval_Int || kind == CXEval_Float;
}

// Whether a statement of this sort surely has code, which runs once for each pass.
bool has_steady_code(const Cursor& statement) {
  const std::vector<Cursor> parts = statement.children();
  switch (statement.kind()) {
    case CXCursor_DeclStmt:
      return std::any_of(parts.begin(), parts.end(), [](const Cursor& part) {
        return is_variable(part) && !starts_unset(part) && !is_known_constant(part) &&
               clang_Cursor_hasVarDeclGlobalStorage(part.raw()) != 1;
      });
    case CXCursor_ReturnStmt:
      return !parts.empty();
    case CXCursor_IfStmt:
    case CXCursor_SwitchStmt:
      return !is_decided_early(parts.front());
    default:
      return !statement.is_statement();
  }
}

class Finder {
 public:
  Finder(const Cursor& function, std::set<unsigned> broken_lines)
      : effects_(effects_of(function)),
        unsteady_(unsteady_in(function)),
        broken_lines_(std::move(broken_lines)) {
    found_.name = qualified_name(function);
    Context context;
    context.scope = members_of(function);
    for (Variable& member : context.scope) {
      qualify(member);
    }
    enter_function(function, context);
  }

  Function& found() { return found_; }

 private:
  void enter_function(const Cursor& function, Context context) {
    for (const Cursor& part : function.children()) {
      if (part.kind() == CXCursor_CUDAGlobalAttr || part.kind() == CXCursor_CUDADeviceAttr) {
        context.is_on_device = true;
      } else if (part.kind() == CXCursor_ParmDecl) {
        declare(part, context);
      } else if (part.is_statement()) {
        visit(part, context, true);
      }
    }
  }

  // To name a variable that a lambda does not use would capture it.
  void enter_lambdas(const Cursor& code, const Context& outer) {
    code.walk([&](const Cursor& lambda) {
      if (lambda.kind() != CXCursor_LambdaExpr) {
        return true;
      }
      Names used;
      lambda.children().back().walk([&](const Cursor& use) {
        if (use.kind() == CXCursor_DeclRefExpr &&
            use.referenced().place().offset < lambda.begin().offset) {
          used.insert(use.name());
        }
        return true;
      });
      Context inner = outer;
      inner.scope.clear();
      for (Variable variable : outer.scope) {
        if (!variable.is_member && used.count(variable.name) > 0) {
          variable.trait = "captured by a lambda";
          inner.scope.push_back(variable);
        }
      }
      inner.is_on_device |=
          has_any(lambda.text().substr(0, lambda.text().find('(')), {"KOKKOS_", "__device__"});
      enter_function(lambda, inner);
      return false;
    });
  }

  void qualify(Variable& variable) const {
    if (const auto reason = unsteady_.find(variable.name);
        reason != unsteady_.end() && variable.left_out.empty()) {
      variable.left_out = reason->second;
    }
    if (variable.shared_with.empty() && effects_.escaped.count(variable.name) > 0) {
      variable.shared_with = "host threads";
    }
  }

  // END is where the audit can mark the variable as unset, if there is such a place.
  void declare(const Cursor& declaration, Context& context, const Place& end = {}) {
    hide(context.scope, declaration.name());
    if (!is_variable(declaration) || declaration.name().empty() ||
        clang_isInvalidDeclaration(declaration.raw()) != 0) {
      return;
    }
    Variable variable = variable_of(declaration);
    qualify(variable);
    if (declaration.kind() == CXCursor_VarDecl && starts_unset(declaration) &&
        variable.left_out != "address" && variable.left_out != "race") {
      // On a GPU the mark is a random pattern, which a bool has too few values to show.
      const bool can_mark = end.file != nullptr && !effects_.has_label && !context.is_in_switch &&
                            declaration.type().kind != CXType_VariableArray &&
                            clang_Cursor_getStorageClass(declaration.raw()) != CX_SC_Register &&
                            !(context.is_on_device && declaration.type().kind == CXType_Bool);
      if (can_mark) {
        found_.unset.push_back({end, variable.name});
      } else if (variable.left_out.empty()) {
        variable.left_out = "unset";
      }
    }
    context.scope.push_back(variable);
  }

  // Brings what HEAD declares or sets into CONTEXT.
  void pass(const Cursor& head, Context& context, const Place& end = {}) {
    enter_lambdas(head, context);
    if (is_variable(head)) {
      declare(head, context);
    } else if (head.kind() == CXCursor_DeclStmt) {
      for (const Cursor& declaration : head.children()) {
        declare(declaration, context, end);
        // These are the names of a structured binding.
        for (const Cursor& part : declaration.children()) {
          if (part.kind() == CXCursor_UnexposedDecl) {
            hide(context.scope, part.name());
          }
        }
      }
    }
    const std::string assigned = assigned_by(head);
    for (Variable& variable : context.scope) {
      if (variable.name == assigned) {
        variable.left_out = variable.left_out == "unset" ? "" : variable.left_out;
        variable.is_past_join = false;
        // A jump may pass over the assignment.
        variable.may_be_unset &= effects_.has_label || context.is_in_switch;
      }
    }
    if (effects_of(head).may_branch) {
      join(head, context);
    }
  }

  // The paths through BRANCHES come together again.
  static void join(const Cursor& branches, Context& context) {
    const Effects effects = effects_of(branches);
    for (Variable& variable : context.scope) {
      variable.is_past_join |=
          effects.written.count(variable.name) + effects.copied.count(variable.name) > 0;
    }
  }

  // To a debugger, a local hides its namesakes from the start of its block.
  static void hide_declared(const std::vector<Cursor>& statements, Context& context) {
    for (const Cursor& statement : statements) {
      if (statement.kind() == CXCursor_DeclStmt) {
        for (const Cursor& declaration : statement.children()) {
          hide(context.scope, declaration.name());
        }
      } else if (is_variable(statement)) {
        hide(context.scope, statement.name());
      }
    }
  }

  void visit(const Cursor& statement, Context& outer, bool stands_alone) {
    const std::vector<Cursor> children = statement.children();
    const auto first_body = children.end() - static_cast<long>(count_bodies(statement, children));
    const std::string pragmas = pragmas_above(statement);
    // Nothing may be put into the block of an atomic construct.
    if (has_any(pragmas, {" atomic"})) {
      return;
    }
    const bool is_block = statement.kind() == CXCursor_CompoundStmt;
    if (!is_block && first_body == children.end() && pragmas.empty()) {
      add_site(statement, {statement}, outer, stands_alone);
      const bool ends_in_file = !stands_alone && ends_with(statement.text(), ";");
      // libclang drops an initializer that it cannot parse, and a mark would overwrite its value.
      const bool may_set = !broken_lines_.empty() && has_any(statement.text(), {"=", "(", "{"});
      pass(statement, outer, ends_in_file && !may_set ? statement.end() : Place());
      return;
    }
    Context context = outer;
    context.scope = scope_in_region(context.scope, pragmas, statement);
    context.depends_on_schedule |= depends_on_schedule(pragmas);
    context.is_on_device |= offloads(pragmas);
    if (is_block) {
      context.is_in_switch &= stands_alone;
      hide_declared(children, context);
      for (const Cursor& child : children) {
        visit(child, context, false);
      }
    } else if (first_body == children.end()) {
      pass(statement, outer);
    } else {
      visit_control(statement, {children.begin(), first_body}, {first_body, children.end()},
                    context, stands_alone);
      join(statement, outer);
    }
  }

  void visit_control(const Cursor& statement, const std::vector<Cursor>& heads,
                     const std::vector<Cursor>& bodies, Context& context, bool stands_alone) {
    hide_declared(heads, context);
    const std::string pragmas = pragmas_above(statement);
    if (pragmas.empty() && !heads.empty()) {
      add_site(statement, heads, context, stands_alone);
    }
    for (const Cursor& head : heads) {
      pass(head, context);
    }
    if (shares_a_loop(pragmas)) {
      context.shared_loops = collapsed_loops(pragmas);
    }
    if (context.shared_loops > 0 && !heads.empty()) {
      --context.shared_loops;
      const std::string counter = heads.front().kind() == CXCursor_DeclStmt
                                      ? heads.front().children().front().name()
                                      : assigned_by(heads.front());
      const char* trait =
          has_any(pragmas, {"inscan"}) ? "part of a scan" : "a parallel loop's counter";
      for (Variable& variable : context.scope) {
        variable.trait = variable.name == counter ? trait : variable.trait;
      }
    }
    const CXCursorKind kind = statement.kind();
    context.is_in_switch = kind == CXCursor_SwitchStmt;
    for (const Cursor& body : bodies) {
      Context own = context;
      own.is_in_later_arm |=
          context.is_in_switch || (kind == CXCursor_IfStmt && &body != &bodies.front());
      visit(body, own, true);
    }
  }

  // HEADS are the parts of STATEMENT that run before any statement which it controls.
  void add_site(const Cursor& statement, const std::vector<Cursor>& heads, const Context& context,
                bool stands_alone) {
    const Place begin = statement.begin();
    const Place end = heads.back().end();
    for (const Variable& variable : context.scope) {
      if (!variable.trait.empty()) {
        found_.traits.push_back({variable.name, variable.trait, begin.line, end.line});
      }
    }
    const std::string_view text = statement.file_text();
    if (!has_steady_code(statement) || end.offset < begin.offset || end.offset > text.size()) {
      return;
    }
    // Another statement or the end of a block on its line would stop there too.
    const size_t line_start = text.rfind('\n', begin.offset) + 1;
    const std::string_view rest = text.substr(end.offset, text.find('\n', end.offset) - end.offset);
    const std::string_view code_after = rest.substr(0, std::min(rest.find("//"), rest.find("/*")));
    const bool is_line_shared =
        !trimmed(text.substr(line_start, begin.offset - line_start)).empty() ||
        has_any(code_after, {"}", "for", "while"}) ||
        std::count(code_after.begin(), code_after.end(), ';') > 1;
    const std::string_view own = text.substr(begin.offset, end.offset - begin.offset);
    const bool launches =
        has_any(without_texts(own), {"<<<", "LaunchKernel", "LaunchCooperativeKernel",
                                     "parallel_for", "parallel_reduce", "parallel_scan"});
    // A macro that stands for a whole statement is written as no keyword.
    const bool is_from_macro = statement.kind() == CXCursor_IfStmt && !starts_with(own, "if");
    const bool is_broken = broken_lines_.lower_bound(begin.line) !=
                           broken_lines_.upper_bound(std::max(begin.line, end.line));
    // All the statements of one macro lie where it is used.
    const bool is_repeated =
        !found_.sites.empty() && found_.sites.back().place.offset == begin.offset;
    if (is_line_shared || is_from_macro || is_repeated ||
        (is_broken && (!launches || context.is_on_device))) {
      return;
    }
    Site site{begin,
              context.scope,
              stands_alone,
              launches,
              false,
              context.is_on_device,
              context.is_in_later_arm,
              context.depends_on_schedule};
    const auto is_macros = [&](const Variable& one) { return one.offset >= begin.offset; };
    site.scope.erase(std::remove_if(site.scope.begin(), site.scope.end(), is_macros),
                     site.scope.end());
    for (const Cursor& head : heads) {
      const Effects effects = effects_of(head);
      const bool spans_lines = end.line != begin.line;
      if (effects.has_lambda && launches && spans_lines) {
        // It still marks a launch, since the lambda's own lines come later.
        site.scope.clear();
        site.has_lambda = true;
      } else if (effects.has_lambda || (spans_lines && effects.may_branch)) {
        return;
      } else if (spans_lines) {
        // The code of a later line may run before that of the first.
        const auto may_change = [&](const Variable& one) {
          return effects.written.count(one.name) > 0 || !one.shared_with.empty();
        };
        site.scope.erase(std::remove_if(site.scope.begin(), site.scope.end(), may_change),
                         site.scope.end());
      }
    }
    found_.sites.push_back(site);
  }

  Effects effects_;
  std::map<std::string, std::string> unsteady_;
  std::set<unsigned> broken_lines_;
  Function found_;
};

}  // namespace

std::string qualified_name(const Cursor& declaration) {
  const Cursor parent = declaration.parent();
  const bool is_outermost = clang_isDeclaration(parent.kind()) == 0 ||
                            clang_Cursor_isAnonymous(parent.raw()) != 0 || parent.name().empty();
  return (is_outermost ? "" : qualified_name(parent) + "::") + declaration.name();
}

size_t count_bodies(const Cursor& statement, const std::vector<Cursor>& children) {
  switch (statement.kind()) {
    case CXCursor_IfStmt: {
      const unsigned end = children.at(children.size() - 2).end().offset;
      const unsigned last = children.back().begin().offset;
      return end < last && has_any(statement.file_text().substr(end, last - end), {"else"}) ? 2 : 1;
    }
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
    case CXCursor_CXXCatchStmt:
    case CXCursor_UnexposedStmt:
      return std::min<size_t>(1, children.size());
    case CXCursor_DoStmt:
    case CXCursor_CXXTryStmt:
      return children.size();
    default:
      return 0;
  }
}

Function sites_of(const Cursor& function, const std::set<unsigned>& broken_lines) {
  return std::move(Finder(function, broken_lines).found());
}

}  // namespace lanecheck::audit
