#include "audit/finder/definitions.h"

#include <algorithm>
#include <cctype>

#include "audit/finder/effects.h"
#include "audit/finder/regions.h"
#include "audit/finder/sites.h"
#include "audit/finder/variables.h"

namespace lanecheck::audit {
namespace {

enum class Use { kRead, kWrite, kUnknown };

Local local_of(const Cursor& declaration) {
  return {declaration.place().offset, declaration.name()};
}

// The first character from OFFSET on that is no space, in the file of CODE.
char next_character(const Cursor& code, unsigned offset) {
  const std::string_view text = code.file_text();
  const size_t found = text.find_first_not_of(" \t\r\n", offset);
  return found == std::string_view::npos ? '\0' : text[found];
}

bool has_braces(const Cursor& statement) {
  return statement.kind() == CXCursor_CompoundStmt && statement.text().substr(0, 1) == "{";
}

Place after_brace(const Cursor& block) {
  Place place = block.begin();
  ++place.offset;
  return place;
}

// Whether OUTER stands for the very object INNER, or for a part of it.
bool is_same_object(const Cursor& outer, const Cursor& inner) {
  const bool is_array = clang_getArrayElementType(inner.bare().type()).kind != CXType_Invalid;
  return outer.is({CXCursor_ParenExpr, CXCursor_ConditionalOperator}) ||
         (outer.is({CXCursor_UnexposedExpr, CXCursor_ArraySubscriptExpr}) && is_array) ||
         (outer.kind() == CXCursor_MemberRefExpr &&
          outer.referenced().kind() == CXCursor_FieldDecl);
}

// What is done with the variable that the last of PATH names. The others enclose it. In a template,
// an operand that is only read has no conversion around it.
Use use_of(const std::vector<Cursor>& path) {
  size_t depth = path.size() - 1;
  while (depth > 0 && is_same_object(path[depth - 1], path[depth])) {
    --depth;
  }
  if (depth == 0) {
    return Use::kRead;
  }
  const Cursor& object = path[depth];
  const Cursor& user = path[depth - 1];
  const bool is_first = user.children().front().end().offset == object.end().offset;
  if (is_first && changes_operand(user)) {
    return Use::kWrite;
  }
  const auto read_if = [](bool is_read) { return is_read ? Use::kRead : Use::kUnknown; };
  if (clang_getArrayElementType(object.type()).kind != CXType_Invalid) {
    return read_if(user.is({CXCursor_UnaryExpr, CXCursor_LambdaExpr}));
  }
  switch (user.kind()) {
    case CXCursor_UnexposedExpr:
      return read_if(object.type().kind != CXType_Record ||
                     clang_isConstQualifiedType(user.type()) != 0 ||
                     clang_equalTypes(user.type(), object.type()) != 0);
    case CXCursor_BinaryOperator:
      return read_if(is_first || object.type().kind != CXType_Unexposed ||
                     clang_getCursorBinaryOperatorKind(user.raw()) != CXBinaryOperator_Shr);
    case CXCursor_UnaryOperator:
      return read_if(clang_getCursorUnaryOperatorKind(user.raw()) != CXUnaryOperator_AddrOf);
    case CXCursor_VarDecl:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
      return read_if(user.type().kind != CXType_LValueReference &&
                     user.text().find('&') >= object.begin().offset - user.begin().offset);
    default:
      return read_if(user.is({CXCursor_CompoundAssignOperator, CXCursor_ArraySubscriptExpr,
                              CXCursor_UnaryExpr, CXCursor_LambdaExpr, CXCursor_ReturnStmt}));
  }
}

class Collector {
 public:
  Definitions collect(const Cursor& function, const std::set<unsigned>& broken_lines) {
    enter_function(function);
    lose_on_broken_lines(function, broken_lines);
    return found_;
  }

 private:
  void enter_function(const Cursor& function) {
    const unsigned outer = std::exchange(boundary_, function.begin().offset);
    std::set<Local> parameters;
    for (const Cursor& part : function.children()) {
      if (part.kind() == CXCursor_ParmDecl) {
        parameters.insert(local_of(part));
      } else if (has_braces(part)) {
        found_.bodies.push_back({after_brace(part).offset, part.end().offset, true});
        found_.places.push_back({after_brace(part), "statement", std::exchange(parameters, {})});
        visit(part, function, 0);
      } else if (part.is_statement()) {
        found_.bodies.push_back({part.begin().offset, part.end().offset, false});
        visit(part, function, 0);
      } else {
        lose(written_by(part));
      }
    }
    lose(parameters);
    boundary_ = outer;
  }

  // Nothing may be put into the heads of the next FIXED_LOOPS loops.
  void visit(const Cursor& statement, const Cursor& parent, int fixed_loops) {
    const unsigned outer = boundary_;
    if (const std::string pragmas = pragmas_above(statement); starts_region(pragmas)) {
      boundary_ = statement.begin().offset;
      found_.bodies.push_back({boundary_, statement.end().offset, false});
      fixed_loops = statement.kind() == CXCursor_ForStmt ? collapsed_loops(pragmas) : 0;
    }
    const std::vector<Cursor> children = statement.children();
    const size_t bodies = statement.kind() == CXCursor_CompoundStmt
                              ? children.size()
                              : count_bodies(statement, children);
    const auto first_body = children.end() - static_cast<long>(bodies);
    // The statements of a macro all lie where it is used.
    const bool is_written_out = parent.begin().offset < statement.begin().offset;
    const bool is_loop = statement.kind() == CXCursor_ForStmt;
    if (bodies == 0) {
      define_by_statement(statement, is_written_out && outer == boundary_);
    } else {
      define_by_heads(statement, {children.begin(), first_body}, children.back(),
                      is_written_out && fixed_loops == 0);
    }
    for (auto body = first_body; body != children.end(); ++body) {
      visit(*body, statement, std::max(0, fixed_loops - (is_loop ? 1 : 0)));
    }
    boundary_ = outer;
  }

  void define_by_statement(const Cursor& statement, bool is_open) {
    const Place end = statement.end();
    if (statement.kind() == CXCursor_DeclStmt) {
      const bool ends_here = end.offset > 0 && next_character(statement, end.offset - 1) == ';';
      define(written_by(statement), is_open && ends_here, end, "statement");
    } else {
      const bool ends_here = next_character(statement, end.offset) == ';';
      define(written_by(statement), is_open && ends_here && !statement.is_statement(), end,
             "after");
    }
  }

  // What the head of a loop sets is looked at before its condition, or else in its BODY.
  void define_by_heads(const Cursor& statement, const std::vector<Cursor>& heads,
                       const Cursor& body, bool is_open) {
    const bool is_loop = is_open && statement.kind() == CXCursor_ForStmt;
    for (auto head = heads.begin(); head != heads.end(); ++head) {
      const std::string_view before = statement.file_text().substr(0, head->begin().offset);
      const bool is_start = before.find_last_not_of(" \t\r\n") == before.rfind('(');
      const bool is_step = next_character(*head, head->end().offset) == ')';
      const auto next = std::next(head);
      if (head->kind() == CXCursor_VarDecl) {
        define(written_by(*head),
               is_open && statement.kind() == CXCursor_CXXForRangeStmt && has_braces(body),
               after_brace(body), "statement");
      } else if (head->kind() == CXCursor_DeclStmt && next != heads.end()) {
        define(written_by(*head), is_loop && next_character(*next, next->end().offset) == ';',
               next->begin(), "before");
      } else {
        define(written_by(*head), is_loop && !head->is_statement() && (is_start || is_step),
               head->end(), "after");
      }
    }
  }

  void define(const std::set<Local>& locals, bool has_place, const Place& place, const char* form) {
    if (!has_place) {
      lose(locals);
    } else if (!locals.empty()) {
      found_.places.push_back({place, form, locals});
    }
  }

  void lose(const std::set<Local>& locals) { found_.lost.insert(locals.begin(), locals.end()); }

  std::set<Local> written_by(const Cursor& code) {
    std::vector<Cursor> path = {code};
    std::set<Local> written;
    scan(path, written);
    return written;
  }

  // The first of two values that one statement gives a local cannot be seen after that statement.
  // Nor is it the local's own thread and call that runs a lambda or a region.
  void scan(std::vector<Cursor>& path, std::set<Local>& written) {
    const Cursor code = path.back();
    const auto note = [&](const Local& local) {
      if (!written.insert(local).second || local.first < boundary_ || is_in_block(path)) {
        found_.lost.insert(local);
      }
    };
    if (code.kind() == CXCursor_LambdaExpr) {
      enter_function(code);
      return;
    }
    if (code.kind() == CXCursor_VarDecl && !starts_unset(code)) {
      note(local_of(code));
    } else if (code.kind() == CXCursor_DeclRefExpr &&
               clang_isConstQualifiedType(code.referenced().type()) == 0) {
      if (const Use use = use_of(path); use == Use::kWrite) {
        note(local_of(code.referenced()));
      } else if (use == Use::kUnknown) {
        found_.lost.insert(local_of(code.referenced()));
      }
    }
    for (const Cursor& child : code.children()) {
      path.push_back(child);
      scan(path, written);
      path.pop_back();
    }
  }

  // An expression may hold a block, with a loop in it.
  static bool is_in_block(const std::vector<Cursor>& path) {
    return std::any_of(path.begin(), path.end(),
                       [](const Cursor& part) { return part.kind() == CXCursor_CompoundStmt; });
  }

  // libclang drops what it cannot parse, so only the text tells what that may change.
  void lose_on_broken_lines(const Cursor& function, const std::set<unsigned>& broken_lines) {
    Names words;
    std::string word;
    unsigned line = function.begin().line;
    Names of_statement;
    bool is_broken = false;
    for (const char letter : broken_lines.empty() ? "" : function.text()) {
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
        word += letter;
        is_broken |= broken_lines.count(line) > 0;
        continue;
      }
      of_statement.insert(std::exchange(word, ""));
      line += letter == '\n' ? 1 : 0;
      if (letter == ';' && std::exchange(is_broken, false)) {
        words.merge(of_statement);
      }
      of_statement = letter == ';' ? Names() : std::move(of_statement);
    }
    function.walk([&](const Cursor& part) {
      if (part.is({CXCursor_VarDecl, CXCursor_ParmDecl}) && words.count(part.name()) > 0) {
        found_.lost.insert(local_of(part));
      }
      return !words.empty();
    });
  }

  Definitions found_;
  // Where the innermost lambda or region starts.
  unsigned boundary_ = 0;
};

}  // namespace

bool Definitions::has_calls_at(unsigned offset) const {
  const auto innermost = std::find_if(bodies.rbegin(), bodies.rend(), [offset](const Body& body) {
    return body.first <= offset && offset <= body.last;
  });
  return innermost != bodies.rend() && innermost->has_calls;
}

Definitions definitions_in(const Cursor& function, const std::set<unsigned>& broken_lines) {
  return Collector().collect(function, broken_lines);
}

}  // namespace lanecheck::audit
