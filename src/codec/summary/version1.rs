//! The summary of a version 1 save. Such a save has no head, so the summary is gathered from its
//! other sections. That layout can never change, and so is spelled out here without the games' types.

use super::{GameKind, Summary, player};
use crate::base::player::Side;
use crate::codec::Codec;

/// Set in the byte that holds the number of unit types.
const IS_LEGIONS: u8 = 0x40;
/// The last two of a Gauntlet run's four phases.
const RUN_WON: u8 = 2;
const RUN_LOST: u8 = 3;

/// Reads the first fields of a later section, and skips the rest of it.
fn read_start_of(codec: &mut Codec, tag: &'static str, fields: &mut dyn FnMut(&mut Codec)) {
    codec.skip_to(tag);
    codec.section(tag, "the header", &mut |codec| {
        fields(codec);
        codec.take_rest(&mut |_| {});
    });
}

/// The map's name serves as the title. Version 1 has no game id, so the checksum of the position
/// stands in for one.
pub fn wargame(codec: &mut Codec, summary: &mut Summary) {
    read_start_of(codec, "SEAT", &mut |codec| {
        summary.players.iter_mut().for_each(|one| player(codec, one));
    });
    read_start_of(codec, "RULE", &mut |codec| {
        // The combat table comes first.
        codec.bytes(&mut [0; 12 * 6 * 4]);
        if codec.byte(0) & IS_LEGIONS != 0 {
            summary.kind = GameKind::Legions;
        }
    });
    read_start_of(codec, "LAND", &mut |codec| codec.text(&mut summary.label.title));
    read_start_of(codec, "TURN", &mut |codec| {
        let (mut seed, mut limit) = (0, 0);
        codec.u32(&mut seed);
        codec.u16(&mut summary.turn);
        codec.u16(&mut limit);
        codec.pick(&mut summary.side, &Side::BOTH);
        let (_phase, verdict) = (codec.byte(0), codec.byte(0));
        summary.is_over = verdict != 0;
    });
    read_start_of(codec, "UNDO", &mut |_| {});
    summary.label.id = codec.checksum().0.max(1);
}

pub fn gauntlet(codec: &mut Codec, summary: &mut Summary) {
    read_start_of(codec, "SEAT", &mut |codec| player(codec, &mut summary.players[0]));
    read_start_of(codec, "ROAD", &mut |codec| {
        // The seed, the score and the turn come first.
        codec.bytes(&mut [0; 10]);
        let phase = codec.byte_within(0, 0..=RUN_LOST);
        summary.turn = u16::from(codec.byte(0)) + u16::from(phase != RUN_WON);
        summary.is_over = matches!(phase, RUN_WON | RUN_LOST);
    });
    (summary.kind, summary.players[1]) = (GameKind::Gauntlet, summary.players[0]);
    summary.label.id = codec.checksum().0.max(1);
}
