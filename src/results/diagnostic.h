// Results as a compiler would word them.
#pragma once

#include <string>

#include "results/results.h"

namespace lanecheck {

// One line: the kind of failure, and what went wrong.
std::string summarize_check(const Check& check);

// What CHECK has in common with the others of its group.
std::string cause_of(const Check& check);

// Several lines: place, kind, source line, expected, seen and the lanes that differ.
// PLAIN leaves colour out whatever the terminal is.
std::string describe_check(const Check& check, bool plain = false);

// "cuda-gdb 13.0, nvcc 13.0.88, NVIDIA H100 (sm_90), driver 580.1", with the compilers that ran.
std::string describe_board(const Results& results, const Board& board);

// "3 passed, 1 failed".
std::string describe_counts(const std::map<std::string, int>& counts);

// How many of the executed lines an audit has compared, in all and in at most MOST_ROWS places. A
// kernel with no comparison is always named. Results of earlier releases give no text.
std::string describe_coverage(const Audit& audit, size_t most_rows);

// What an audit has compared and what it has left out, in one or two whole lines.
std::string describe_audit(const Audit& audit);

// Nothing, unless FUNCTION has optimized code with variables.
std::string describe_availability(const AuditedFunction& function);

void print_warning(const std::string& warning);

// Prints, on standard error, what kept the run from testing, and its warnings.
void print_complaints(const Results& results);

// Prints every failure, the complaints, and a last line for each board.
void print_results(const Results& results);

}  // namespace lanecheck
