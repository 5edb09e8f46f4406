//! Getting past those who are slow, solid, large or of another flock.

use super::*;

#[test]
fn two_slow_agents_pass_each_other_out_of_phase() {
    for width in 1..4 {
        for length in 6..10 {
            let rows = format!(
                "a{}b {}",
                ".".repeat(length),
                format!("{} ", ".".repeat(length + 2)).repeat(width - 1)
            );
            let mut yard = Yard::new(&rows, &[&to(length as i32 + 1, 0), &to(0, 0)]);
            for round in 0..40 {
                (yard.agent(0).steps, yard.agent(1).steps) = (round % 2, 1 - round % 2);
                yard.play(1);
            }
            assert_eq!((yard.at(0), yard.at(1)), ((length as i32 + 1, 0), (0, 0)), "{rows}");
        }
    }
}

#[test]
fn one_that_never_has_a_step_is_never_moved_and_is_gone_round() {
    let mut yard = Yard::new("a.b.$ .###. .....", &[&[Want::of::<Gold>(1.0)], &[]]);
    yard.agent(1).steps = 0;
    assert_eq!((yard.play(20).at(0), yard.at(1)), ((4, 0), (2, 0)));
}

#[test]
fn a_solid_on_the_straight_line_is_gone_round() {
    let mut yard = Yard::new("....... a..0..$ .......", &[&[Want::of::<Gold>(1.0)]]);
    yard.app.insert_resource(Grids::new(Grid::new(7, 3, Moves::Four)));
    assert_eq!(yard.play(12).at(0), (6, 1));
}

#[test]
fn a_whole_queue_finds_the_other_door() {
    let mut yard = Yard::new("aa..0...@ aa..#.... ....#.... .........", &[&[Want::of::<Hero>(1.0)]]);
    yard.play(45);
    assert!((0..4).all(|agent| yard.at(agent).0 > 5));
}

#[test]
fn a_guard_lets_by_only_whom_the_rule_says() {
    for (flock, rule, end) in [
        (0, MayPass::OWN_FLOCK, 6),
        (1, MayPass::OWN_FLOCK, 2),
        (1, MayPass::ANYONE, 6),
        (0, MayPass(|_, _| false), 2),
    ] {
        let mut yard = Yard::new("a..b..$", &[&[Want::of::<Gold>(1.0)], &to(3, 0)]);
        yard.app.insert_resource(rule);
        yard.agent(1).flock = flock;
        assert_eq!((yard.play(20).at(0), yard.at(1)), ((end, 0), (3, 0)));
    }
}

#[test]
fn a_refused_step_holds_back_those_who_counted_on_it() {
    // The first of a queue, and one of two who trade places.
    for (rows, refuser, ends) in
        [("@..aaa.b", 0, vec![3, 4, 5, 7]), ("@..aaa.b", 1, vec![2, 4, 5, 7]), ("@.ca.$", 1, vec![2, 3])]
    {
        let mut yard = Yard::new(rows, &[&[Want::of::<Hero>(1.0)], &[], &[Want::of::<Gold>(1.0)]]);
        let refuser = yard.agents[refuser];
        let refuse = move |mut steps: Query<&mut NextStep>| {
            assert!(steps.get_mut(refuser).unwrap().0.take().is_some())
        };
        yard.app.add_systems(Turn, refuse.in_set(SteeringSystems::Refuse));
        yard.play(1);
        assert_eq!(Vec::from_iter((0..ends.len()).map(|agent| yard.at(agent).0)), ends, "{rows}");
    }
}

#[test]
fn two_enemies_who_meet_stand_still() {
    for start in [(9, 9), (8, 3), (2, 9), (9, 1)] {
        let mut yard = Yard::new("ab", &[&[Want::of::<Gold>(1.0)], &[Want::of::<Hero>(1.0)]]);
        yard.app.insert_resource(Grids::new(Grid::new(10, 10, Moves::Octile)));
        yard.agent(1).flock = 1;
        yard.app.world_mut().entity_mut(yard.agents[0]).insert(Hero);
        yard.app.world_mut().entity_mut(yard.agents[1]).insert((Gold, Position(start.into())));
        let met = (yard.play(7).at(0), yard.at(1));
        assert_eq!(Cell::from(met.0).steps_to(met.1.into()), 1);
        assert!((0..10).all(|_| (yard.play(1).at(0), yard.at(1)) == met), "{start:?}");
    }
}
