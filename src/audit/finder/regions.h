// What the pragmas of OpenMP and OpenACC make of the variables around their statement.
// The source is parsed without OpenMP, because libclang hides what is inside its regions.
#pragma once

#include <string>
#include <vector>

#include "audit/finder/variables.h"

namespace lanecheck::audit {

// The device code in FUNCTION: the whole function, or else its offloaded statements and lambdas.
std::vector<Cursor> kernels_in(const Cursor& function);

// The pragmas that stand right above STATEMENT, as one line.
std::string pragmas_above(const Cursor& statement);

// Whether the statement under PRAGMAS runs on a device.
bool offloads(const std::string& pragmas);

// Whether PRAGMAS may be those of OpenMP or OpenACC.
bool starts_region(const std::string& pragmas);

// Whether the schedule decides which thread runs the statement under PRAGMAS, or in which order.
bool depends_on_schedule(const std::string& pragmas);

// The SCOPE around STATEMENT as its threads have it under PRAGMAS.
Scope scope_in_region(Scope scope, const std::string& pragmas, const Cursor& statement);

// Whether PRAGMAS hand the iterations of a loop to several threads.
bool shares_a_loop(const std::string& pragmas);

// How many nested loops those are.
int collapsed_loops(const std::string& pragmas);

}  // namespace lanecheck::audit
