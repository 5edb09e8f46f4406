//! Ranges, flight and commitment.

use super::*;

#[test]
fn a_ranged_want_counts_only_within_its_range() {
    let greedy = |range| [Want::of::<Hero>(1.0), Want::of::<Gold>(3.0).within(range)];
    assert_eq!(Yard::new("@.....a...$", &[&greedy(3)]).play(4).at(0), (2, 0));
    assert_eq!(Yard::new("@.....a...$", &[&greedy(5)]).play(4).at(0), (10, 0));
}

#[test]
fn a_flight_passes_the_threat_to_reach_a_far_refuge() {
    let room = "
        ....############################
        a.@.............................
        ....############################";
    assert_eq!(Yard::new(room, &[&[Want::of::<Hero>(-1.0)]]).play(40).at(0), (31, 1));
    assert_eq!(Yard::new(room, &[&[Want::of::<Hero>(-1.0).within(9)]]).play(40).at(0).0, 0);
}

#[test]
fn an_agent_commits_to_its_lead_out_of_a_false_minimum() {
    let timid = [Want::of::<Hero>(1.0), Want::of::<Gold>(-3.0).within(3)];
    assert_eq!(Yard::new("@....$.......a", &[&timid]).play(12).at(0), (1, 0));
}

#[test]
fn a_later_want_serves_when_the_first_is_out_of_reach() {
    let wants = [Want::of::<Hero>(5.0), Want::of::<Gold>(1.0)];
    assert_eq!(Yard::new("@#.a...$", &[&wants]).play(6).at(0), (7, 0));
}

#[test]
fn near_enough_stops_short() {
    assert_eq!(Yard::new("@.......a", &[&[Want::of::<Hero>(1.0).near_enough(3)]]).play(9).at(0), (3, 0));
}

#[test]
fn a_flock_keeps_apart_without_fleeing_itself() {
    let mut yard = Yard::new("....aa....", &[&[Want::flock(-1.0, 3)]]);
    assert_eq!(yard.play(6).at(1).0 - yard.at(0).0, 3);
    assert_eq!(Yard::new("....a....", &[&[Want::flock(-1.0, 3)]]).play(3).at(0), (4, 0));
}

#[test]
fn an_agent_with_no_steps_sits_the_round_out() {
    let mut yard = Yard::new("@....a", &[&[Want::of::<Hero>(1.0)]]);
    yard.app.world_mut().get_mut::<Agent>(yard.agents[0]).unwrap().steps = 0;
    assert_eq!(yard.play(3).at(0), (5, 0));
}

#[test]
fn a_limit_holds_where_a_weight_would_be_walked_through() {
    let timid = [Want::of::<Hero>(1.0), Want::of::<Gold>(-1.0).within(3).as_limit()];
    assert_eq!(Yard::new("@....$.......a", &[&timid]).play(12).at(0), (8, 0));
    let leashed = [Want::of::<Hero>(5.0), Want::of::<Gold>(1.0).near_enough(4).as_limit()];
    assert_eq!(Yard::new("@..........a$", &[&leashed]).play(12).at(0), (8, 0));
}

#[test]
fn new_weights_or_a_new_goal_can_turn_an_agent_back_in_a_corridor() {
    let greedy = [Want::of::<Hero>(1.0), Want::of::<Gold>(5.0).within(6)];
    let mut yard = Yard::new("..$a.......@", &[&greedy[..1]]);
    let agent = yard.agents[0];
    yard.play(2).app.world_mut().entity_mut(agent).insert(Weights::new(greedy));
    assert_eq!(yard.play(3).at(0), (2, 0));

    let mut yard = Yard::new("...a.......@", &[&greedy]);
    yard.play(2).app.world_mut().spawn((Gold, Position(Cell::new(2, 0))));
    assert_eq!(yard.play(3).at(0), (2, 0));
}

/// So many are scored on several threads, and so little gold leaves most of its map blank.
#[test]
fn each_of_a_thin_horde_steps_to_the_lowest_sum() {
    const RANGE: i64 = 5;
    let glyph = |x: usize, y: usize| match (x, y) {
        (1, 1) => '@',
        _ if x.is_multiple_of(3) && y.is_multiple_of(3) => 'a',
        _ if x % 37 == 5 && y % 41 == 7 => '$',
        _ => '.',
    };
    let rows = Vec::from_iter((0..210).map(|y| String::from_iter((0..210).map(|x| glyph(x, y)))));
    let wants = [Want::of::<Hero>(1.0), Want::of::<Gold>(3.0).within(RANGE as u32)];
    let mut yard = Yard::new(&rows.join(" "), &[&wants]);
    let world = yard.app.world_mut();
    let gold = Vec::from_iter(world.query_filtered::<&Position, With<Gold>>().iter(world).map(|at| at.0));
    let sum = |cell: Cell| {
        let to_gold = gold.iter().map(|it| i64::from(it.steps_to(cell))).fold(RANGE, i64::min);
        i64::from(cell.steps_to(Cell::new(1, 1))) + 3 * to_gold
    };
    let places = |yard: &Yard| {
        Vec::from_iter((0..yard.agents.len()).map(|it| yard.at(it)).map(|(x, y)| Cell::new(x, y)))
    };
    let (before, after, mut lured) = (places(&yard), places(yard.play(1)), 0);
    for (from, to) in before.into_iter().zip(after).filter(|(from, _)| from.x > 0 && from.y > 0) {
        let lowest = from.neighbours().into_iter().map(sum).min().unwrap();
        if lowest < sum(from) {
            assert_eq!(sum(to), lowest, "from {from}");
            lured += usize::from(sum(from) - lowest > 1);
        }
    }
    assert!(lured > 100, "{lured}");
}

#[test]
fn a_want_that_is_changed_after_it_was_bound_reads_its_new_map() {
    let changes: [fn(Want) -> Want; 3] = [
        |want| want.weighing(-1.0),
        |want| want.to(Target::Place(Cell::new(11, 0))),
        |want| want.for_same_as(&Want::of::<Gold>(1.0)),
    ];
    for change in changes {
        let mut yard = Yard::new("@....a.....$", &[&[Want::of::<Hero>(1.0)]]);
        let mut agent = yard.play(1).first::<Weights>();
        let want = &mut agent.get_mut::<Weights>().unwrap()[0];
        *want = change(*want);
        assert_eq!(yard.play(9).at(0), (11, 0));
    }
}

fn torn() -> (Yard, [Want; 2]) {
    let wants = [Want::of::<Hero>(1.0), Want::of::<Gold>(3.0).within(4)];
    (Yard::new("......a.$..........@", &[&wants]), wants)
}

#[test]
fn writing_the_same_weights_changes_nothing() {
    let (mut yard, wants) = torn();
    for _ in 0..20 {
        yard.play(1).first::<Weights>().insert(Weights::new(wants));
    }
    assert_eq!(yard.at(0), (18, 0));
}

#[test]
fn a_commitment_holds_in_another_app() {
    let ((mut yard, _), (mut other, _)) = (torn(), torn());
    let commitment = yard.play(4).first::<Weights>().get::<downhill::steering::Commitment>().unwrap().clone();
    assert_eq!(yard.at(0), (10, 0));
    other.first::<Weights>().insert((Position(Cell::new(10, 0)), commitment));
    assert_eq!(other.play(3).at(0), (13, 0));
}

#[test]
fn empty_rounds_change_no_path() {
    let path_after = |rounds| {
        let mut yard = Yard::new("@", &[]);
        yard.app.insert_resource(Grids::new(Grid::new(14, 14, Moves::Four)));
        let agent = (Position(Cell::new(9, 9)), Weights::new([Want::of::<Hero>(1.0)]));
        let agent = yard.play(rounds).app.world_mut().spawn(agent).id();
        yard.agents.push(agent);
        Vec::from_iter((0..8).map(|_| yard.play(1).at(0)))
    };
    assert!(path_after(0) == path_after(1) && path_after(0) == path_after(2));
}
