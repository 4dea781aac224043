//! Little-endian fields in tagged sections: the stuff that saves are made of.

use core::ops::RangeInclusive;

use arrayvec::ArrayString;
use crc::{CRC_32_MPEG_2, Crc};

use crate::hex::Hex;

pub type Tag = &'static str;

/// The part of a save that cannot be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage(pub &'static str);

/// CRC-32/MPEG-2. The better-known CRC-32 reverses bits, which LLVM does with the 486's BSWAP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl Checksum {
    pub const START: Self = Self(CRC_32_MPEG_2.init);

    #[inline(never)]
    pub fn add(&mut self, bytes: &[u8]) {
        static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_MPEG_2);
        let mut digest = CRC.digest_with_initial(self.0);
        digest.update(bytes);
        self.0 = digest.finalize();
    }
}

pub struct Sink<'a>(pub &'a mut dyn FnMut(&[u8]));

impl Sink<'_> {
    pub fn bytes(&mut self, bytes: &[u8]) {
        (self.0)(bytes);
    }

    pub fn u8(&mut self, value: u8) {
        self.bytes(&[value]);
    }

    pub fn u16(&mut self, value: u16) {
        self.bytes(&value.to_le_bytes());
    }

    pub fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    pub fn hex(&mut self, hex: Hex) {
        self.bytes(&[hex.col as u8, hex.row as u8]);
    }

    pub fn text(&mut self, text: &str) {
        self.u8(text.len() as u8);
        self.bytes(text.as_bytes());
    }

    /// Writes a four-letter tag, a length and the body. `body` runs twice: first to be measured.
    pub fn section(&mut self, tag: Tag, body: &dyn Fn(&mut Sink)) {
        let mut length = 0;
        body(&mut Sink(&mut |bytes| length += bytes.len()));
        self.bytes(tag.as_bytes());
        self.u32(length as u32);
        body(self);
    }
}

/// Reads what a [`Sink`] wrote.
///
/// The first damage is remembered, and every value returned is within the range asked for, so a
/// reader can run straight through and ask for [`Self::outcome`] at the end.
pub struct Source<'a> {
    next: &'a mut dyn FnMut() -> Option<u8>,
    position: u32,
    checksum: Checksum,
    /// What is being read, to be named if it is damaged.
    part: &'static str,
    outcome: Result<(), Damage>,
}

impl<'a> Source<'a> {
    pub fn new(next: &'a mut dyn FnMut() -> Option<u8>) -> Self {
        Self { next, position: 0, checksum: Checksum::START, part: "the header", outcome: Ok(()) }
    }

    pub const fn outcome(&self) -> Result<(), Damage> {
        self.outcome
    }

    pub const fn position(&self) -> u32 {
        self.position
    }

    /// Reads the checksum of all that came before it, after which nothing may follow.
    pub fn finish(&mut self) {
        self.part = "the checksum";
        let (expected, found) = (self.checksum.0, self.u32());
        self.require(found == expected);
        if (self.next)().is_some() {
            self.reject("the length");
        }
    }

    pub fn require(&mut self, holds: bool) {
        if !holds {
            self.reject(self.part);
        }
    }

    pub fn reject(&mut self, part: &'static str) {
        self.outcome = self.outcome.and(Err(Damage(part)));
    }

    pub fn u8(&mut self) -> u8 {
        let byte = (self.next)();
        self.require(byte.is_some());
        self.position += 1;
        self.checksum.add(byte.as_slice());
        byte.unwrap_or(0)
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes([self.u8(), self.u8()])
    }

    pub fn u32(&mut self) -> u32 {
        u32::from(self.u16()) | u32::from(self.u16()) << 16
    }

    pub fn within(&mut self, range: RangeInclusive<u8>) -> u8 {
        let value = self.u8();
        self.require(range.contains(&value));
        if range.contains(&value) { value } else { *range.start() }
    }

    /// Fills `numbers`, each from its least to its most.
    pub fn numbers(&mut self, numbers: &mut [u8], limits: &[(u8, u8)]) {
        for (number, &(least, most)) in numbers.iter_mut().zip(limits) {
            *number = self.within(least..=most);
        }
    }

    pub fn flag(&mut self) -> bool {
        self.within(0..=1) == 1
    }

    /// The item of a list, which must not be empty, that the next byte picks.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[usize::from(self.within(0..=items.len() as u8 - 1))]
    }

    pub fn hex(&mut self) -> Hex {
        Hex::new(self.u8().into(), self.u8().into())
    }

    pub fn text<const CAPACITY: usize>(&mut self) -> ArrayString<CAPACITY> {
        let mut bytes = [0; CAPACITY];
        let bytes = &mut bytes[..self.within(0..=CAPACITY as u8).into()];
        bytes.fill_with(|| self.u8());
        let text = str::from_utf8(bytes).ok().filter(|text| text.bytes().all(|byte| byte >= b' '));
        self.require(text.is_some());
        ArrayString::from(text.unwrap_or_default()).unwrap_or_default()
    }

    /// Whether the next bytes are `expected`.
    pub fn matches(&mut self, expected: &str) -> bool {
        expected.bytes().filter(|&byte| byte != self.u8()).count() == 0
    }

    /// Reads a section, unless there is damage already. `body` is given the section's length.
    pub fn section(
        &mut self,
        tag: Tag,
        part: &'static str,
        body: &mut dyn FnMut(&mut Source, u32),
    ) {
        self.part = part;
        let is_tagged = self.matches(tag);
        self.require(is_tagged);
        let (length, start) = (self.u32(), self.position);
        if self.outcome.is_ok() {
            body(self, length);
        }
        self.require(self.position - start == length);
    }
}
