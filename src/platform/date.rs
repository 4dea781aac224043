//! When a file was last written.

use core::fmt;

const MONTHS: &str = "???JanFebMarAprMayJunJulAugSepOctNovDec";

/// As a DOS directory holds it: the date in the upper half and the time in the lower, so that a
/// later one is a greater number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileDate(pub u32);

impl FileDate {
    /// From a count of seconds since 1970 began. DOS knows only the years from 1980 to 2107.
    pub fn from_unix(seconds: u64) -> Self {
        let seconds = seconds.clamp(315_532_800, 4_354_819_199);
        let (mut days, time) = ((seconds / 86_400) as u32, (seconds % 86_400) as u32);
        let (mut year, mut month) = (1970, 1);
        loop {
            let length = match month {
                2 => 28 + u32::from(year % 4 == 0 && year != 2100),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            let Some(rest) = days.checked_sub(length) else { break };
            (days, year, month) = (rest, year + month / 12, month % 12 + 1);
        }
        let date = (year - 1980) << 9 | month << 5 | (days + 1);
        Self(date << 16 | (time / 3600) << 11 | (time / 60 % 60) << 5 | (time % 60 / 2))
    }
}

/// Such as `7 Mar 1995 14:05`.
impl fmt::Display for FileDate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let field = |shift: u32, bits: u32| self.0 >> shift & ((1 << bits) - 1);
        let (year, month, day) = (1980 + field(25, 7), field(21, 4) as usize, field(16, 5));
        let month = MONTHS.get(3 * month..3 * month + 3).unwrap_or("???");
        write!(out, "{day} {month} {year} {:02}:{:02}", field(11, 5), field(5, 6))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_read_as_the_calendar_has_them() {
        for (seconds, shown) in [
            (0, "1 Jan 1980 00:00"),
            (951_868_799, "29 Feb 2000 23:59"),
            (1_000_000_000, "9 Sep 2001 01:46"),
            (u64::MAX, "31 Dec 2107 23:59"),
        ] {
            assert_eq!(FileDate::from_unix(seconds).to_string(), shown);
        }
        assert_eq!(FileDate(0x1E67_70A0).to_string(), "7 Mar 1995 14:05");
        assert_eq!(FileDate(u32::MAX).to_string(), "31 ??? 2107 31:63");
    }
}
