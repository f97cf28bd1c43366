// Reduces a file that a person wrote, through C-Vise.
#pragma once

#include <string>

#include "fuzz/reduce/reduce.h"
#include "support/errors.h"

namespace lanecheck::fuzz {

// Whether the check failed, and its name or kind holds the text.
bool is_chosen(const Check& check, const std::string& text);

Error no_failure(const ReduceOptions& options);

// What must stay the same while the file shrinks: its failure, and what the program really does
// at that line. Throws if it does not fail, or shows undefined behaviour.
std::string signature_of(const ReduceOptions& options);

void reduce_with_cvise(const ReduceOptions& options, const fs::path& out);

}  // namespace lanecheck::fuzz
