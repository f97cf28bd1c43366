#include "fuzz/generate/render.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "fuzz/generate/features.h"
#include "fuzz/generate/generate.h"
#include "fuzz/generate/policy.h"
#include "support/errors.h"
#include "support/text.h"

namespace lanecheck::fuzz {
namespace {

constexpr int kWalkSteps = 8;

constexpr std::string_view kHeading = "// lanecheck fuzz, generator ";
constexpr std::string_view kSourcesLine = "\n// lc-sources: ";
// Stands for the second unit's name until the file has a name of its own.
constexpr const char* kUnnamedUnit = "UNIT";

// What the slots of a statement's text stand for where it is written.
struct Context {
  Origin origin;
  std::string suffix;
  bool has_trail = false;
  bool walked = false;
  bool separate = false;
  bool spills = false;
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
    case 'L':
      return context.spills ? "__launch_bounds__(1024) " : "";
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

// Steps over these would use up a walk and check nothing.
bool is_declaration(const Statement& statement) {
  return statement.bodies.empty() && statement.text.find("$(") == std::string::npos;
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
        bool awaits_walk = statement.walked;
        for (const Statement& inner : *body++) {
          if (awaits_walk && !is_declaration(inner)) {
            line("LC_WALK(" + std::to_string(kWalkSteps) + ");", context.origin);
            awaits_walk = false;
          }
          this->statement(inner, context);
        }
      } else if (text != "} else {" || !body->empty()) {
        if (text = fill(text, statement.operands, context); !text.empty()) {
          line(text, context.origin);
        }
      }
    }
  }

  // Where there are two units, both declare a global and one defines it.
  void global(const Statement& global, const Context& context) {
    if (!context.separate || global.unit == Unit::kBoth) {
      statement(global, context);
      return;
    }
    if (!global.declaration.empty()) {
      line(fill(global.declaration, {}, context), context.origin);
    }
    line(global.unit == Unit::kSecond ? "#ifdef LC_SECOND_UNIT" : "#ifndef LC_SECOND_UNIT");
    statement(global, context);
    line("#endif");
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

bool is_separate(const std::vector<Program>& programs) {
  return std::any_of(programs.begin(), programs.end(),
                     [](const Program& program) { return program.separate; });
}

bool has_feature(const std::vector<Program>& programs, const Odds& odds) {
  return std::any_of(programs.begin(), programs.end(), [&](const Program& program) {
    return features_of(program).count(odds.feature) > 0;
  });
}

Context context_of(const std::vector<Program>& programs, std::size_t index) {
  Context context;
  context.origin = {static_cast<int>(index), 0, "program"};
  context.suffix = programs.size() > 1 ? "_" + std::to_string(index) : "";
  context.separate = is_separate(programs);
  context.spills = programs[index].spills && !context.separate;
  context.has_trail = programs[index].recipe.has_fault();
  for_each_statement(programs[index].top, [&](const Statement& statement) {
    context.has_trail = context.has_trail || statement.checks_callers;
  });
  return context;
}

std::string heading(const std::vector<Program>& programs) {
  const Recipe& recipe = programs.front().recipe;
  std::ostringstream text;
  text << kHeading << kGeneratorVersion << ": " << recipe.model << " " << recipe.level << " seed "
       << recipe.seed << (programs.size() > 1 ? " batch " : " program ") << recipe.number
       << " stops " << recipe.stops << " group " << recipe.group
       << (recipe.steering.empty() ? "" : " steering ") << steering_text(recipe.steering);
  return text.str() + (programs.front().reduced ? ", reduced" : "");
}

std::optional<Recipe> recipe_in(const std::string& heading) {
  if (!starts_with(heading, kHeading)) {
    return std::nullopt;
  }
  std::istringstream words(heading.substr(kHeading.size()));
  Recipe recipe;
  int version = 0;
  std::string label;
  words >> version >> label >> recipe.model >> recipe.level >> label >> recipe.seed >> label >>
      recipe.number >> label >> recipe.stops;
  if (!words || version != kGeneratorVersion || recipe.stops < 1 || recipe.stops > kMostStops) {
    return std::nullopt;
  }
  std::string steering;
  words >> label >> recipe.group >> label >> steering;
  try {
    recipe.steering = parse_steering(steering);
  } catch (const Error&) {
    return std::nullopt;
  }
  return recipe;
}

std::string with_unit_named(std::string text, const std::string& name) {
  if (const std::size_t line = text.find(kSourcesLine); line != std::string::npos) {
    const std::size_t start = line + kSourcesLine.size();
    text.replace(start, text.find('\n', start) - start, name);
  }
  return text;
}

void write_preamble(Writer& writer, const std::vector<Program>& programs) {
  const Recipe& recipe = programs.front().recipe;
  writer.line(heading(programs));
  if (!recipe.has_fault()) {
    writer.line(recipe.optimized() ? "// lc-allow: unavailable moved" : "// lc-allow: unavailable");
  }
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
  if (is_separate(programs)) {
    writer.line(std::string(kSourcesLine.substr(1)) + kUnnamedUnit);
    if (recipe.model == "simt") {
      writer.line("// lc-flags: -rdc=true");
    }
  }
  writer.line(recipe.has_fault() ? "#include <lanecheck/planted.h>"
                                 : "#include <lanecheck/fuzz.h>");
  if (recipe.model == "simt" && has_feature(programs, odds::kHalf)) {
    writer.line("#include <lanecheck/short-floats.h>");
  }
}

}  // namespace

Source render(const std::vector<Program>& programs) {
  const bool separate = is_separate(programs);
  Writer writer;
  writer.anchors = programs.front().recipe.optimized();
  write_preamble(writer, programs);
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const Context context = context_of(programs, index);
    for (const Statement& global : programs[index].top) {
      writer.global(global, context);
    }
  }
  if (separate) {
    writer.line("#ifndef LC_SECOND_UNIT");
  }
  writer.line("int main() {");
  writer.line("lanecheck::Results results;");
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const Context context = context_of(programs, index);
    const std::string launch = fill(programs[index].launch, {}, context);
    if (programs[index].recipe.has_fault()) {
      writer.line("LC_RUN_TO_FAULT(" + launch.substr(0, launch.size() - 1) + ");", context.origin);
      continue;
    }
    writer.line(launch, context.origin);
    if (programs[index].checks_result) {
      writer.line("LC_RESULT(results.take_digest());", context.origin);
    } else if (programs.size() > 1) {
      writer.line("results.take_digest();", context.origin);
    }
  }
  writer.line("}");
  if (separate) {
    writer.line("#endif");
  }
  Source source = writer.take();
  source.separate = separate;
  return source;
}

void write_source(const fs::path& file, const Source& source) {
  std::string unit = file.stem().string();
  std::replace_if(
      unit.begin(), unit.end(),
      [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  unit = "unit-of-" + unit + file.extension().string();
  if (source.separate) {
    const fs::path path = file.parent_path() / unit;
    const std::string text =
        "#define LC_SECOND_UNIT\n#include \"" + file.filename().string() + "\"\n";
    if (fs::exists(path) && read_file(path) != text) {
      throw not_ours(path);
    }
    write_file(path, text);
  }
  write_file(file, with_unit_named(source.text, unit));
}

std::optional<Program> regenerate(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), '\r'), text.end());
  text.erase(0, starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
  const std::optional<Recipe> recipe = recipe_in(text.substr(0, text.find('\n')));
  if (!recipe) {
    return std::nullopt;
  }
  Program program = generate(*recipe);
  const bool is_same = render({program}).text == with_unit_named(text, kUnnamedUnit);
  return is_same ? std::optional(program) : std::nullopt;
}

std::string extension(const Recipe& recipe) { return recipe.model == "simt" ? ".cu" : ".cpp"; }

}  // namespace lanecheck::fuzz
