//! How a reader treats sections that an older or a newer release wrote.

use super::*;

fn written(fields: Fields) -> Vec<u8> {
    let mut bytes = Vec::new();
    Codec::write(&mut |more| bytes.extend_from_slice(more), fields);
    bytes
}

/// An optional section with some numbers, and then one that must be there.
fn numbers(codec: &mut Codec, tag: &'static str, numbers: &mut [u8]) {
    codec.optional(tag, "the numbers", &mut |codec| codec.bytes(numbers));
    codec.section("LAST", "the end", &mut |codec| _ = codec.byte_within(7, 7..=7));
}

fn read<const COUNT: usize>(bytes: &[u8], tag: &'static str) -> Result<[u8; COUNT], Unreadable> {
    let mut found = [9; COUNT];
    Codec::read_slice(bytes, &mut |codec| numbers(codec, tag, &mut found)).map(|_| found)
}

#[test]
fn an_optional_section_leaves_out_its_zeros_and_reads_them_back() {
    let bytes = written(&mut |codec| numbers(codec, "MORE", &mut [0, 5, 0, 0]));
    assert_eq!(bytes, b"MORE\x02\0\0\0\0\x05LAST\x01\0\0\0\x07");
    assert_eq!(read(&bytes, "MORE"), Ok([0, 5, 0, 0, 0, 0]));
    let bytes = written(&mut |codec| numbers(codec, "MORE", &mut [0, 0]));
    assert_eq!(bytes, b"LAST\x01\0\0\0\x07");
    assert_eq!(read(&bytes, "MORE"), Ok([0, 0, 0]));
}

#[test]
fn only_a_section_with_a_small_first_letter_may_hold_what_the_reader_does_not_know() {
    let saved = |tag| written(&mut |codec| numbers(codec, tag, &mut [3; 2000]));
    assert_eq!(read(&saved("head"), "head"), Ok([3]));
    assert_eq!(read(&saved("note"), "MORE"), Ok([0]));
    assert_eq!(read::<1>(&saved("MORE"), "MORE"), Err(Unreadable::Newer));
    assert_eq!(read::<1>(&saved("NEXT"), "MORE"), Err(Unreadable::Newer));
}

#[test]
fn a_section_that_must_be_there_has_exactly_its_length() {
    for bytes in [&b"LAST\x02\0\0\0\x07\x07"[..], b"LAST\0\0\0\0\x07"] {
        assert_eq!(read::<0>(bytes, "MORE"), Err(Unreadable::Damaged("the end")));
    }
    assert_eq!(read::<0>(b"LAST\x01\0\0\0", "MORE"), Err(Unreadable::CutShort));
}
