#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| _ = tilevault_fuzz::patch(input));
