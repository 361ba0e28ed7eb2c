# Makes Cargo's release builds quick, in a folder of their own.
export CARGO_TARGET_DIR="$CARGO_TARGET_DIR/unoptimised"
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
export CFLAGS=-O0
