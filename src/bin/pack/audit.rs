//! Finds instructions that a 386 without an FPU lacks. LLVM emits BSWAP even when told to
//! compile for a 386, and an emulator faults only on code that happens to run. Also finds stack
//! frames that could step over the guard below the stack.

use iced_x86::{Code, CpuidFeature, Decoder, DecoderOptions, Instruction, Register};

/// Less than `GUARD_SIZE` in `linker.ld`.
pub const LARGEST_FRAME: u32 = 16 * 1024;

#[derive(Debug, PartialEq, Eq)]
pub struct Offence {
    pub address: u64,
    pub instruction: Code,
}

/// Decodes `code`, which is `bits`-bit and lies at `address`.
pub fn offences(code: &[u8], bits: u32, address: u64) -> Vec<Offence> {
    // A 386 ignores the prefix that makes BSF a TZCNT and NOP a PAUSE, and LLVM relies on that.
    Decoder::with_ip(bits, code, address, DecoderOptions::NO_MPFX_0FBC | DecoderOptions::NO_PAUSE)
        .into_iter()
        .filter(|instruction| !runs_on_a_bare_386(instruction))
        .map(|found| Offence { address: found.ip(), instruction: found.code() })
        .collect()
}

fn runs_on_a_bare_386(instruction: &Instruction) -> bool {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    let old_enough = |feature| matches!(feature, &(INTEL8086 | INTEL186 | INTEL286 | INTEL386));
    // LLVM's trap: it is meant to be undefined, and is so on a 386.
    let is_trap = instruction.code() == Code::Ud2;
    let uses_cr4 =
        [instruction.op0_register(), instruction.op1_register()].contains(&Register::CR4);
    is_trap
        || !instruction.is_invalid()
            && instruction.code() != Code::Wait
            && !uses_cr4
            && instruction.cpuid_features().iter().all(old_enough)
}

/// The address and size of each frame above [`LARGEST_FRAME`] in 32-bit `code`.
pub fn oversized_frames(code: &[u8], address: u64) -> Vec<(u64, u32)> {
    Decoder::with_ip(32, code, address, DecoderOptions::NONE)
        .into_iter()
        .filter(|found| found.code() == Code::Sub_rm32_imm32)
        .filter(|found| found.op0_register() == Register::ESP)
        .map(|found| (found.ip(), found.immediate32()))
        .filter(|&(_, bytes)| bytes > LARGEST_FRAME)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOV_EAX_EBX: [u8; 2] = [0x89, 0xD8];

    fn planted(instruction: &[u8]) -> Vec<Offence> {
        offences(&[&MOV_EAX_EBX, instruction, &MOV_EAX_EBX].concat(), 32, 0x100)
    }

    #[test]
    fn catches_what_came_after_the_386() {
        for (bytes, instruction) in [
            (&[0x0F, 0xC8][..], Code::Bswap_r32),
            (&[0x0F, 0xB1, 0x0B], Code::Cmpxchg_rm32_r32),
            (&[0x0F, 0x44, 0xC3], Code::Cmove_r32_rm32),
            (&[0x0F, 0x1F, 0x00], Code::Nop_rm32),
            (&[0x0F, 0x20, 0xE0], Code::Mov_r32_cr),
        ] {
            assert_eq!(planted(bytes), [Offence { address: 0x102, instruction }]);
        }
    }

    #[test]
    fn catches_x87_code() {
        for (bytes, instruction) in [(&[0xD9, 0xE8][..], Code::Fld1), (&[0x9B], Code::Wait)] {
            assert_eq!(planted(bytes), [Offence { address: 0x102, instruction }]);
        }
    }

    #[test]
    fn a_frame_may_hold_16_kb() {
        let sub_esp = |bytes: u32| [&[0x81, 0xEC][..], &bytes.to_le_bytes()].concat();
        let code = [sub_esp(16_384), sub_esp(16_385)].concat();
        assert_eq!(oversized_frames(&code, 0x100), [(0x106, 16_385)]);
    }

    #[test]
    fn passes_the_bytes_of_bswap_inside_an_operand() {
        assert_eq!(planted(&[0xB8, 0x0F, 0xC8, 0xD9, 0xE8]), []);
    }
}
