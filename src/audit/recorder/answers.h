// Keeps the answers to a program's queries about its kernels, or gives them back in a later run.
#pragma once

namespace lanecheck::recorder {

// The run keeps its answers at PATH if there is no such file yet, and else takes them from there.
void use_answers(const char* path);

void answer(const char* query, void* bytes, unsigned long size);

}  // namespace lanecheck::recorder
