# These settings decide what runs and what fails, so they also count as variables of make, outside RUNTESTFLAGS.
MAKE_SETTINGS = BASELINE ONLY CAPABILITY FAILED KNOWN_FAILURES MIN_CHECKS FAIL_ON_SKIP ALLOWED_SKIPS FAIL_ON_KPASS \
  GDB_TREE VIA FULL_GPU

# The driver schedules the scripts itself, as many at a time as make's -j says.
RUN_SUITE = case " $$MAKEFLAGS " in \
	  *" -j "*) jobs=$$(nproc) ;; \
	  *" -j"[0-9]*) jobs=" $$MAKEFLAGS"; jobs=$${jobs\#* -j}; jobs=$${jobs%% *} ;; \
	  *) jobs=1 ;; \
	esac; \
	set -f; set --; for name in $(MAKE_SETTINGS); do \
	  if value=$$(printenv $$name); then set -- "$$@" "$$name=$$value"; fi; \
	done; \
	exec "$(srcdir)/lib/suite" check JOBS=$$jobs JSON=$(JSON) "$$@"

check-local:
	@$(RUN_SUITE) $(RUNTESTFLAGS) -- $(TESTS)

record-cores:
	@$(RUN_SUITE) --target_board=cuda-recorder $(RUNTESTFLAGS) -- $(TESTS)

clean-local:
	"$(srcdir)/lib/suite" clean

.PHONY: record-cores
