# Needs only Rust, make and a C compiler.

CARGO ?= cargo
CFLAGS ?= -O1 -g
C_RULES = -std=c99 -Wall -Wextra -Werror -pedantic
TARGET_DIR = $(abspath $(or $(CARGO_TARGET_DIR),target))
LIB_DIR = $(TARGET_DIR)/release
# A prefix for running the C examples, such as valgrind.
RUN ?=

EXAMPLES = demo whole_game streaming game_update endless multiplayer

.PHONY: library demo examples tower test bench fuzz header bindings js dist platforms windows lint clean

library:
	$(CARGO) build --release --locked -p tilevault

build/%: examples-c/%.c examples-c/check.h include/tilevault.h | library
	@mkdir -p build
	$(CC) $(C_RULES) $(CFLAGS) -pthread -Iinclude $< -L$(LIB_DIR) -ltilevault -Wl,-rpath,$(LIB_DIR) -o $@

demo: build/demo
	$(RUN) build/demo

examples: $(EXAMPLES:%=build/%)
	cd build && for example in $(EXAMPLES); do $(RUN) ./$$example || exit 1; done

# Needs SDL2.
tower:
	$(MAKE) -C examples-c/tower play

test:
	$(CARGO) test --workspace --locked -- $(TEST_FLAGS)

# The empty CFLAGS overrides .cargo/config.toml, so that the peer is zstd with all its levels.
bench:
	CFLAGS= $(CARGO) bench --locked -p tilevault --bench peers -- $(BENCH_FLAGS)

# Needs cargo-fuzz.
fuzz:
	fuzz/run

header:
	TILEVAULT_WRITE_HEADER=1 $(CARGO) test --test header

# Needs Python.
bindings:
	python3 bindings/generator/generate.py

# docs/javascript.md says what it needs.
js:
	bindings/js/build

# Needs CMake and Python.
dist:
	packaging/dist

# docs/engines.md says what these two need.
platforms:
	tests/platforms/run aarch64 wasm32 emscripten

windows:
	tests/platforms/run windows

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings

clean:
	$(CARGO) clean
	rm -rf build dist
