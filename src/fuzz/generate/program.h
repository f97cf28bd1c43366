// A generated program as a tree, from which any part can be cut without breaking the rest.
//
// The text of a node has these slots:
//   $0, $1 ...  an operand, in parentheses if it needs them; @0, @1 ... one without them
//   $B          the next body, on a line of its own
//   $N          a suffix that keeps the global names of the programs in one file apart
//   $T, $C, $K  the call trail's parameter, its argument, and its start in the kernel
//   $( and $)   around what a walk visits
//   $L          the kernel's limit on registers
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lanecheck::fuzz {

// Names a node. That of a statement also stands for whatever it declares. 0 is none.
using Id = int;

// Always of type unsigned and free of side effects, so any one can stand for any other.
struct Expression {
  Id id = 0;
  std::string text;
  std::vector<Expression> operands{};
  Id needs = 0;
};

struct Statement;
using Block = std::vector<Statement>;

// Where a global is defined, if its program is compiled as two units.
enum class Unit { kBoth, kFirst, kSecond };

// Functions and globals are statements too.
struct Statement {
  Id id = 0;
  std::string text;
  std::vector<Expression> operands{};
  std::vector<Block> bodies{};
  std::vector<Id> needs{};
  // The arguments of the witness before it, if it has one.
  std::vector<Expression> watched{};
  // For a function: what kind it is, in the words of a finding.
  std::string place{};
  bool checks_callers = false;
  bool walked = false;
  bool removable = true;
  // Whether one of its bodies may take its place.
  bool hoistable = false;
  // The names of the features that it brings in: see features.h.
  std::vector<std::string> features{};
  Unit unit = Unit::kBoth;
  // What the other unit must know of it.
  std::string declaration{};
};

// Raise it with any change that gives a recipe another text.
constexpr int kGeneratorVersion = 2;

constexpr int kDefaultStops = 8;
constexpr int kMostStops = 200;

// By the name of a feature, how likely it is, in percent of what is usual.
using Steering = std::map<std::string, int>;
constexpr int kUsualShare = 100;

// All that decides a program's text.
struct Recipe {
  std::string model;
  std::uint64_t seed = 0;
  std::uint64_t number = 0;
  std::string level = "-O0";
  // About how many stops it may cost.
  int stops = kDefaultStops;
  // Programs that share a binary have one group, which decides how that is built and run.
  std::uint64_t group = 0;
  Steering steering{};

  bool optimized() const { return level != "-O0"; }
  // A release build has no variables to watch, so its program gets a fault instead.
  bool has_fault() const { return level == "release"; }
};

struct Program {
  Recipe recipe;
  Block top;
  std::string launch;
  bool checks_result = true;
  bool reduced = false;
  // Whether it is compiled as two units, and whether its kernel has too few registers.
  bool separate = false;
  bool spills = false;
};

template <typename Item, typename Test>
void erase_where(std::vector<Item>& items, const Test& test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}

// Calls visit for each statement, outer ones first.
template <typename Statements, typename Visit>
void for_each_statement(Statements& block, const Visit& visit) {
  for (auto& statement : block) {
    visit(statement);
    for (auto& body : statement.bodies) {
      for_each_statement(body, visit);
    }
  }
}

// Statements with nothing around them, which a reduction can cut at one stroke.
Statement bundle(Id id, Block statements);
bool is_bundle(const Statement& statement);

// Cuts whatever needs a declaration that is gone, and the globals that nothing needs.
void prune(Program& program);

}  // namespace lanecheck::fuzz
