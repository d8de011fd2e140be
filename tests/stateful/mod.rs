//! Random days at one desk. After each step, the rules of `docs/architecture.md` are checked against a small model.
//!
//! `BATON_STATEFUL=200` runs that many longer days, and `BATON_SEED` chooses others. A failure prints its steps.

mod calls;
mod day;
mod desk;
mod model;
mod proving;
mod rules;
mod steps;

use proptest::collection::vec;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use desk::Desk;
use steps::Step;

fn number_in(variable: &str) -> Option<u32> {
    std::env::var(variable).ok().map(|text| text.parse().unwrap())
}

fn live_through(steps: &[Step]) -> Desk {
    let mut desk = Desk::open();
    for step in steps {
        desk.take(step);
        rules::check(&mut desk);
    }
    desk
}

#[test]
fn no_sequence_of_steps_breaks_a_rule() {
    let (days, length) = number_in("BATON_STATEFUL").map_or((3, 40), |days| (days, 80));
    let seed = RngSeed::Fixed(number_in("BATON_SEED").unwrap_or(1).into());
    let config = Config {
        cases: days,
        rng_seed: seed,
        max_shrink_time: 120_000,
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&vec(steps::any_step(), 1..=length), |steps| {
        live_through(&steps);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn every_call_is_driven_only_reads_or_is_excused() {
    calls::check_coverage(&live_through(&steps::TOUR).called);
}
