# make coverage   runs the quick tests in a build that counts lines, and prints the coverage of each folder of src/.
# The lines that were missed are listed in build/coverage/lines.txt.

COVERED := $(BUILD)/coverage
.PHONY: coverage

coverage:
	@tools/packages.sh $(TEST_PACKAGES) gcovr
	@mkdir -p $(COVERED) && find $(COVERED) -name '*.gcda' -delete
	+@$(SUBMAKE) test BUILD=$(COVERED) CC=gcc OPTIMISE=-O0 CFLAGS=--coverage LDFLAGS=--coverage
	@gcovr --root . --filter src/ -j $(JOBS) $(COVERED) --txt $(COVERED)/lines.txt --csv $(COVERED)/files.csv
	@awk -F , 'NR > 1 { split($$1, path, "/"); for (i = 0; i < 2; i++) { \
			folder = i ? "src/" path[2] : "src, in all"; lines[folder] += $$2; run[folder] += $$3 } } \
		END { for (folder in lines) printf "%-16s %6d of %6d lines %6.1f%%\n", \
			folder, run[folder], lines[folder], 100 * run[folder] / lines[folder] }' $(COVERED)/files.csv | LC_ALL=C sort
