// `lanecheck doctor`.
#pragma once

#include "results/driver.h"

namespace lanecheck {

// Says what each board found, and unless QUICK tries a breakpoint with each of its compilers.
int doctor(const DriverOptions& options, bool quick);

}  // namespace lanecheck
