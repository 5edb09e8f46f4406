//! What a game may do by mistake, or in the middle of a level, with no panic.

use super::*;

fn every_sort_of_want() -> [Want; 6] {
    let hunt = Want::of::<Hero>(1.0);
    [
        hunt,
        Want::of::<Gold>(-0.1),
        Want::flock(-0.1, u32::MAX).within(3),
        hunt.weighing(0.1).to(Target::Place(Cell::new(i32::MAX, i32::MIN))),
        hunt.weighing(0.1).to(Target::GoalsBut(0, Cell::new(i32::MIN, 0))).within(u32::MAX),
        Want::of::<String>(f64::NAN),
    ]
}

#[test]
fn an_agent_off_the_grid_stays_put() {
    for cell in [(-1, 0), (40, 40), (i32::MAX, i32::MAX), (i32::MIN, 0)] {
        let mut yard = Yard::new("@.$..aa", &[&every_sort_of_want()]);
        yard.play(1).app.world_mut().spawn((Gold, Position(Cell::new(cell.0, cell.1))));
        yard.app.world_mut().entity_mut(yard.agents[0]).insert(Position(Cell::new(cell.0, cell.1)));
        assert_eq!((yard.play(8).at(0), yard.at(1)), (cell, (1, 0)));
    }
}

#[test]
fn an_agent_whose_goal_is_despawned_stops() {
    let mut yard = Yard::new("@......a", &[&[Want::of::<Hero>(1.0)]]);
    yard.play(2).first::<Hero>().despawn();
    assert_eq!(yard.play(3).at(0), (5, 0));
}

#[test]
fn the_grids_may_be_replaced_or_removed() {
    let mut yard = Yard::new("@.$.......a", &[&every_sort_of_want()]);
    yard.play(1).app.insert_resource(Grids::new(grid_of("...")));
    assert_eq!(yard.play(2).at(0), (9, 0));
    yard.app.world_mut().remove_resource::<Grids>();
    assert_eq!(yard.play(2).at(0), (9, 0));
    yard.app.insert_resource(Grids::new(grid_of(".....#...... ............")));
    assert_eq!(yard.play(4).at(0), (5, 1));
}

#[test]
fn an_agent_that_is_walled_over_steps_out() {
    let mut yard = Yard::new("@....a.", &[&[Want::of::<Hero>(1.0)]]);
    yard.grids().set_tile(GridId(0), Cell::new(5, 0), Tile::WALL);
    assert_ne!(yard.play(1).at(0), (5, 0));
}

#[test]
fn agents_put_in_one_cell_come_apart() {
    let mut yard = Yard::new("@...aaa .......", &[&[Want::of::<Hero>(1.0)]]);
    for agent in yard.agents.clone() {
        yard.app.world_mut().entity_mut(agent).insert(Position(Cell::new(6, 0)));
    }
    yard.play(8);
    let mut ends = [0, 1, 2].map(|agent| yard.at(agent));
    ends.sort_unstable();
    assert_eq!(ends, [(0, 1), (1, 0), (1, 1)]);
}

#[test]
fn one_that_is_no_longer_an_agent_has_no_next_step() {
    let mut yard = Yard::new("@......a", &[&[Want::of::<Hero>(1.0)]]);
    let agent = yard.agents[0];
    yard.play(2).app.world_mut().entity_mut(agent).remove::<Weights>().insert(Position(Cell::new(7, 0)));
    assert_eq!(yard.play(2).at(0), (7, 0));
}

#[test]
fn an_attractor_may_be_removed_or_lack_the_plugin() {
    let mut yard = Yard::new("@......a", &[&[Want::of::<Hero>(1.0)]]);
    yard.play(2).app.world_mut().remove_resource::<Attractor<Hero>>();
    assert_eq!(yard.play(2).at(0), (5, 0));
    downhill::steering::fill_maps(App::new().add_attractor::<Hero>().world_mut());
}

#[test]
fn a_want_that_must_be_left_out_is_warned_of_once() {
    static WARNINGS: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    struct Silver;
    let mut yard = Yard::new("@...ab", &[&[Want::of::<Silver>(1.0)], &[Want::of::<Hero>(1.0); 33]]);
    let handler = |error: BevyError, _| WARNINGS.lock().unwrap().push(error.to_string());
    yard.app.insert_resource(bevy::ecs::error::FallbackErrorHandler(handler));
    yard.agent(0).grid = GridId(4);
    yard.play(3);
    let warnings = WARNINGS.lock().unwrap().concat();
    assert_eq!(
        ["Silver is left out", "more than 32 wants", "GridId(4)"]
            .map(|words| warnings.matches(words).count()),
        [1, 1, 1]
    );
}
