use std::time::Duration;

use vitrine_core::stage::Effort;

fn effort(seconds: &[(u32, u64)]) -> Effort {
    Effort(seconds.iter().map(|&(id, time)| (id, Duration::from_secs(time))).collect())
}

#[test]
fn pages_that_are_busy_at_once_are_not_taken_for_one_that_hangs() {
    let before = effort(&[(1, 10), (2, 50), (3, 90)]);
    assert_eq!(effort(&[(1, 12), (2, 51), (4, 1)]).since(&before), Duration::from_secs(2));
    assert_eq!(effort(&[(1, 10), (4, 3)]).since(&before), Duration::from_secs(3));
}
