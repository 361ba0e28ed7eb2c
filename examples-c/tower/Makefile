# Needs Rust, make, a C compiler and SDL 2.0.18 or later.

CARGO ?= cargo
CFLAGS ?= -O1 -g
ROOT = $(abspath ../..)
OUT = $(ROOT)/build/tower
# The debug build: it is quick to make, and fast enough for this game.
BIN = $(abspath $(or $(CARGO_TARGET_DIR),$(ROOT)/target))/debug
SOURCES = $(wildcard *.c)
# A prefix for running the scripted games, such as valgrind.
RUN ?=
SCRIPTED = SDL_VIDEODRIVER=dummy $(RUN) ./tower maps.tv scripted $(CURDIR)/scripts

.PHONY: play check pictures tilevault

play: $(OUT)/tower $(OUT)/maps.tv
	cd $(OUT) && ./tower maps.tv saves

# Each line is a new process, which goes on from the saves of the last. The replay's is a new game.
check: $(OUT)/tower $(OUT)/maps.tv
	rm -rf $(OUT)/scripted
	cd $(OUT) && $(SCRIPTED)/1-climb.txt
	cd $(OUT) && $(SCRIPTED)/2-restart.txt
	cd $(OUT) && echo oops > "scripted/slot 1.tvs" && echo oops > "scripted/slot 2.tvs"
	cd $(OUT) && $(SCRIPTED)/3-damage.txt
	rm -r $(OUT)/scripted
	cd $(OUT) && $(SCRIPTED)/4-replay.txt

# The README's screenshot, and the tiles for Tiled to show. Needs ImageMagick.
pictures: check
	convert $(OUT)/game.bmp $(OUT)/menu.bmp +append -scale 200% -strip $(ROOT)/docs/tower.png
	convert $(OUT)/tiles.bmp -strip maps/tiles.png

tilevault:
	$(CARGO) build --locked --workspace --manifest-path $(ROOT)/Cargo.toml

$(OUT)/maps.tv: tilevault
	@mkdir -p $(OUT)
	$(BIN)/tilevault pack maps -o $@

$(OUT)/tower: $(SOURCES) $(wildcard *.h) ../check.h $(ROOT)/include/tilevault.h | tilevault
	@mkdir -p $(OUT)
	$(CC) -std=c99 -Wall -Wextra -Werror -pedantic $(CFLAGS) -I$(ROOT)/include $(SOURCES) \
		$$(sdl2-config --cflags --libs) -L$(BIN) -ltilevault -Wl,-rpath,$(BIN) -o $@
