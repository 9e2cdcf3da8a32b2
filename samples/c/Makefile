# Builds the sample against an installed tino. Copy this folder anywhere, then: make && ./mine

mine: mine.c miner.c miner.h
	$(CC) $(CFLAGS) $(filter %.c,$^) $$(pkg-config --cflags --libs tino) -lm $(LDFLAGS) -o $@
