#![no_main]

libfuzzer_sys::fuzz_target!(|body: &str| {
    for route in [".vitrine/state", ".vitrine/errors"] {
        // Loading the page again lets it report more.
        vitrine_fuzz::WORLD.ask("GET", "", "");
        let answer = vitrine_fuzz::WORLD.ask("POST", route, body).unwrap();
        assert!(!answer.status().is_server_error());
    }
});
