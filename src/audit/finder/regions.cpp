#include "audit/finder/regions.h"

#include <algorithm>
#include <memory>
#include <regex>

#include "audit/finder/effects.h"
#include "audit/finder/macros.h"
#include "support/text.h"

namespace lanecheck::audit {
namespace {

bool has_words(const std::string& pragmas, const std::string& words) {
  return !pragmas.empty() &&
         std::regex_search(pragmas, std::regex("\\b(omp|acc)\\b[^#]*?\\b(" + words + ")\\b"));
}

// Whether a clause that matches CLAUSES lists NAME.
bool lists(const std::string& pragmas, const std::string& clauses, const std::string& name) {
  return has_words(pragmas, "(" + clauses + ")\\s*\\([^)]*\\b" + name);
}

// The variables that the loops in STATEMENT count with. A thread has its own.
Names counters_in(const Cursor& statement) {
  Names counters;
  statement.walk([&](const Cursor& cursor) {
    if (cursor.kind() == CXCursor_ForStmt) {
      const std::string pragmas = pragmas_above(cursor);
      if (shares_a_loop(pragmas)) {
        counters.insert(assigned_by(cursor.children().front()));
      }
    }
    return true;
  });
  return counters;
}

// Whether an #if has taken out the text at OFFSET in the file of CODE.
bool is_skipped(const Cursor& code, size_t offset) {
  const std::unique_ptr<CXSourceRangeList, void (*)(CXSourceRangeList*)> skipped(
      clang_getSkippedRanges(clang_Cursor_getTranslationUnit(code.raw()), code.begin().file),
      clang_disposeSourceRangeList);
  return std::any_of(skipped->ranges, skipped->ranges + skipped->count, [&](CXSourceRange range) {
    return place_of(clang_getRangeStart(range)).offset <= offset &&
           offset < place_of(clang_getRangeEnd(range)).offset;
  });
}

bool is_kernel(const Cursor& code) {
  const std::vector<Cursor> parts = code.children();
  const std::string_view head = code.text().substr(0, code.text().find('('));
  if (code.kind() == CXCursor_LambdaExpr) {
    return head.find("KOKKOS_") != head.npos || head.find("__device__") != head.npos;
  }
  return std::any_of(parts.begin(), parts.end(), [](const Cursor& part) {
    return part.is({CXCursor_CUDAGlobalAttr, CXCursor_CUDADeviceAttr});
  });
}

}  // namespace

bool offloads(const std::string& pragmas) {
  return (has_words(pragmas, "target(?!\\s+(data|enter|exit|update))|kernels") &&
          !has_words(pragmas, "declare")) ||
         (has_words(pragmas, "parallel|serial") &&
          std::regex_search(pragmas, std::regex("[Pp]ragma\\W+acc\\b")));
}

std::vector<Cursor> kernels_in(const Cursor& function) {
  if (is_kernel(function)) {
    return {function};
  }
  std::vector<Cursor> kernels;
  function.walk([&](const Cursor& code) {
    const bool is_one = code.kind() == CXCursor_LambdaExpr
                            ? is_kernel(code)
                            : !code.is_function() && offloads(pragmas_above(code));
    if (is_one) {
      kernels.push_back(code);
    }
    return !is_one;
  });
  return kernels;
}

std::string pragmas_above(const Cursor& statement) {
  std::string_view above = statement.file_text().substr(0, statement.begin().offset);
  const auto take_line = [&above] {
    const size_t end = above.rfind('\n');
    const std::string_view line = trimmed(above.substr(end + 1));
    above = above.substr(0, end == std::string_view::npos ? 0 : end);
    return std::string(line);
  };
  std::string pragmas;
  while (const auto macro = macro_before(statement, above.find_last_not_of(" \t\r\n") + 1)) {
    const std::string_view before = above.substr(0, macro->offset);
    if (macro->pragma.empty() || !trimmed(before.substr(before.rfind('\n') + 1)).empty()) {
      break;
    }
    pragmas += macro->pragma;
    above = before;
  }
  for (std::string line = take_line(); !above.empty() || !line.empty(); line = take_line()) {
    while (ends_with(trimmed(above.substr(above.rfind('\n') + 1)), "\\")) {
      line.insert(0, take_line() + " ");
    }
    const bool is_comment = starts_with(line, "//") || starts_with(line, "/*") ||
                            starts_with(line, "* ") || starts_with(line, "*/");
    if (starts_with(line, "_Pragma") ||
        (starts_with(line, "#") && starts_with(trimmed(line.substr(1)), "pragma"))) {
      // The real compiler may take the other arm of the #if, so a trace of the pragma stays.
      pragmas += is_skipped(statement, above.size() + 1) ? "# " : line + " ";
    } else if (!line.empty() && line[0] != '#' && !is_comment) {
      break;
    }
  }
  return pragmas;
}

bool starts_region(const std::string& pragmas) {
  return has_words(pragmas, "\\w+") || ends_with(pragmas, "# ");
}

bool depends_on_schedule(const std::string& pragmas) {
  return has_words(pragmas,
                   "task|taskloop|sections?|single|async|schedule\\s*\\([^)]*(dynamic|guided|"
                   "runtime|auto)");
}

bool shares_a_loop(const std::string& pragmas) {
  return has_words(pragmas, "for|loop|distribute|simd");
}

int collapsed_loops(const std::string& pragmas) {
  std::smatch count;
  const bool has_count = std::regex_search(pragmas, count, std::regex(R"(collapse\s*\(\s*(\d))"));
  return has_count ? std::stoi(count[1]) : 1;
}

Scope scope_in_region(Scope scope, const std::string& pragmas, const Cursor& statement) {
  const bool is_offloaded = offloads(pragmas);
  const bool starts_threads = has_words(pragmas, "parallel|teams|kernels");
  if (!is_offloaded && !starts_threads && !shares_a_loop(pragmas)) {
    return scope;
  }
  const Effects effects = effects_of(statement);
  const Names counters = counters_in(statement);
  const auto is_unused = [&](const Variable& one) {
    return effects.mentioned.count(one.name) == 0;
  };
  // What a region does not use is not copied to its device, nor may it be named if there is no
  // default.
  if (is_offloaded || has_words(pragmas, "default")) {
    scope.erase(std::remove_if(scope.begin(), scope.end(), is_unused), scope.end());
  }
  for (Variable& variable : scope) {
    const std::string& name = variable.name;
    if (!variable.left_out.empty() && variable.left_out != "unset" &&
        variable.left_out != "written by others") {
      continue;
    }
    if (lists(pragmas, "firstprivate|reduction", name)) {
      variable.left_out = "";
      variable.trait = has_words(pragmas, "inscan") ? "part of a scan" : "a thread's own copy";
    } else if (lists(pragmas, "private|lastprivate|linear", name) || counters.count(name) > 0) {
      variable.left_out = "unset";
      variable.trait = "a thread's own copy";
    } else if (starts_threads && (effects.written.count(name) + effects.escaped.count(name)) > 0) {
      variable.left_out = "written by others";
    } else if (starts_threads && is_unused(variable)) {
      variable.trait = "not used in its region";
    }
  }
  return scope;
}

}  // namespace lanecheck::audit
