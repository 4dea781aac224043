//! The numbers of `ADVANCED.DAT`, which explains each of them.

use core::ops::Index;

use crate::base::tunables::tunables;

tunables! { Tunable:
    MountainSight "mountain-sight" 0 3,
    ScoutSight "scout-sight" 1 7,
    SupplyRange "supply-range" 1 40,
    StarvingTurn "starving-turn" 1 99,
    FlakRange "flak-range" 1 9,
    FlakRoll "flak-roll" 1 7,
    CoverRange "cover-range" 1 30,
    CoverRoll "cover-roll" 1 7,
    CoverLoss "cover-loss" 1 9,
    MineLoss "mine-loss" 1 9,
    Purse "purse" 0 250,
    Stipend "stipend" 0 99,
    CityIncome "city-income" 0 99,
    CourtPrice "court-price" 1 250,
    CourtTilt "court-tilt" 1 100,
    KillTilt "kill-tilt" 0 100,
    Passage "passage" 1 100,
    Alliance "alliance" 1 100,
    Turns "turns" 1 250,
    CityValue "city-value" 1 99,
    ClearShare "clear-share" 51 100,
    DecisiveShare "decisive-share" 51 100,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning(pub [u8; Tunable::COUNT]);

impl Tuning {
    pub const NONE: Self = Self([0; Tunable::COUNT]);
}

impl Index<Tunable> for Tuning {
    type Output = u8;

    fn index(&self, tunable: Tunable) -> &u8 {
        &self.0[tunable as usize]
    }
}
