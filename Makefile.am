# The driver schedules the scripts itself, as many at a time as make's -j says.
RUN_SUITE = case " $$MAKEFLAGS " in \
	  *" -j "*) jobs=$$(nproc) ;; \
	  *" -j"[0-9]*) jobs=" $$MAKEFLAGS"; jobs=$${jobs\#* -j}; jobs=$${jobs%% *} ;; \
	  *) jobs=1 ;; \
	esac; \
	set -f; exec "$(srcdir)/lib/suite" check JOBS=$$jobs JSON=$(JSON)

check-local:
	@$(RUN_SUITE) $(RUNTESTFLAGS) -- $(TESTS)

record-cores:
	@$(RUN_SUITE) --target_board=cuda-recorder $(RUNTESTFLAGS) -- $(TESTS)

clean-local:
	rm -rf gdb.sum gdb.log results.json lanecheck-build lanecheck-runs

.PHONY: record-cores
