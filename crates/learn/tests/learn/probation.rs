use baton_learn::{Calibration, Probation, Record};

fn after(runs: &[(&str, bool, usize)]) -> Probation {
    let checks = runs.iter().flat_map(|&(category, right, count)| vec![(category.to_owned(), right); count]);
    Probation::of(&Vec::from_iter(checks), 0.98, false)
}

#[test]
fn checks_thin_out_as_they_pass_and_come_back_after_an_error() {
    let shares = [0, 20, 40, 200, 1000].map(|passes| after(&[("a", true, passes)]).share("a", false));
    assert_eq!(shares, [1.0, 1.0, 0.5, 0.1, 0.03]);
    let after_error = after(&[("a", true, 65), ("b", false, 1)]);
    assert!((after_error.share("a", false) - 0.5).abs() < 1e-9, "65 passes less 25");
    assert_eq!([after_error.share("b", false), after_error.share("unseen", false)], [1.0, 1.0]);
    assert_eq!(after_error.share("b", true), 0.03);
    assert_eq!(Probation::of(&[], 0.98, true).share("a", false), 0.03);
}

#[test]
fn a_disproved_category_stops_alone_and_can_recover() {
    assert!(after(&[("a", false, 1)]).stopped().is_empty());
    let stopped = after(&[("b", true, 40), ("a", true, 8), ("a", false, 2)]);
    assert_eq!(Vec::from_iter(stopped.stopped()), [(&"a".to_owned(), &Record { checked: 10, right: 8 })]);
    assert_eq!([stopped.share("a", false), stopped.share("b", false)], [1.0, 0.5]);
    assert!(after(&[("a", false, 2), ("a", true, 30)]).stopped().is_empty());
}

/// 189 of 189 is the shortest run whose Wilson interval begins at 98%, and 73 of 73 at 95%.
#[test]
fn a_new_desk_is_told_twice_the_shortest_proof() {
    let needed = [0.98, 0.95, 1.0].map(|target| Calibration::default().confirmations_needed(target));
    assert_eq!(needed, [Some(380), Some(160), None]);
}

#[test]
fn the_least_sure_are_checked_longest_and_the_rest_at_random() {
    let half_way = after(&[("a", true, 40)]);
    let wanted = [(0.4, 0.9), (0.6, 0.9), (0.6, 0.01)].map(|(rank, draw)| half_way.wants_check("a", false, rank, draw));
    assert_eq!(wanted, [true, false, true]);
    assert!(!Probation::of(&[], 0.98, true).wants_check("a", false, 0.0, 0.9));
}
