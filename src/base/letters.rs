//! Text whose length is limited in letters, kept without a heap.

use arrayvec::ArrayString;

/// What a letter of any script may take in UTF-8.
const BYTES_A_LETTER: usize = 3;

/// How many letters a unit type, troop, design or country may have in its name.
pub const NAME_LETTERS: usize = 12;
pub type Name = ArrayString<{ room_for(NAME_LETTERS) }>;

/// The plain letter for each character from `À` to `ÿ`.
const UNACCENTED: &[u8; 64] = b"AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

/// How many bytes a string needs to hold this many letters.
pub const fn room_for(letters: usize) -> usize {
    letters * BYTES_A_LETTER
}

/// The length in letters. An emoji, which takes four bytes, counts as two.
pub fn count(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `text`, unless it is empty or has more letters than `ROOM` is [meant for](room_for).
pub fn name<const ROOM: usize>(text: &str) -> Option<ArrayString<ROOM>> {
    ArrayString::from(text).ok().filter(|_| (1..=ROOM / BYTES_A_LETTER).contains(&count(text)))
}

/// Appends `text` as [plain] ASCII, which takes one byte a letter. This suits text that is only
/// ever drawn, since the fonts have no other letters. Returns whether all of it fitted.
pub fn push_plain<const MOST: usize>(kept: &mut ArrayString<MOST>, text: &str) -> bool {
    text.chars().all(|letter| kept.try_push(plain(letter).into()).is_ok())
}

/// The printable ASCII character that is most like `letter`.
pub fn plain(letter: char) -> u8 {
    match letter {
        ' '..='~' => letter as u8,
        'À'..='ÿ' => UNACCENTED[letter as usize - 'À' as usize],
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '–' | '—' => b'-',
        '…' => b'.',
        '\n' | '\r' | '\u{a0}' => b' ',
        _ => b'?',
    }
}
