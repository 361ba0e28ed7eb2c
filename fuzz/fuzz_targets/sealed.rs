#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    tilevault_fuzz::sealed(input);
});
