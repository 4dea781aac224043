//! Spending gold in camp: heal, then fill out a company, then train.

use super::Advice;
use crate::gauntlet::rules::{Camp, Company, Content, MAX_RANK, Order, Role, Run, Square};

pub fn plan(content: &Content, run: &Run, advice: &mut Advice) {
    let mut camp = run.camp;
    let mut give = |camp: &mut Camp, order| {
        let after = camp.after(content, order);
        after.map(|after| (*camp = after, advice.push(order))).is_ok()
    };
    let hires = &closest_company(content, run).hires;
    for square in hires.iter().map(|hire| hire.1).chain(Square::all()) {
        give(&mut camp, Order::Heal(square));
    }
    let mut is_complete = true;
    for &(kind, at) in hires {
        if is_complete && camp.members[at].is_none() {
            is_complete = give(&mut camp, Order::Recruit { kind, at });
        }
    }
    for rank in (0..MAX_RANK).filter(|_| is_complete) {
        for square in Square::all() {
            if camp.members[square].is_some_and(|member| member.rank == rank) {
                give(&mut camp, Order::Train(square));
            }
        }
    }
    // A group that cannot attack may not march. It sells what it must for one troop that can.
    let attackers = content.for_hire().filter(|&kind| content.kind(kind).role != Role::Defensive);
    let cheapest = attackers.min_by_key(|&kind| content.kind(kind).price).unwrap_or(0);
    for at in Square::all() {
        if !camp.can_march(content) {
            give(&mut camp, Order::Dismiss(at));
            give(&mut camp, Order::Recruit { kind: cheapest, at });
        }
    }
    advice.push(if camp.can_march(content) { Order::March } else { Order::Resign });
}

/// The company that has most in common with the group. The seed settles a tie.
fn closest_company<'a>(content: &'a Content, run: &Run) -> &'a Company {
    let count = content.companies.len();
    let likeness = |company: &&Company| {
        let shared = company
            .hires
            .iter()
            .filter(|&&(kind, at)| run.camp.members[at].is_some_and(|member| member.kind == kind));
        shared.count()
    };
    let first = run.seed as usize % count;
    let companies = (1..count + 1).map(|step| &content.companies[(first + step) % count]);
    companies.max_by_key(likeness).unwrap_or(&content.companies[0])
}
