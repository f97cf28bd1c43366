#include "audit/finder/outline.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "audit/finder/effects.h"
#include "audit/finder/sites.h"

namespace lanecheck::audit {
namespace {

using nlohmann::json;

bool is_loop(const Cursor& cursor) {
  return cursor.is(
      {CXCursor_ForStmt, CXCursor_CXXForRangeStmt, CXCursor_WhileStmt, CXCursor_DoStmt});
}

bool is_label(const Cursor& cursor) {
  return cursor.is({CXCursor_CaseStmt, CXCursor_DefaultStmt, CXCursor_LabelStmt});
}

// The line of the first statement in ARM, wherever its braces and labels stand.
unsigned first_line_in(const Cursor& arm) {
  const std::vector<Cursor> parts = arm.children();
  if (parts.empty() || (arm.kind() != CXCursor_CompoundStmt && !is_label(arm))) {
    return arm.begin().line;
  }
  return first_line_in(is_label(arm) ? parts.back() : parts.front());
}

bool takes_struct(const Cursor& function) {
  const std::vector<Cursor> parts = function.children();
  return std::any_of(parts.begin(), parts.end(), [](const Cursor& part) {
    return part.kind() == CXCursor_ParmDecl && part.type().kind == CXType_Record;
  });
}

// A loop or a lambda, and what its body does.
struct Body {
  Cursor owner;
  Effects effects;
};

// A block, statement, function or namespace. All its variables ask about the same bodies.
class Enclosure {
 public:
  explicit Enclosure(const Cursor& cursor) : cursor_(cursor) {}

  const Cursor& cursor() const { return cursor_; }

  const std::vector<Body>& bodies() {
    if (!bodies_) {
      std::vector<Body>& bodies = bodies_.emplace();
      cursor_.walk([&](const Cursor& code) {
        if (is_loop(code) || code.kind() == CXCursor_LambdaExpr) {
          const std::vector<Cursor> parts = code.children();
          bodies.push_back(
              {code, effects_of(code.kind() == CXCursor_DoStmt ? parts.front() : parts.back())});
        }
        return true;
      });
    }
    return *bodies_;
  }

 private:
  Cursor cursor_;
  std::optional<std::vector<Body>> bodies_;
};

class Outliner {
 public:
  explicit Outliner(CXFile file) : file_(file) {}

  json& found() { return found_; }

  void visit(const Cursor& cursor, Enclosure& scope) {
    // Another file matters only for the globals that it declares.
    const bool is_code = cursor.is_function() || clang_isExpression(cursor.kind()) != 0;
    if (is_code && clang_File_isEqual(cursor.begin().file, file_) == 0) {
      return;
    }
    if (cursor.is_function()) {
      add_lines("functions", cursor.begin().line, cursor.end().line);
      found_["functions"].back().update(
          {{"name", cursor.name()}, {"takes_struct", takes_struct(cursor)}});
      for (const Trait& trait : sites_of(cursor).traits) {
        found_["traits"].push_back({{"name", trait.name},
                                    {"first", trait.first},
                                    {"last", trait.last},
                                    {"clue", trait.words}});
      }
    }
    const std::vector<Cursor> parts = cursor.children();
    if (cursor.is({CXCursor_VarDecl, CXCursor_ParmDecl})) {
      add_variable(cursor, scope);
    } else if (cursor.kind() == CXCursor_LambdaExpr && !parts.back().children().empty()) {
      // The line on which it begins has code of the function around it too.
      add_lines("lambdas", std::max(first_line_in(parts.back()), cursor.begin().line + 1),
                parts.back().children().back().end().line);
    } else if (is_loop(cursor) || cursor.is({CXCursor_IfStmt, CXCursor_SwitchStmt}) ||
               is_conditional(cursor)) {
      add_lines("arms", cursor.begin().line, cursor.end().line);
    }
    if (cursor.kind() == CXCursor_IfStmt && count_bodies(cursor, parts) == 2) {
      add_lines("arms", cursor.begin().line, first_line_in(parts.back()) - 1);
    } else if (cursor.kind() == CXCursor_SwitchStmt) {
      for (const Cursor& part : parts.back().children()) {
        if (is_label(part)) {
          add_lines("arms", cursor.begin().line, first_line_in(part) - 1);
        }
      }
    }
    const bool opens_scope = cursor.kind() != CXCursor_DeclStmt && !is_label(cursor);
    Enclosure own(cursor);
    loops_ += is_loop(cursor) ? 1 : 0;
    for (const Cursor& part : parts) {
      if (clang_Location_isInSystemHeader(clang_getCursorLocation(part.raw())) == 0) {
        visit(part, opens_scope ? own : scope);
      }
    }
    loops_ -= is_loop(cursor) ? 1 : 0;
  }

 private:
  void add_lines(const char* sort, unsigned first, unsigned last) {
    found_[sort].push_back({{"first", first}, {"last", last}});
  }

  void add_variable(const Cursor& declaration, Enclosure& around) {
    const Cursor& scope = around.cursor();
    const std::string name = declaration.name();
    const bool is_parameter = declaration.kind() == CXCursor_ParmDecl;
    json variable = {{"name", "::" + qualified_name(declaration)},
                     {"first", 0},
                     {"last", std::numeric_limits<int>::max()},
                     {"loops", json::array()}};
    bool is_captured = false;
    if (is_parameter && !scope.is_function() && scope.kind() != CXCursor_LambdaExpr) {
      return;
    }
    if (is_parameter || scope.is_statement()) {
      variable.update(
          {{"name", name}, {"first", declaration.begin().line}, {"last", scope.end().line}});
      for (const auto& [owner, effects] : around.bodies()) {
        if (owner.begin().offset <= declaration.begin().offset) {
          continue;
        }
        if (is_loop(owner) && effects.written.count(name) > 0) {
          variable["loops"].push_back(owner.begin().line);
        }
        is_captured |= effects.mentioned.count(name) > 0 && captures_by_reference(owner, name);
      }
    }
    const CX_StorageClass storage = clang_Cursor_getStorageClass(declaration.raw());
    const bool is_pointer = clang_getPointeeType(declaration.type()).kind != CXType_Invalid;
    variable["clues"] = json::array();
    for (const auto& [holds, clue] :
         {std::pair(storage == CX_SC_Static && !is_gpu_shared(declaration), "declared static"),
          std::pair(storage == CX_SC_Extern, "declared extern"),
          std::pair(is_pointer, "reached through a pointer"),
          std::pair(is_parameter, "a parameter"),
          std::pair(loops_ > 0 && !is_loop(scope), "declared in a loop"),
          std::pair(is_captured, "captured by reference")}) {
      if (holds) {
        variable["clues"].push_back(clue);
      }
    }
    found_["variables"].push_back(variable);
  }

  CXFile file_;
  // How many loops lie around the cursor that is being visited.
  int loops_ = 0;
  json found_ = {{"functions", json::array()}};
};

}  // namespace

json outline_of(const Cursor& unit, CXFile file) {
  Outliner outliner(file);
  Enclosure whole(unit);
  outliner.visit(unit, whole);
  return std::move(outliner.found());
}

}  // namespace lanecheck::audit
