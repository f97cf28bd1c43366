#include "audit/finder/effects.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace lanecheck::audit {
namespace {

// The first words of the names of functions whose results another run would not repeat.
struct Source {
  const char* reason;
  std::vector<std::string_view> starts;
};

const char* reason_of_call(std::string_view name) {
  static const std::array<Source, 2> sources = {{
      {"time",
       {"clock",
        "time",
        "gettime",
        "now",
        "omp_get_wtime",
        "MPI_Wtime",
        "__rdtsc",
        "seconds",
        "cudaEventElapsedTime",
        "hipEventElapsedTime",
        "getrusage",
        "getpid",
        "getppid",
        "gettid",
        "fork",
        "getrandom",
        "random_device",
        "isatty",
        "open",
        "socket",
        "cudaMemGetInfo",
        "hipMemGetInfo"}},
      {"race",
       {"atomic", "__atomic", "__sync_", "fetch_", "exchange", "compare_exchange", "__activemask",
        "coalesced_threads", "sched_getcpu", "pthread_self", "pthread_create", "try_lock",
        "omp_test_", "cudaEventQuery", "cudaStreamQuery", "hipEventQuery", "hipStreamQuery"}},
  }};
  for (const Source& source : sources) {
    for (const std::string_view start : source.starts) {
      if (name.substr(0, start.size()) == start) {
        return source.reason;
      }
    }
  }
  return nullptr;
}

bool is_pointer(const Cursor& expression) { return expression.type().kind == CXType_Pointer; }

bool is_array(const Cursor& expression) {
  return clang_getArrayElementType(expression.type()).kind != CXType_Invalid;
}

// The variable or member of which EXPRESSION is a part, or nothing if it lies behind a pointer.
std::string root_of(const Cursor& expression) {
  const Cursor bare = expression.bare();
  const std::vector<Cursor> parts = bare.children();
  switch (bare.kind()) {
    case CXCursor_DeclRefExpr:
      return bare.name();
    case CXCursor_MemberRefExpr:
      if (parts.empty() || parts.front().bare().kind() == CXCursor_CXXThisExpr) {
        return bare.name();
      }
      [[fallthrough]];
    case CXCursor_ArraySubscriptExpr:
      return parts.empty() || is_pointer(parts.front().bare()) ? "" : root_of(parts.front());
    default:
      return "";
  }
}

bool is_assignment(const Cursor& cursor) {
  return cursor.kind() == CXCursor_CompoundAssignOperator ||
         (cursor.kind() == CXCursor_BinaryOperator &&
          clang_getCursorBinaryOperatorKind(cursor.raw()) == CXBinaryOperator_Assign);
}

bool is_unary(const Cursor& cursor, std::initializer_list<CXUnaryOperatorKind> kinds) {
  return cursor.kind() == CXCursor_UnaryOperator &&
         std::count(kinds.begin(), kinds.end(), clang_getCursorUnaryOperatorKind(cursor.raw())) > 0;
}

// The variables whose address CURSOR hands on. An argument that is passed by value or as a constant
// has a conversion around it.
Names handed_on(const Cursor& cursor) {
  const bool binds =
      cursor.kind() == CXCursor_CallExpr ||
      (cursor.kind() == CXCursor_VarDecl && cursor.type().kind == CXType_LValueReference);
  Names names;
  for (const Cursor& part : cursor.children()) {
    const bool decays = part.kind() == CXCursor_UnexposedExpr && is_array(part.bare()) &&
                        cursor.kind() != CXCursor_ArraySubscriptExpr;
    if (decays || is_unary(cursor, {CXUnaryOperator_AddrOf}) ||
        (binds && part.kind() != CXCursor_UnexposedExpr)) {
      names.insert(root_of(part));
    }
  }
  return names;
}

Names copied_by(const Cursor& cursor) {
  const std::vector<Cursor> parts = cursor.children();
  if (cursor.kind() == CXCursor_ConditionalOperator) {
    return {root_of(parts.at(1)), root_of(parts.at(2))};
  }
  const bool takes_last = cursor.kind() == CXCursor_VarDecl ||
                          (cursor.kind() == CXCursor_BinaryOperator && is_assignment(cursor));
  return takes_last && !parts.empty() ? Names{root_of(parts.back())} : Names();
}

// Why CURSOR itself, apart from what it is made of, gives a value that may differ from run to run.
const char* own_reason(const Cursor& cursor) {
  const CXCursorKind kind = cursor.kind();
  if (kind == CXCursor_CallExpr || kind == CXCursor_OverloadedDeclRef) {
    return reason_of_call(cursor.name());
  }
  if (kind == CXCursor_GCCAsmStmt || clang_isVolatileQualifiedType(cursor.type()) != 0 ||
      cursor.type().kind == CXType_Atomic) {
    return "race";
  }
  const bool is_cast = kind == CXCursor_CStyleCastExpr || kind == CXCursor_CXXReinterpretCastExpr ||
                       kind == CXCursor_CXXFunctionalCastExpr;
  const bool takes_pointer = is_cast && !cursor.children().empty() &&
                             is_pointer(cursor.children().back()) && !is_pointer(cursor);
  return takes_pointer ? "address" : nullptr;
}

// The variables that CURSOR may give a value which comes from its own operands.
Names targets_of(const Cursor& cursor) {
  if (cursor.kind() == CXCursor_VarDecl) {
    return {cursor.name()};
  }
  if (is_assignment(cursor)) {
    return {root_of(cursor.children().front())};
  }
  if (cursor.kind() == CXCursor_GCCAsmStmt) {
    return effects_of(cursor).mentioned;
  }
  const bool is_source = cursor.kind() == CXCursor_CallExpr && own_reason(cursor) != nullptr;
  return is_source ? effects_of(cursor).escaped : Names();
}

}  // namespace

bool is_conditional(const Cursor& cursor) {
  const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(cursor.raw());
  return cursor.kind() == CXCursor_ConditionalOperator || binary == CXBinaryOperator_LAnd ||
         binary == CXBinaryOperator_LOr;
}

bool changes_operand(const Cursor& cursor) {
  return is_assignment(cursor) ||
         is_unary(cursor, {CXUnaryOperator_PostInc, CXUnaryOperator_PostDec, CXUnaryOperator_PreInc,
                           CXUnaryOperator_PreDec});
}

bool captures_by_reference(const Cursor& code, const std::string& name) {
  if (code.kind() != CXCursor_LambdaExpr) {
    return false;
  }
  // libclang does not tell how a variable is captured, so the list in the brackets is read.
  std::string list;
  for (const char letter : code.text().substr(0, code.text().find(']') + 1)) {
    if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
      list += letter == '[' || letter == ']' ? ',' : letter;
    }
  }
  const auto has = [&list](const std::string& item) {
    return list.find("," + item + ",") != std::string::npos;
  };
  return has("&" + name) || (has("&") && !has(name));
}

Effects effects_of(const Cursor& code) {
  Effects effects;
  code.walk([&](const Cursor& cursor) {
    const CXCursorKind kind = cursor.kind();
    if (kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr ||
        kind == CXCursor_MemberRef || kind == CXCursor_OverloadedDeclRef) {
      effects.mentioned.insert(cursor.name());
    } else if (changes_operand(cursor)) {
      effects.written.insert(root_of(cursor.children().front()));
    }
    effects.escaped.merge(handed_on(cursor));
    effects.copied.merge(copied_by(cursor));
    if (kind == CXCursor_LambdaExpr) {
      effects.has_lambda = true;
      if (cursor.text().find('&') < cursor.text().find(']')) {
        effects.escaped.merge(effects_of(cursor.children().back()).written);
      }
    }
    effects.has_label |= kind == CXCursor_LabelStmt;
    effects.may_branch |= is_conditional(cursor);
    return true;
  });
  return effects;
}

std::string assigned_by(const Cursor& statement) {
  if (statement.kind() != CXCursor_BinaryOperator || !is_assignment(statement)) {
    return "";
  }
  const Cursor target = statement.children().front();
  return target.kind() == CXCursor_DeclRefExpr ? target.name() : "";
}

std::map<std::string, std::string> unsteady_in(const Cursor& function) {
  // By name, the variables that take a value from that one.
  std::map<std::string, Names> flows;
  std::vector<std::pair<std::string, std::string>> waiting;
  function.walk([&](const Cursor& cursor) {
    Names targets = targets_of(cursor);
    targets.erase("");
    if (targets.empty()) {
      return true;
    }
    cursor.walk([&](const Cursor& operand) {
      if (operand.kind() == CXCursor_DeclRefExpr) {
        flows[operand.name()].insert(targets.begin(), targets.end());
      }
      if (const char* reason = own_reason(operand)) {
        for (const std::string& target : targets) {
          waiting.emplace_back(target, reason);
        }
      }
      return operand.kind() != CXCursor_LambdaExpr;
    });
    return true;
  });
  std::map<std::string, std::string> reasons;
  while (!waiting.empty()) {
    const auto [name, reason] = waiting.back();
    waiting.pop_back();
    if (reasons.emplace(name, reason).second) {
      for (const std::string& target : flows[name]) {
        waiting.emplace_back(target, reason);
      }
    }
  }
  return reasons;
}

}  // namespace lanecheck::audit
