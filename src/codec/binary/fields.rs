//! The kinds of field that a [`Codec`] can read and write.

use core::ops::RangeInclusive;

use arrayvec::ArrayString;
use bitflags::Flags;

use super::Codec;
use crate::base::dice::{Dice, MAX_QUEUED, Random};
use crate::base::hex::Hex;

impl Codec<'_> {
    /// Like [`Self::byte`], for a value that must lie in a range.
    #[inline(never)]
    pub fn byte_within(&mut self, value: u8, range: RangeInclusive<u8>) -> u8 {
        let (value, least) = (self.byte(value), *range.start());
        if !self.is_reading() || (least <= value && value <= *range.end()) {
            return value;
        }
        self.require(false);
        least
    }

    pub fn u8(&mut self, value: &mut u8) {
        *value = self.byte(*value);
    }

    #[inline(never)]
    pub fn bytes(&mut self, bytes: &mut [u8]) {
        bytes.iter_mut().for_each(|byte| self.u8(byte));
    }

    #[inline(never)]
    pub fn u16(&mut self, value: &mut u16) {
        *value = u16::from_le_bytes([self.byte(*value as u8), self.byte((*value >> 8) as u8)]);
    }

    #[inline(never)]
    pub fn u32(&mut self, value: &mut u32) {
        let mut bytes = value.to_le_bytes();
        self.bytes(&mut bytes);
        *value = u32::from_le_bytes(bytes);
    }

    pub fn random(&mut self, Random(state): &mut Random) {
        let mut bytes = state.to_le_bytes();
        self.bytes(&mut bytes);
        *state = u64::from_le_bytes(bytes);
    }

    /// The generator and the queued rolls. To be read into, `dice` must have an empty queue.
    pub fn dice(&mut self, dice: &mut Dice) {
        self.random(&mut dice.random);
        for index in 0..self.count(dice.queued().len(), 0..=MAX_QUEUED) {
            let roll = self.byte_within(dice.queued().get(index).copied().unwrap_or(0), 1..=6);
            if self.is_reading() {
                dice.enqueue(roll);
            }
        }
    }

    #[inline(never)]
    pub fn within(&mut self, value: &mut u8, range: RangeInclusive<u8>) {
        *value = self.byte_within(*value, range);
    }

    /// A number from `-most` to `most`.
    pub fn signed(&mut self, value: &mut i8, most: i8) {
        *value = self.byte(*value as u8) as i8;
        self.require((-most..=most).contains(value));
    }

    /// Numbers that each have a least and a most.
    pub fn numbers(&mut self, numbers: &mut [u8], limits: &[(u8, u8)]) {
        for (number, &(least, most)) in numbers.iter_mut().zip(limits) {
            self.within(number, least..=most);
        }
    }

    /// An index into a list of `count` items, which must not be empty.
    #[inline(never)]
    pub fn index(&mut self, index: &mut u8, count: usize) {
        self.within(index, 0..=(count as u8).wrapping_sub(1));
    }

    /// Writes the length of a list and returns it, or returns the length that it reads.
    #[inline(never)]
    pub fn count(&mut self, count: usize, range: RangeInclusive<usize>) -> usize {
        self.byte_within(count as u8, *range.start() as u8..=*range.end() as u8).into()
    }

    #[inline(never)]
    pub fn flag(&mut self, flag: &mut bool) {
        *flag = self.byte_within((*flag).into(), 0..=1) == 1;
    }

    /// One of `items`, stored as its index among them.
    pub fn pick<T: Copy + PartialEq>(&mut self, item: &mut T, items: &[T]) {
        let mut index = items.iter().position(|other| other == item).unwrap_or(0) as u8;
        self.index(&mut index, items.len());
        *item = items[usize::from(index)];
    }

    pub fn bits<T: Flags<Bits = u8>>(&mut self, flags: &mut T) {
        *flags = T::from_bits_truncate(self.byte_within(flags.bits(), 0..=T::all().bits()));
    }

    pub fn wide_bits<T: Flags<Bits = u16>>(&mut self, flags: &mut T) {
        let mut bits = flags.bits();
        self.u16(&mut bits);
        *flags = T::from_bits_truncate(bits);
    }

    #[inline(never)]
    pub fn hex(&mut self, hex: &mut Hex) {
        *hex = Hex::new(self.byte(hex.col as u8).into(), self.byte(hex.row as u8).into());
    }

    pub fn text<const CAPACITY: usize>(&mut self, text: &mut ArrayString<CAPACITY>) {
        if self.is_reading() {
            *text = ArrayString::from(self.read_text(&mut [0; CAPACITY])).unwrap_or_default();
        } else {
            self.write_text(text);
        }
    }

    #[inline(never)]
    fn write_text(&mut self, text: &str) {
        self.byte(text.len() as u8);
        text.bytes().for_each(|byte| _ = self.byte(byte));
    }

    #[inline(never)]
    fn read_text<'b>(&mut self, room: &'b mut [u8]) -> &'b str {
        let length = self.count(0, 0..=room.len().min(255));
        let bytes = &mut room[..length];
        self.bytes(bytes);
        let text = str::from_utf8(bytes).ok().filter(|text| text.bytes().all(|byte| byte >= b' '));
        self.require(text.is_some());
        text.unwrap_or_default()
    }

    /// A count, and then the items. While reading, each starts as `blank`.
    pub fn list<T: Clone>(
        &mut self,
        list: &mut impl List<T>,
        fewest: usize,
        blank: T,
        mut fields: impl FnMut(&mut Codec, &mut T),
    ) {
        for index in 0..self.count(list.len(), fewest..=list.most()) {
            if index == list.len() {
                list.add(blank.clone());
            }
            fields(self, &mut list[index]);
        }
    }

    /// A flag, and then the item if there is one. While reading, it starts as `blank`.
    pub fn option<T: Copy>(
        &mut self,
        item: &mut Option<T>,
        blank: T,
        fields: impl FnOnce(&mut Codec, &mut T),
    ) {
        let mut is_some = item.is_some();
        self.flag(&mut is_some);
        if is_some {
            fields(self, item.get_or_insert(blank));
        }
    }
}

/// What [`Codec::list`] needs of the lists of `arrayvec` and of `tinyvec`.
pub trait List<T>: core::ops::DerefMut<Target = [T]> {
    fn most(&self) -> usize;
    fn add(&mut self, item: T);
}

impl<T, const MOST: usize> List<T> for arrayvec::ArrayVec<T, MOST> {
    fn most(&self) -> usize {
        MOST
    }

    fn add(&mut self, item: T) {
        self.push(item);
    }
}

impl<T: Default, const MOST: usize> List<T> for tinyvec::ArrayVec<[T; MOST]>
where
    [T; MOST]: tinyvec::Array<Item = T>,
{
    fn most(&self) -> usize {
        MOST
    }

    fn add(&mut self, item: T) {
        self.push(item);
    }
}
