//! The passwords of a game by mail, as a save holds them: a salt and a hash for each side.

use arrayvec::ArrayVec;
use blake2::{Blake2s256, Digest};

use crate::base::text::text;
use crate::codec::{Codec, Parsed};

/// What a player typed, without its spaces and in capitals, so that the keyboard, the mouse and
/// the command line all give the same.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(ArrayVec<u8, { Self::LONGEST }>);

impl Password {
    pub const LONGEST: usize = 32;

    pub fn parse(typed: &[u8]) -> Parsed<Self> {
        let mut letters = ArrayVec::new();
        for letter in typed.iter().filter(|&&letter| letter != b' ') {
            // Other characters differ between code pages, and so from one PC to the next.
            if !letter.is_ascii_graphic() {
                return Err(text!("a password takes only A to Z, digits and punctuation"));
            } else if letters.try_push(letter.to_ascii_uppercase()).is_err() {
                return Err(text!("a password has at most {} characters", Self::LONGEST));
            }
        }
        if letters.is_empty() {
            Err(text!("a password cannot be empty"))
        } else {
            Ok(Self(letters))
        }
    }
}

/// All zeros until its side has chosen a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PasswordHash {
    salt: [u8; 8],
    hash: [u8; 16],
}

impl PasswordHash {
    const NONE: Self = Self { salt: [0; 8], hash: [0; 16] };

    /// The first half of the BLAKE2s-256 of the salt and then the password.
    pub fn new(password: &Password, salt: [u8; 8]) -> Self {
        let (mut hasher, mut hash) = (Blake2s256::new(), [0; 16]);
        for part in [&salt[..], &password.0] {
            hasher.update(part);
        }
        hash.copy_from_slice(&hasher.finalize()[..16]);
        Self { salt, hash }
    }

    pub fn is_set(&self) -> bool {
        *self != Self::NONE
    }

    pub fn matches(&self, password: &Password) -> bool {
        *self == Self::new(password, self.salt)
    }
}

/// Whether a game is played by mail with passwords, and what they are. Each array is by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mail {
    pub is_on: bool,
    pub hashes: [PasswordHash; 2],
    /// Whose passwords have been given. It is never saved.
    pub is_open: [bool; 2],
}

impl Mail {
    pub const OFF: Self =
        Self { is_on: false, hashes: [PasswordHash::NONE; 2], is_open: [false; 2] };

    /// Its tag is in capitals, so that a release that knows no passwords refuses the save.
    pub(super) fn section(&mut self, codec: &mut Codec, has_two_humans: bool) {
        self.is_open = [false; 2];
        codec.optional("MAIL", "the passwords", &mut |codec| {
            codec.flag(&mut self.is_on);
            for PasswordHash { salt, hash } in &mut self.hashes {
                codec.bytes(salt);
                codec.bytes(hash);
            }
            codec.require(if self.is_on { has_two_humans } else { *self == Self::OFF });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_blake2s_of_the_salt_and_the_password_in_capitals() {
        let hash = PasswordHash::new(&Password::parse(b" Open sesame!").unwrap(), *b"saltsalt");
        // From Python: hashlib.blake2s(b"saltsaltOPENSESAME!").
        assert_eq!(u128::from_be_bytes(hash.hash), 0xd157f46bc3266b44863cb6e6560fe029);
        assert!(hash.matches(&Password::parse(b"opensesame!").unwrap()));
        assert!(!hash.matches(&Password::parse(b"opensesame").unwrap()));
    }

    #[test]
    fn a_password_that_could_not_be_typed_again_is_refused() {
        for (typed, reason) in [("  ", "empty"), ("caf\u{e9}", "A to Z"), (&"a".repeat(33), "32")] {
            assert!(Password::parse(typed.as_bytes()).err().unwrap().contains(reason));
        }
    }
}
