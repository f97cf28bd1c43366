// A GPU records through printf, whose buffer is small and overwrites itself when it is full.
#pragma once

namespace lanecheck::recorder {

// Gives an NVIDIA GPU room for the record, and for the copy's larger frames. That works only
// before the first kernel that prints. It starts the driver if the program has not.
void raise_limits();

}  // namespace lanecheck::recorder
