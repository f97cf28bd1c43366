#include "fuzz/generate/render.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "fuzz/generate/generate.h"
#include "support/text.h"

namespace lanecheck::fuzz {
namespace {

constexpr int kWalkSteps = 8;

std::string heading() {
  return "// lanecheck fuzz, generator " + std::to_string(kGeneratorVersion) + ":";
}

// What the slots of a statement's text stand for where it is written.
struct Context {
  Origin origin;
  std::string suffix;
  bool has_trail = false;
  bool walked = false;
};

std::string fill(const std::string& text, const std::vector<Expression>& operands,
                 const Context& context);

std::string operand_text(const Expression& operand, bool bare, const Context& context) {
  const std::string text = fill(operand.text, operand.operands, context);
  return bare || operand.operands.empty() ? text : "(" + text + ")";
}

std::string slot_text(char slot, const Context& context) {
  switch (slot) {
    case 'N':
      return context.suffix;
    case 'T':
      return context.has_trail ? ", lanecheck::Trail trail" : "";
    case 'C':
      return context.has_trail ? ", LC_CALL(trail)" : "";
    case 'K':
      return context.has_trail ? "lanecheck::Trail trail = 0;" : "";
    case '(':
      return context.walked ? "LC_VISIT(" : "";
    default:
      return context.walked ? ")" : "";
  }
}

std::string fill(const std::string& text, const std::vector<Expression>& operands,
                 const Context& context) {
  std::string filled;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '$' && text[at] != '@') {
      filled += text[at];
      continue;
    }
    const bool bare = text[at] == '@';
    const char slot = text[++at];
    filled += std::isdigit(slot) != 0 ? operand_text(operands.at(slot - '0'), bare, context)
                                      : slot_text(slot, context);
  }
  return filled;
}

class Writer {
 public:
  Source take() { return std::move(source_); }

  // Indents by the braces at the line's ends.
  void line(const std::string& text, const Origin& origin = {}) {
    depth_ -= text.front() == '}' ? 1 : 0;
    source_.text.append(text.front() == '#' ? 0 : 2 * depth_, ' ');
    depth_ += text.back() == '{' ? 1 : 0;
    source_.text += text + "\n";
    source_.lines.push_back(origin);
  }

  void statement(const Statement& statement, Context context) {
    context.origin.statement = statement.id;
    if (!statement.place.empty()) {
      context.origin.place = statement.place;
      context.walked = statement.walked;
    }
    witness(statement, context);
    std::istringstream lines(statement.text);
    auto body = statement.bodies.begin();
    for (std::string text; std::getline(lines, text);) {
      if (text == "$B") {
        if (statement.walked) {
          line("LC_WALK(" + std::to_string(kWalkSteps) + ");", context.origin);
        }
        for (const Statement& inner : *body++) {
          this->statement(inner, context);
        }
      } else if (text != "} else {" || !body->empty()) {
        if (text = fill(text, statement.operands, context); !text.empty()) {
          line(text, context.origin);
        }
      }
    }
  }

  bool anchors = false;

 private:
  void witness(const Statement& statement, Context& context) {
    std::string arguments = statement.checks_callers ? ", trail" : "";
    for (const Expression& watched : statement.watched) {
      const std::string text = operand_text(watched, true, context);
      context.origin.watched[text] = watched.id;
      arguments += ", " + text;
    }
    if (arguments.empty()) {
      return;
    }
    line("LC_WITNESS(" + arguments.substr(2) + ");", context.origin);
    if (statement.checks_callers) {
      line("// lc-callers: trail", context.origin);
    }
    if (anchors) {
      line("lanecheck::anchor();", context.origin);
    }
  }

  Source source_;
  std::size_t depth_ = 0;
};

Context context_of(const std::vector<Program>& programs, std::size_t index) {
  Context context;
  context.origin = {static_cast<int>(index), 0, "program"};
  context.suffix = programs.size() > 1 ? "_" + std::to_string(index) : "";
  for_each_statement(programs[index].top, [&](const Statement& statement) {
    context.has_trail = context.has_trail || statement.checks_callers;
  });
  return context;
}

}  // namespace

Source render(const std::vector<Program>& programs) {
  const Recipe& recipe = programs.front().recipe;
  Writer writer;
  writer.anchors = recipe.optimized();
  const bool reduced = programs.front().reduced;
  const char* label = programs.size() > 1 ? " batch " : " program ";
  writer.line(heading() + " " + recipe.model + " " + recipe.level + " seed " +
              std::to_string(recipe.seed) + label + std::to_string(recipe.number) + " stops " +
              std::to_string(recipe.stops) + (reduced ? ", reduced" : ""));
  writer.line(recipe.optimized() ? "// lc-allow: unavailable moved" : "// lc-allow: unavailable");
  if (recipe.model == "openmp") {
    writer.line("// lc-flags: -fopenmp");
  }
  if (recipe.optimized()) {
    writer.line("// lc-optimize: " + recipe.level);
  }
  if (recipe.model == "simt" && programs.size() > 1) {
    // A debugger places every breakpoint anew for each kernel that is loaded by itself.
    writer.line("// lc-env: CUDA_MODULE_LOADING=EAGER");
  }
  writer.line("#include <lanecheck/fuzz.h>");
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const Context context = context_of(programs, index);
    for (const Statement& global : programs[index].top) {
      writer.statement(global, context);
    }
  }
  writer.line("int main() {");
  writer.line("lanecheck::Results results;");
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const Context context = context_of(programs, index);
    writer.line(fill(programs[index].launch, {}, context), context.origin);
    if (programs[index].checks_result) {
      writer.line("LC_RESULT(results.take_digest());", context.origin);
    } else if (programs.size() > 1) {
      writer.line("results.take_digest();", context.origin);
    }
  }
  writer.line("}");
  return writer.take();
}

std::optional<Program> regenerate(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), '\r'), text.end());
  text.erase(0, starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
  if (!starts_with(text, heading())) {
    return std::nullopt;
  }
  std::istringstream words(text.substr(heading().size()));
  Recipe recipe;
  std::string label;
  words >> recipe.model >> recipe.level >> label >> recipe.seed >> label >> recipe.number >>
      label >> recipe.stops;
  if (!words || recipe.stops < 1 || recipe.stops > kMostStops) {
    return std::nullopt;
  }
  Program program = generate(recipe);
  return render({program}).text == text ? std::optional(program) : std::nullopt;
}

std::string extension(const Recipe& recipe) { return recipe.model == "simt" ? ".cu" : ".cpp"; }

}  // namespace lanecheck::fuzz
