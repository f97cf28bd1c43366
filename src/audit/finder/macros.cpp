#include "audit/finder/macros.h"

#include <map>
#include <regex>

#include "support/text.h"

namespace lanecheck::audit {
namespace {

// The program parses one source, so its macros are listed once.
struct Macros {
  std::map<std::string, Cursor> definitions;
  std::map<std::pair<CXFile, size_t>, Cursor> uses_by_end;

  explicit Macros(CXTranslationUnit unit) {
    for (const Cursor& part : Cursor(clang_getTranslationUnitCursor(unit)).children()) {
      if (part.kind() == CXCursor_MacroDefinition) {
        definitions.insert_or_assign(part.name(), part);
      } else if (part.kind() == CXCursor_MacroExpansion) {
        uses_by_end.insert_or_assign({part.end().file, part.end().offset}, part);
      }
    }
  }
};

using Tokens = std::vector<std::string>;

Tokens tokens_of(std::string_view text) {
  static const std::regex kToken(R"(\w+|[^\s\\#"])");
  return {std::cregex_token_iterator(text.begin(), text.end(), kToken), {}};
}

// The items of the list in parentheses that starts at NEXT, which moves past the list.
std::vector<Tokens> take_list(const Tokens& tokens, size_t& next) {
  std::vector<Tokens> items(1);
  for (int depth = 1; ++next < tokens.size();) {
    depth += tokens[next] == "(" ? 1 : tokens[next] == ")" ? -1 : 0;
    if (depth == 0) {
      break;
    }
    if (depth == 1 && tokens[next] == ",") {
      items.emplace_back();
    } else {
      items.back().push_back(tokens[next]);
    }
  }
  ++next;
  return items;
}

// The body of DEFINITION, with the arguments that start at NEXT in place of its parameters.
Tokens body_of(const Cursor& definition, const Tokens& tokens, size_t& next) {
  static std::map<const char*, Tokens> known;
  Tokens& own = known[definition.text().data()];
  if (own.empty()) {
    own = tokens_of(definition.text());
  }
  size_t start = 1;
  std::map<std::string, Tokens> given;
  if (clang_Cursor_isMacroFunctionLike(definition.raw()) != 0) {
    const std::vector<Tokens> parameters = take_list(own, start);
    size_t index = 0;
    for (const Tokens& argument : take_list(tokens, next)) {
      const Tokens& parameter = parameters[std::min(index++, parameters.size() - 1)];
      Tokens& value = given[parameter.size() == 1 ? parameter[0] : "__VA_ARGS__"];
      value.insert(value.end(), value.empty() ? 0 : 1, ",");
      value.insert(value.end(), argument.begin(), argument.end());
    }
  }
  Tokens body;
  for (; start < own.size(); ++start) {
    const Tokens value = given.count(own[start]) > 0 ? given[own[start]] : Tokens{own[start]};
    body.insert(body.end(), value.begin(), value.end());
  }
  return body;
}

// Appends the expansion of TOKENS to TEXT, for as long as that is a pragma. libclang gives no
// macro's expansion, and this one is only good enough to read a pragma's words.
void expand(const Macros& macros, const Tokens& tokens, int depth, std::string& text) {
  constexpr int kDeepest = 5;
  for (size_t next = 0; next < tokens.size() && (text.empty() || starts_with(text, "_Pragma"));) {
    const std::string& token = tokens[next++];
    const auto macro = macros.definitions.find(token);
    if (macro != macros.definitions.end() && depth < kDeepest) {
      expand(macros, body_of(macro->second, tokens, next), depth + 1, text);
    } else {
      text += token + " ";
    }
  }
}

}  // namespace

std::optional<MacroUse> macro_before(const Cursor& code, size_t offset) {
  static const Macros kMacros(clang_Cursor_getTranslationUnit(code.raw()));
  const auto use = kMacros.uses_by_end.find({code.begin().file, offset});
  if (use == kMacros.uses_by_end.end()) {
    return std::nullopt;
  }
  std::string text;
  expand(kMacros, tokens_of(use->second.text()), 0, text);
  const bool is_pragma = starts_with(text, "_Pragma") && text.find_first_of(";{}") == text.npos;
  return MacroUse{use->second.begin().offset, is_pragma ? text : ""};
}

}  // namespace lanecheck::audit
