//! Times the worst step and the worst hint of whole runs, from the input to the finished picture.

use super::{Shown, Table};
use crate::format::Parsed;
use crate::format::gauntlet::start;
use crate::gauntlet::{Advice, Event, Sitting};
use crate::ui::shell::Shell;

/// One for each of the shipped companies.
const SEEDS: [u32; 4] = [1, 2, 3, 4];

pub fn bench(shell: &mut Shell, sitting: &mut Sitting) -> Parsed<[u32; 3]> {
    let (mut step, mut redraw, mut suggestion) = (0, 0, 0);
    for seed in SEEDS {
        start(shell.platform, sitting, seed)?;
        let table = &mut Table::new(sitting);
        table.draw(shell.canvas);
        while !table.run.is_over() {
            let mut orders = Advice::from_iter(table.run.enemy_order());
            if orders.is_empty() {
                time(shell, &mut suggestion, &mut |_| orders = table.sitting.advice(Sitting::BEST));
            }
            for order in orders {
                let mut is_new_scene = false;
                time(shell, &mut step, &mut |shell| {
                    let events = table.sitting.play(order).unwrap_or_default();
                    is_new_scene =
                        events.iter().any(|event| matches!(event, Event::Met | Event::Camped));
                    table.catch_up();
                    if !is_new_scene {
                        table.aim_cursor();
                        table.draw(shell.canvas);
                    }
                });
                if is_new_scene {
                    table.change_scene();
                }
                if is_new_scene || table.run.fight.plays.len() == 5 {
                    table.shown = Shown::NOTHING;
                    time(shell, &mut redraw, &mut |shell| table.draw(shell.canvas));
                }
            }
        }
    }
    Ok([step, redraw, suggestion])
}

fn time(shell: &mut Shell, worst: &mut u32, job: &mut dyn FnMut(&mut Shell)) {
    let start = shell.platform.micros();
    job(shell);
    shell.present();
    *worst = shell.platform.micros().wrapping_sub(start).max(*worst);
}
